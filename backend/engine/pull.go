package engine

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// Watched reports whether a ticket rests on an open pull request: ready to confirm, or waiting to merge.
func Watched(t *ticket.Ticket) bool { return t.Summary.PullRequest != 0 && resting(t) }

func resting(t *ticket.Ticket) bool {
	return t.Stop != nil && t.Stop.Step == flow.Confirm && (t.Stop.At(ticket.GateConfirm) || t.Stop.Reason == ticket.ForTime)
}

func stoppedBy(t *ticket.Ticket, code string) bool {
	return t.Stop.Error != nil && t.Stop.Error.Code == code
}

// PullDiffers reports whether GitHub's state of a ticket's pull request is news to it.
func PullDiffers(t *ticket.Ticket, pull forge.PullRequest, seen ticket.Sighting) bool {
	if !Watched(t) || t.Summary.PullRequest != pull.Number {
		return false
	}
	after := t.Watch
	after.See(seen)
	after.TextSeen = step.TextHash(pull)
	return pull.Merged || pull.Closed != stoppedBy(t, forge.CodeClosed) || pull.Draft == t.Summary.MarkedReady || !reflect.DeepEqual(after, t.Watch)
}

// NoticePull brings a ticket into line with what was done to its pull request on GitHub.
func (e *Engine) NoticePull(key string, pull forge.PullRequest, seen ticket.Sighting) error {
	return e.edit(key, func(c *change) error {
		if !PullDiffers(c.Ticket, pull, seen) {
			return nil
		}
		c.Summary.MarkedReady, c.Watch.Stale = !pull.Draft, ""
		c.noticeText(pull)
		if pull.Merged {
			// The step that merges finds it merged, and still verifies that the base holds it.
			c.event(ticket.Noted, ticket.App, "Pull request #%d was merged on GitHub.", pull.Number)
			c.Ending, c.Stop = ticket.EndMerge, nil
			c.release()
			return nil
		}
		c.Watch.See(seen)
		switch {
		case pull.Closed:
			c.askToConfirm()
			c.Stop.Title, c.Stop.Error = "Closed on GitHub", fault.From(forge.Closed(pull.Number))
		case c.Stop.Reason == ticket.ForTime:
			// What held the merge may be gone. If a repair is due instead, that comes first.
			if c.repairIfDue(); !c.Watch.Repairing {
				c.Stop = nil
			}
		case c.Stop.Error == nil || stoppedBy(c.Ticket, forge.CodeClosed) || stoppedBy(c.Ticket, step.CodeNotRepaired):
			c.askToConfirm()
		}
		return nil
	})
}

func (c *change) noticeText(pull forge.PullRequest) {
	if hash := step.TextHash(pull); hash != c.Watch.TextSeen {
		if c.Watch.TextSeen, c.Watch.Edited = hash, step.EditedText(c.Record, pull); c.Watch.Edited != nil {
			c.event(ticket.Noted, ticket.App, "The text of pull request #%d was changed on GitHub.", pull.Number)
		}
	}
}

// NoticeStale marks what a ticket shows of its pull request as out of date.
func (e *Engine) NoticeStale(key, why string) error {
	return e.edit(key, func(c *change) error {
		c.Watch.Stale = why
		return nil
	})
}

// askToConfirm gives up any merge or repair that waits, and words the stop anew.
func (c *change) askToConfirm() {
	since := c.Stop.Since
	c.Stop, c.Ending, c.Watch.Repairing, c.Watch.Held = step.ConfirmStop(c.Record), "", false, ""
	c.Stop.Since = since
}

// repair has the step that confirms append the beads. Their commit is a new one, which the user has yet to confirm.
func (c *change) repair() { c.Stop, c.Ending, c.Watch.Repairing, c.Watch.Held = nil, "", true, "" }

// repairIfDue starts a repair that needs no word from the user.
func (c *change) repairIfDue() {
	if !c.tx.engine.mayRepair(c.Ticket) {
		return
	}
	if c.repair(); c.Lane == ticket.Loop {
		c.Hold = ticket.Enrolled
	}
}

func (e *Engine) mayRepair(t *ticket.Ticket) bool {
	w := t.Watch
	if !resting(t) || !t.Due().Any() || w.Repairing || w.Stale != "" || w.Rounds >= t.Settings.FollowUpRounds {
		return false
	}
	if stoppedBy(t, forge.CodeClosed) || stoppedBy(t, step.CodeNotRepaired) || w.Queued != "" && w.Queued == w.Head {
		return false
	}
	// One round is to answer all the checks, so it waits for the last.
	running := slices.ContainsFunc(w.Checks, func(check ticket.PullCheck) bool { return check.State == ticket.CIRunning })
	if running && len(t.Due().Checks) > 0 {
		return false
	}
	// An Auto ticket from before this launch has not been released since.
	released := t.Lane == ticket.Loop && e.playing[t.ProjectID] || t.Lane == ticket.Auto && e.ran[t.Key]
	return e.Host && released && (t.Hold == ticket.Released || t.Hold == ticket.Enrolled)
}

// repairAllDue starts the repairs that waited for a project's Loop to play.
func (tx *transaction) repairAllDue(projectID int64) error {
	// Saving starts them.
	return tx.eachWithChip(projectID, board.ReadyToConfirm, tx.engine.mayRepair, func(*change) error { return nil })
}

// onlyLongMergesWait lets the machine sleep once every wait is for a merge that GitHub has held for an hour, as it may for days.
func (e *Engine) onlyLongMergesWait() bool {
	waits, _ := e.Store.Queue(board.ForTime, slices.Collect(maps.Keys(e.playing)), -1)
	for _, wait := range waits {
		if t, err := e.Store.Ticket(wait.Key); err != nil || t.Watch.Held == "" || time.Since(t.UpdatedAt) < time.Hour {
			return false
		}
	}
	return len(waits) > 0
}
