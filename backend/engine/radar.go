package engine

import (
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// NoticeSweep saves what the radar has seen of some tickets, all or none, since each pair is known from both sides.
func (e *Engine) NoticeSweep(seen map[string]ticket.Sweep) error {
	return e.locked(func(tx *transaction) error {
		for key, sweep := range seen {
			err := tx.change(key, func(c *change) error {
				c.Sweep = sweep
				return nil
			})
			if err != nil && !fault.Is(err, fault.NotFound) {
				return err
			}
		}
		return nil
	})
}
