package engine

import (
	"context"
	"time"

	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// guarded changes the job's ticket, unless the job has been superseded.
func (j *job) guarded(edit func(*change) error) error {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	if j.superseded {
		return context.Canceled
	}
	if err := j.requireRoom(); err != nil {
		return err
	}
	return j.engine.transact(func(tx *transaction) error { return tx.change(j.key, edit) })
}

func (j *job) Save(edit func(*ticket.Ticket)) error {
	return j.guarded(func(c *change) error {
		edit(c.Ticket)
		return nil
	})
}

// Keep outlasts a full disk, since a model's work is not to be paid for twice.
func (j *job) Keep(result []byte) error {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	for !j.superseded {
		err := j.engine.transact(func(tx *transaction) error {
			return tx.change(j.key, func(c *change) error {
				state := c.State(j.task.Name)
				if state.Submitted, state.Spared = result, false; result != nil {
					state.Inputs, state.FollowUp = j.task.Inputs, ""
					c.SteersAnswered(j.task.Name)
				}
				return nil
			})
		})
		if err == nil || j.requireRoom() == nil {
			return err
		}
		j.awaitRoom()
	}
	return context.Canceled
}

func (j *job) Started(edit func(*ticket.Ticket)) error {
	return j.guarded(func(c *change) error {
		edit(c.Ticket)
		j.run.Status = ticket.RunRunning
		return c.tx.SaveRun(j.run)
	})
}

func (j *job) OpenRun(run ticket.Run) (*runlog.Writer, error) {
	if j.log != nil && run.Seat == "" {
		return j.log, nil
	} else if j.log != nil {
		// An agent joins the run of the app's own commands.
		return j.log, j.guarded(func(c *change) error {
			j.run.Title, j.run.Seat, j.run.Attempt = run.Title, run.Seat, run.Attempt
			return c.tx.SaveRun(j.run)
		})
	}
	err := j.guarded(func(c *change) error {
		run.TicketID, run.Step, run.Status, run.StartedAt = c.ID, j.task.Name, ticket.RunRunning, c.tx.now
		if run.Seat != "" {
			run.Status = ticket.RunClaimed
		}
		return c.tx.SaveRun(&run)
	})
	if err != nil {
		return nil, err
	}
	// The log has its own goroutine, which must not read the run while the engine saves it.
	id := run.ID
	j.run = &run
	j.log, err = runlog.Create(j.place.Log(run.ID), func() { j.engine.Feed.LogGrew(id) })
	if err == nil {
		j.log.Run = run.ID
	}
	return j.log, err
}

// Spend counts even a superseded job's usage: the money is gone either way.
func (j *job) Spend(usage ticket.Usage) {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	j.run.Usage, j.unsaved = j.run.Usage.Plus(usage), j.unsaved.Plus(usage)
	j.spend()
}

func (j *job) spend() {
	e, usage := j.engine, j.unsaved
	var halt *ticket.Stop
	err := e.transact(func(tx *transaction) error {
		return tx.change(j.key, func(c *change) (err error) {
			c.Usage = c.Usage.Plus(usage)
			if err = tx.Spend(store.Day(tx.now), c.ProjectID, usage); err == nil {
				err = tx.SaveRun(j.run)
			}
			if err == nil && !j.superseded {
				halt, err = c.ceiling()
			}
			if halt != nil {
				c.Running = nil
				c.stopFirst(halt)
			}
			return err
		})
	})
	// Spending that cannot be counted must not go on.
	switch {
	case err == nil:
		if j.unsaved = (ticket.Usage{}); halt != nil {
			supersede(e.jobs[j.key])
		}
	case j.requireRoom() != nil:
		j.cancel(nil)
	default:
		supersede(e.jobs[j.key])
		e.troubled(err)
	}
}

func (j *job) SetClock(deadline func() time.Time) {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	j.deadline = deadline
}

// Deadlines says when each of a ticket's running agents times out, by step.
func (e *Engine) Deadlines(key string) map[string]time.Time {
	e.mu.Lock()
	defer e.mu.Unlock()
	deadlines := map[string]time.Time{}
	for _, j := range e.jobs[key] {
		if j.deadline != nil && !j.superseded {
			deadlines[j.task.Name] = j.deadline()
		}
	}
	return deadlines
}

func (j *job) MayPrompt() bool {
	e := j.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	t, err := e.Store.Ticket(j.key)
	return err == nil && len(t.Waits) == 0 && (t.Hold != ticket.Enrolled || e.playing[t.ProjectID]) && (t.Hold != ticket.Pausing || t.PauseAfter != "")
}

func (j *job) Fresh() (record flow.Record, project ticket.Project, err error) {
	if record, err = j.engine.Store.Record(j.key); err == nil {
		project, err = j.engine.Store.Project(record.ProjectID)
	}
	return record, project, err
}
