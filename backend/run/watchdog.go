package run

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
)

type activity int32

const (
	starting activity = iota
	working
	// resting is time that belongs to the app, not to the agent.
	resting
)

// watchdog times a run by counting ticks. A ticker drops those that it misses, so a machine's sleep counts as one.
type watchdog struct {
	activity atomic.Int32
	fed      atomic.Bool
	// spent is the time that counts against the run's timeout.
	spent atomic.Int64
	// paused is set while the agent waits for a person.
	paused atomic.Bool
	// hung is set by a long silence, and cleared when a tool call starts or ends.
	hung atomic.Bool
}

// longSilence is less than the five minutes after which agents repeat a request that hangs, and so break their silence.
const longSilence = 4 * time.Minute

func (w *watchdog) enter(next activity) {
	w.feed()
	w.activity.Store(int32(next))
}

func (w *watchdog) feed() {
	w.fed.Store(true)
}

// deadline is when the timeout would pass if the agent worked on from now. There is none while it waits for a person.
func (w *watchdog) deadline(timeout time.Duration) time.Time {
	if timeout == 0 || w.paused.Load() {
		return time.Time{}
	}
	return time.Now().Add(timeout - time.Duration(w.spent.Load()))
}

// watch returns the fault of the first limit that is passed, or nil when ctx ends.
func (w *watchdog) watch(ctx context.Context, a agent.Agent, timeout, stall time.Duration) error {
	tick := time.Second
	for _, limit := range []time.Duration{timeout, stall} {
		if limit > 0 {
			tick = min(tick, max(limit/20, time.Millisecond))
		}
	}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var silent time.Duration
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		now := activity(w.activity.Load())
		if now == resting || w.paused.Load() {
			continue
		}
		spent := time.Duration(w.spent.Add(int64(tick)))
		if silent += tick; w.fed.Swap(false) {
			silent = 0
		}
		if silent >= longSilence || stall > 0 && silent >= stall {
			w.hung.Store(true)
		}
		switch {
		case now == starting && silent >= agent.StartLimit:
			return a.NotReady()
		case timeout > 0 && spent >= timeout:
			return fault.New(CodeTimeout, "%s did not finish within %s.", a.Title, short(timeout)).
				WithRemedy("Retry, raise the timeout in the settings, or make the ticket smaller.")
		case stall > 0 && silent >= stall:
			return fault.New(CodeStalled, "%s was silent for %s.", a.Title, short(stall)).
				WithRemedy("Retry. If its commands are that slow, raise stall_timeout in the settings.")
		}
	}
}

// short writes 20m where Go writes 20m0s.
func short(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
