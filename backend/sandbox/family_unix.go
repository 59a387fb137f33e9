//go:build !windows

package sandbox

import (
	"bytes"
	"os"
	"slices"
	"syscall"
	"time"
)

const (
	grace     = 500 * time.Millisecond
	killLimit = time.Second
)

type processInfo struct{ pid, parent, group int }

// family finds processes three ways, because a daemon sheds its group and its parent but seldom its environment.
type family struct {
	groups []int
	// mark is text in each member's environment.
	mark string
	// known are the members seen so far. Their children are members too.
	known map[int]bool
}

func (f family) members() []int {
	var members []int
	others := liveProcesses()
	for first, grew := true, true; grew; first = false {
		before := len(others)
		others = slices.DeleteFunc(others, func(p processInfo) bool {
			belongs := f.known[p.pid] || f.known[p.parent] || slices.Contains(f.groups, p.group) ||
				first && f.mark != "" && bytes.Contains(environOf(p.pid), []byte(f.mark))
			if belongs && p.pid != os.Getpid() {
				f.known[p.pid] = true
				members = append(members, p.pid)
			}
			return belongs
		})
		grew = len(others) < before
	}
	return members
}

// end gives the members a moment to tidy up, then kills them. A wrapper is spared the request, since it would
// answer by killing the rest at once.
func (f family) end(wrapper int) {
	members := f.members()
	if len(members) == 0 {
		return
	}
	deadline := time.Now().Add(grace)
	send(syscall.SIGTERM, slices.DeleteFunc(members, func(pid int) bool { return pid == wrapper }))
	for pause := 2 * time.Millisecond; time.Now().Before(deadline); pause *= 2 {
		time.Sleep(min(pause, time.Until(deadline)))
		if len(f.members()) == 0 {
			return
		}
	}
	f.kill()
}

// kill freezes the members first, so that none can fork a child that loses its parent before it is seen.
func (f family) kill() {
	deadline := time.Now().Add(killLimit)
	for seen := -1; seen != len(f.known) && time.Now().Before(deadline); {
		seen = len(f.known)
		send(syscall.SIGSTOP, f.members())
	}
	for members := f.members(); len(members) > 0; members = f.members() {
		send(syscall.SIGKILL, members)
		if time.Now().After(deadline) {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func send(signal syscall.Signal, pids []int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal) // it may have gone already
	}
}
