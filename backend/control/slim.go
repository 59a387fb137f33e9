package control

import (
	"runtime/debug"
	"time"
)

// settleTime is long enough for the engine to open, and for a window's first view to be read and drawn.
const settleTime = 3 * time.Second

// SlimDownSoon gives back what only the start of a long-lived process needed. An idle one would keep it for minutes.
func SlimDownSoon() {
	time.AfterFunc(settleTime, func() {
		debug.FreeOSMemory()
		unmapProgram()
	})
}
