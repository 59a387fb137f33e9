package engine

import (
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// reconcile settles the ticket, and brings its live jobs into line with its plan: one whose task is no longer needed
// ends, and a council's straggler gets its grace.
func (c *change) reconcile() {
	e, plan := c.tx.engine, flow.Settle(c.Record)
	find := func(name string) (task flow.Task) {
		if at := slices.IndexFunc(plan, func(task flow.Task) bool { return task.Name == name }); at >= 0 {
			task = plan[at]
		}
		return task
	}
	changed := false
	for _, j := range e.jobs[c.Key] {
		switch task := find(j.task.Name); {
		case j.superseded || !slices.Contains(c.Running, j.task.Name):
		case !task.Ready || task.Inputs != j.task.Inputs:
			c.Running, changed = slices.DeleteFunc(c.Running, func(name string) bool { return name == j.task.Name }), true
			c.tx.afterwards(func() { supersede([]*job{j}) })
		case task.Straggler:
			c.tx.afterwards(func() { j.hurry(task.Usual, c.Settings.CouncilGrace) })
		}
	}
	// A council that has its quorum does not wait for one member's usage limit.
	if c.Stop != nil && c.Stop.Reason == ticket.ForTime && find(c.Stop.Step).Straggler {
		c.Stop, changed = nil, true
	}
	if c.Stop != nil && c.Stop.Reason == ticket.ForTool && !c.awaited(c.Stop) {
		c.Stop, changed = nil, true
	}
	for _, task := range plan {
		if state := c.Steps[task.Name]; state != nil && state.Waiting != nil && (c.Stop == nil || !task.Ready) {
			if task.Ready && (state.Waiting.Reason != ticket.ForTool || c.awaited(state.Waiting)) {
				c.Stop, changed = state.Waiting, true
			}
			state.Waiting = nil
		}
	}
	c.dropUnheard(func(step string) bool { return find(step).Name == "" || find(step).Done })
	if changed {
		flow.Settle(c.Record)
	}
	c.tx.afterwards(c.track)
}

// stop shows one stop at a time. One that needs the user waits its turn, and goes before a wait for time.
func (c *change) stop(stop *ticket.Stop) {
	if c.Stop == nil || stop.NeedsUser() && !c.Stop.NeedsUser() {
		c.Stop = stop
	} else if stop.Reason == ticket.ForFailure || stop.Reason == ticket.ForQuestion || stop.Reason == ticket.ForTool {
		// A gate needs no keeping: its step is cheap, and asks again if it must.
		c.State(stop.Step).Waiting = stop
	}
}

// stopFirst puts a stop in front of the one that is shown.
func (c *change) stopFirst(stop *ticket.Stop) {
	shown := c.Stop
	if c.Stop = stop; shown != nil && shown.Step != "" {
		c.stop(shown)
	}
}

// hurry gives the job as long as the others took, and then the grace.
func (j *job) hurry(usual, grace time.Duration) {
	if j.grace == nil {
		j.grace = time.AfterFunc(max(0, usual-time.Since(j.started))+grace, func() { j.cancel(step.ErrLate) })
	}
}

// track keeps in memory what is asked too often to read, and lets the warm agents go of a ticket that has come to rest.
func (c *change) track() {
	e := c.tx.engine
	for _, j := range e.jobs[c.Key] {
		j.steered = !j.superseded && len(c.SteersOf(j.task.Name, false)) > 0
	}
	if delete(e.eager, c.Key); len(c.Running) > 0 && c.Ready != (ticket.Readiness{}) {
		e.eager[c.Key] = c.Ticket
	}
	if delete(e.limited, c.Key); (len(c.Running) > 0 || c.Ready.Slot) && c.Stop != nil && c.Stop.Reason == ticket.ForTime {
		e.limited[c.Key] = c.Stop.Until
	}
	if len(c.Running) == 0 && c.Worktree != "" && !board.ChipOf(c.Ticket, c.playing()).Moving() {
		go e.Runner.Release(c.Worktree)
	}
}
