package engine

import (
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// clockWaiting adds up the time in which the ticket needs the user.
func (c *change) clockWaiting() {
	switch waits := board.ChipOf(c.Ticket, false).NeedsYou(); {
	case waits && c.WaitingSince.IsZero():
		c.WaitingSince = c.tx.now
	case !waits && !c.WaitingSince.IsZero():
		c.Waited, c.WaitingSince = c.Waited+max(c.tx.now.Sub(c.WaitingSince), 0), time.Time{}
	}
}

// keepFigures also follows the usage that a cancelled ticket's agent reports last.
func (c *change) keepFigures(before *ticket.Ticket) error {
	if !c.IsFinal() || before.IsFinal() && c.Usage == before.Usage {
		return nil
	}
	return c.tx.SaveFigures(c.Record)
}

// CatchUpFigures works out the figures of tickets that have none, a few at a time so that the Loop keeps moving.
func (e *Engine) CatchUpFigures(projectID int64, since time.Time) error {
	keys, err := e.Store.WithoutFigures(projectID, since)
	for some := range slices.Chunk(keys, 50) {
		if err != nil {
			break
		}
		err = e.locked(func(tx *transaction) error {
			for _, key := range some {
				record, err := tx.Record(key)
				if err == nil {
					err = tx.SaveFigures(record)
				}
				if err != nil && !fault.Is(err, fault.NotFound) {
					return err
				}
			}
			return nil
		})
	}
	return err
}
