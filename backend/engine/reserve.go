package engine

import (
	"cmp"
	"slices"

	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Reserve stops a ticket's jobs, and lets nothing else happen to it while work runs on its files.
func (e *Engine) Reserve(key string, work func(flow.Record) error) error {
	var ended []*job
	var held bool
	err := e.edit(key, func(c *change) error {
		if key = c.Key; e.reserved[key] {
			return fault.New(fault.Refused, "%s is busy with its files.", key).WithRemedy("Try again in a moment.")
		}
		e.reserved[key], held, ended = true, true, append(e.endApp(key), e.jobs[key]...)
		c.Lineup = ticket.Lineup{}
		if supersede(ended); len(c.Running) == 0 {
			return nil
		}
		return c.halt(ticket.Stopped)
	})
	await(ended)
	defer func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if held {
			delete(e.reserved, key)
			e.dispatch()
		}
	}()
	if err != nil {
		return err
	}
	record, err := e.Store.Record(key)
	if err != nil {
		return err
	}
	e.Runner.Release(record.Worktree)
	return work(record)
}

// Forget deletes a reserved ticket. Those that waited for it ask the user.
func (e *Engine) Forget(t *ticket.Ticket) error {
	return e.locked(func(tx *transaction) error {
		keys, err := tx.Dependents(t.Key)
		if err == nil {
			err = tx.DeleteTicket(t.ID)
		}
		for _, key := range keys {
			if err == nil {
				err = tx.change(key, func(c *change) error {
					c.Waits = slices.DeleteFunc(c.Waits, func(wait ticket.Wait) bool { return wait.Key == t.Key })
					if c.Unrelate(t.Key); !t.Delivered() && !c.Grants.Has(ticket.GateBlocker, t.Key) {
						c.Waits = append(c.Waits, ticket.Wait{Key: t.Key, Abandoned: true})
						c.withdrawDecision()
					}
					return cmp.Or(tx.SaveRelations(c.Ticket), c.place())
				})
			}
		}
		if err == nil {
			// What is left are its finished children, whose own may stand on its branch.
			err = tx.placeDependents(t.Key)
		}
		if err != nil {
			return err
		}
		tx.afterwards(func() { delete(e.limited, t.Key) })
		tx.news = append(tx.news, item{project: ProjectKey(t.Key), ticket: t.Key})
		return tx.countChildren(t.Parent)
	})
}

// Archive hides finished tickets, all or none.
func (e *Engine) Archive(keys []string) error {
	return e.locked(func(tx *transaction) error {
		for _, key := range keys {
			t, err := tx.Ticket(key)
			if err != nil {
				return err
			}
			t.Archived = t.IsFinal()
			if err := tx.SaveTicket(t); err != nil {
				return err
			}
		}
		tx.news = append(tx.news, item{everything: true})
		return nil
	})
}
