package engine

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/config"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// File adds drafts to a project, all or none, and returns their keys. With start, it also starts them.
func (e *Engine) File(projectID int64, drafts []ticket.Draft, start bool) (keys []string, err error) {
	err = e.locked(func(tx *transaction) error {
		for _, draft := range drafts {
			key, err := tx.file(projectID, draft, ticket.User, func(c *change) error {
				if !start {
					return nil
				}
				c.event(ticket.Acted, ticket.User, "Started")
				return c.startByHand(c.Lane != ticket.Auto)
			})
			if err != nil {
				return err
			}
			keys = append(keys, key)
		}
		return nil
	})
	return keys, err
}

func (tx *transaction) file(projectID int64, draft ticket.Draft, by ticket.Actor, then func(*change) error) (string, error) {
	project, err := tx.Project(projectID)
	if err != nil {
		return "", err
	}
	project.LastNumber++
	key := fmt.Sprintf("%s-%d", project.Key, project.LastNumber)
	t := &ticket.Ticket{ProjectID: projectID, Key: key, Tag: newTag(key), Phase: ticket.PhaseDraft, CreatedAt: tx.now}
	c := &change{Record: flow.Record{Ticket: t, Artifacts: artifact.Set{}}, tx: tx}
	c.event(ticket.Acted, by, "Filed")
	for _, do := range []func() error{
		func() error { return tx.SaveProject(&project) }, func() error { return tx.SaveTicket(t) },
		func() error { return c.write(draft) }, func() error { return then(c) },
	} {
		if err := do(); err != nil {
			return "", err
		}
	}
	return key, c.save(&ticket.Ticket{})
}

func newTag(key string) string { return key + "-" + strings.ToLower(rand.Text()[:6]) }

// CleanOverrides checks a draft's or a project's own settings.
func CleanOverrides(scope config.Scope, overrides map[string]string) (layer config.Layer, err error) {
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		if layer, err = layer.With(scope, key, overrides[key]); err != nil {
			return nil, err
		}
	}
	return layer, nil
}

func (c *change) write(draft ticket.Draft) (err error) {
	if draft, err = draft.Clean(); err != nil {
		return err
	}
	if draft.Overrides, err = CleanOverrides(config.ScopeTicket, draft.Overrides); err != nil {
		return err
	}
	if c.Kind() == ticket.Carrier && (draft.Kind != ticket.Carrier || draft.CarrierBranch != c.CarrierBranch) {
		return fault.New(fault.Refused, "A carrier's kind and branch name are fixed when it is filed.").WithRemedy("File another.")
	}
	if draft.Kind == ticket.Carrier {
		if err := git.CheckBranch(draft.CarrierBranch); err != nil {
			return err
		}
		if project, _ := c.tx.Project(c.ProjectID); c.CarrierBranch == "" && draft.CarrierBranch == project.Base {
			return fault.New(fault.Invalid, "A carrier cannot have its base, %s, as its own branch.", project.Base).WithRemedy("Choose another name.")
		}
	}
	c.Draft, c.Stop, c.reindex = draft, nil, true
	return c.relate()
}

// startByHand starts a draft whatever the Loop does. Run spec also opens its interview.
func (c *change) startByHand(runSpec bool) error {
	if runSpec {
		c.OpenGate(ticket.GateInterview)
	}
	return c.start(ticket.Released)
}

// start locks the ticket's text and freezes its settings.
func (c *change) start(hold ticket.Hold) error {
	project, err := c.tx.Project(c.ProjectID)
	if err != nil {
		return err
	}
	resolved, err := step.Place{Data: c.tx.engine.Data, Project: project, Ticket: c.Ticket}.Resolve()
	if err == nil {
		err = flow.CanStart(c.Draft, resolved.Settings)
	}
	if err != nil {
		return err
	}
	c.Settings, c.StartedAt, c.Hold = resolved.Settings, c.tx.now, hold
	if c.Footing.Key == "" {
		c.Base = project.Base
	}
	if c.Branch = c.CarrierBranch; c.Kind() == ticket.Carrier {
		return cmp.Or(git.CheckBranch(c.Branch), c.countFamily())
	}
	return nil
}

