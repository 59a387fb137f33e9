package awake

import (
	"errors"
	"runtime"

	"golang.org/x/sys/windows"
)

const (
	esContinuous     = 0x80000000
	esSystemRequired = 0x00000001
)

// block sets an execution state. That belongs to a thread, so a goroutine keeps one until the release.
func block() (release func(), err error) {
	setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	taken, released := make(chan bool), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		previous, _, _ := setState.Call(esContinuous | esSystemRequired)
		taken <- previous != 0
		if previous != 0 {
			<-released
			_, _, _ = setState.Call(esContinuous)
		}
	}()
	if !<-taken {
		return nil, errors.New("SetThreadExecutionState failed")
	}
	return func() { close(released) }, nil
}
