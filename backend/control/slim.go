package control

import "time"

// settleTime is long enough for a first view to be drawn, and for the radar's first two sweeps.
const settleTime = 7 * time.Second

// SlimDownSoon gives back what only the start of a long-lived process needed. An idle one would keep it for minutes.
func SlimDownSoon() {
	time.AfterFunc(settleTime, slimDown)
}