func (e *Engine) edit(key string, edit func(*change) error) error {
	return e.locked(func(tx *transaction) error { return tx.change(key, edit) })
}

// EditDraft replaces what the user wrote.
func (e *Engine) EditDraft(key string, draft ticket.Draft) error {
	return e.edit(key, func(c *change) error {
		if !c.IsDraft() {
			return fault.New(fault.Refused, "%s has started, so its text is locked.", c.Key)
		}
		c.event(ticket.Acted, ticket.User, "Edited")
		return c.write(draft)
	})
}

// SetBlockers replaces a ticket's blockers. A running step finishes its turn, and no other starts.
func (e *Engine) SetBlockers(key string, blockers []string, stack *bool) error {
	return e.edit(key, func(c *change) (err error) {
		if c.IsFinal() || c.Ending != "" {
			return fault.New(fault.Refused, "%s has ended, and is read-only.", c.Key)
		}
		if c.BlockedBy = blockers; stack != nil {
			c.Stack = *stack
		}
		if c.Draft, err = c.Clean(); err != nil {
			return err
		}
		c.event(ticket.Acted, ticket.User, "Blockers set to: %s", cmp.Or(strings.Join(c.BlockedBy, ", "), "none"))
		return c.relate()
	})
}

// SetLane moves a ticket that is not running to another lane.
func (e *Engine) SetLane(key string, lane ticket.Lane) error {
	return e.edit(key, func(c *change) (err error) {
		if lane, err = ticket.Parse("lane", lane, c.Lane); err != nil || lane == c.Lane {
			return err
		}
		if lock := board.LaneLock(c.Ticket, c.playing()); lock != "" {
			return fault.New(fault.Refused, "%s", lock)
		}
		c.event(ticket.Acted, ticket.User, "Moved to the %s lane", ticket.Capital(string(lane)))
		// A card that the user paused or stopped stays so, in any lane.
		if c.Lane = lane; c.Hold == ticket.Released || c.Hold == ticket.Enrolled || c.Hold == ticket.Parked {
			return c.park()
		}
		return nil
	})
}

// Remark puts the user's comment on the timeline.
func (e *Engine) Remark(key, text string) error {
	if text = ticket.Lines(text); strings.TrimSpace(text) == "" {
		return fault.New(fault.Invalid, "A comment needs a text.")
	} else if err := ticket.CheckLength("comment", text, ticket.MaxText); err != nil {
		return err
	}
	return e.edit(key, func(c *change) error {
		switch {
		case c.IsDraft():
			return fault.New(fault.Refused, "%s has not started, so it has no timeline.", c.Key).WithRemedy("Edit its seed text.")
		case c.IsFinal():
			return fault.New(fault.Refused, "%s has ended, and is read-only.", c.Key)
		}
		c.event(ticket.Remarked, ticket.User, "%s", text)
		return nil
	})
}

// park leaves a ticket to wait for whatever starts one in its lane.
func (c *change) park() error {
	if c.Hold = ticket.Parked; c.Lane == ticket.Loop {
		c.Hold = ticket.Enrolled
	}
	return nil
}

// CanReword reports whether a ticket's delivery is written and not yet final.
func CanReword(t *ticket.Ticket) bool {
	return t.Hold != ticket.TakenOver && !t.Kind.Operational() && (t.Stop.At(ticket.GateConfirm) || t.Stop.At(ticket.GateSecrets))
}

// Reword replaces the commit message and the pull request's text, which makes the final commit again.
func (e *Engine) Reword(key string, wording ticket.Wording) error {
	wording = ticket.Wording{Message: ticket.Lines(wording.Message), Title: ticket.OneLine(wording.Title), Body: ticket.Lines(wording.Body)}
	if err := ticket.CheckLength("text", wording.Message+wording.Title+wording.Body, ticket.MaxText); err != nil {
		return err
	}
	return e.edit(key, func(c *change) error {
		if !CanReword(c.Ticket) {
			return fault.New(fault.Refused, "%s is not ready to confirm, so it has no text to edit.", c.Key)
		}
		c.event(ticket.Acted, ticket.User, "Edited the commit message and pull request text")
		c.Wording, c.Stop, e.guests[c.Key] = wording, nil, true
		c.release()
		return nil
	})
}
