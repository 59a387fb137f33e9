package run

import (
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/sandbox"
)

// fewIdle processes are always allowed. Beyond that, no more wait than have ever worked at once.
const fewIdle = 4

// fit is what two runs must have in common to use one process.
type fit struct {
	agent                agent.Agent
	site                 sandbox.Site
	readOnly, supervised bool
	// An agent that is left to choose might stay with what the run before it chose.
	ownModel, ownEffort bool
}

func (r Request[T]) fit() fit {
	return fit{r.Agent, r.Site, r.ReadOnly, r.Approve != nil, r.Seat.Model == "", r.Seat.Effort == ""}
}

// place is a run's claim on the pool, and then that of the process which it leaves behind.
type place struct {
	fit fit
	// folder tells a worktree from a later one at its path, which the sandbox's mounts would not show.
	folder   os.FileInfo
	released bool
	process  *agent.Process
	expiry   *time.Timer
}

// pool holds idle processes, which start a conversation many times faster than a new one.
type pool struct {
	idleLimit time.Duration

	mu      sync.Mutex
	working []*place
	busiest int
	// idle is in order of age. ending lets release wait for a process that is already on its way out.
	idle, ending []*place
}

func (p *pool) enter(f fit) *place {
	entered := &place{fit: f}
	entered.folder, _ = os.Stat(f.site.Worktree)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.working = append(p.working, entered)
	p.busiest = max(p.busiest, len(p.working))
	return entered
}

func (p *pool) leave(left *place) {
	p.mu.Lock()
	defer p.mu.Unlock()
	remove(&p.working, left)
}

func remove(places *[]*place, unwanted *place) (found bool) {
	before := len(*places)
	*places = slices.DeleteFunc(*places, func(other *place) bool { return other == unwanted })
	return len(*places) < before
}

// take returns the newest idle process that fits the run, or nil.
func (p *pool) take(run *place) *agent.Process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, idle := range slices.Backward(p.idle) {
		if os.SameFile(idle.folder, run.folder) && reflect.DeepEqual(idle.fit, run.fit) {
			remove(&p.idle, idle)
			idle.expiry.Stop()
			return idle.process
		}
	}
	return nil
}

// keep takes over the run's process, unless its worktree was released meanwhile.
func (p *pool) keep(run *place, process *agent.Process) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if run.released {
		return false
	}
	run.process, run.expiry = process, time.AfterFunc(p.idleLimit, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.end(run)
	})
	if p.idle = append(p.idle, run); len(p.idle) > max(fewIdle, p.busiest) {
		p.end(p.idle[0])
	}
	return true
}

// end stops a process in the background, if it is still idle. The caller holds the lock.
func (p *pool) end(idle *place) {
	if !remove(&p.idle, idle) {
		return
	}
	idle.expiry.Stop()
	p.ending = append(p.ending, idle)
	go func() {
		idle.process.Close()
		p.mu.Lock()
		defer p.mu.Unlock()
		remove(&p.ending, idle)
	}()
}

func (p *pool) release(chosen func(worktree string) bool) {
	p.mu.Lock()
	places := slices.DeleteFunc(slices.Concat(p.working, p.idle, p.ending), func(other *place) bool { return !chosen(other.fit.site.Worktree) })
	var dying []*agent.Process
	for _, released := range places {
		released.released = true
		if p.end(released); slices.Contains(p.ending, released) {
			dying = append(dying, released.process)
		}
	}
	p.mu.Unlock()
	for _, process := range dying {
		process.Close()
	}
}
