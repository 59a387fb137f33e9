package engine

import (
	"context"
	"slices"
	"time"

	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// AppLock says why a ticket's app cannot be started now, if so.
func AppLock(t *ticket.Ticket) string {
	switch {
	case t.IsFinal() || t.Ending != "" || t.Worktree == "" || !t.Kind.Builds():
		return "This ticket has no worktree."
	case t.Phase.Order() < ticket.PhaseResult.Order():
		return "The app can be run from the result onward."
	case slices.ContainsFunc(t.Running, flow.UsesFiles):
		return "Its files are in use. Try again in a moment."
	}
	return ""
}

// StartApp runs the project's dev command in a ticket's worktree. It is a job beside the ticket's own: it takes no
// slot, moves nothing, and ends before any step that uses the files.
func (e *Engine) StartApp(key string) error {
	return e.edit(key, func(c *change) error {
		switch lock := AppLock(c.Ticket); {
		case !e.Host:
			return fault.New(fault.Refused, "No engine is running, so the app would end with this command.").WithRemedy("Open Ropewalk, or start `rope run --paused`.")
		case lock != "" || e.busy(c.Key):
			return fault.New(fault.Refused, "The app of %s cannot be started now. %s", c.Key, lock)
		case e.apps[c.Key] == nil:
			c.tx.afterwards(func() { e.launchApp(c.Key) })
		}
		return nil
	})
}

func (e *Engine) launchApp(key string) {
	ctx, cancel := context.WithCancelCause(context.Background())
	j := &job{engine: e, key: key, task: flow.Task{Name: flow.App, Step: flow.App, Phase: ticket.PhaseResult}, started: time.Now(), cancel: cancel, done: make(chan struct{})}
	e.apps[key] = j
	go func() {
		defer close(j.done)
		defer cancel(nil)
		outcome := j.perform(ctx)
		j.closeLog(outcome)
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.apps, key)
		if err := e.transact(func(tx *transaction) error { return j.endRun(tx, step.Outcome{Failed: outcome.Failed}) }); err != nil {
			e.troubled(err)
		}
	}()
}

// endApp supersedes a ticket's app, and returns its job to wait for. It needs the lock.
func (e *Engine) endApp(key string) (ended []*job) {
	if j := e.apps[key]; j != nil {
		ended = []*job{j}
	}
	supersede(ended)
	return ended
}

// StopApp returns when the ticket's app is gone.
func (e *Engine) StopApp(key string) {
	e.mu.Lock()
	ended := e.endApp(key)
	e.mu.Unlock()
	await(ended)
}

// AppRuns reports whether a ticket's app is running.
func (e *Engine) AppRuns(key string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.apps[key] != nil
}
