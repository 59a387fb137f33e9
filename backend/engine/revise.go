package engine

import (
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// SubjectOf names what a revision does, so that confirming it is refused once a bead's fate has changed.
func SubjectOf(revision ticket.Revision) string {
	return artifact.Hash(revision.Changes, revision.Effects)
}

// reviseCriteria changes what the ticket is accepted by. The plan is then laid out again, which ends the beads that are
// at work on the old criteria, and makes test, proof and review stale.
func (c *change) reviseCriteria(request Request) error {
	revision, err := c.PlanRevision(request.Criteria)
	switch {
	case err != nil:
		return err
	case len(revision.Changes) == 0:
		return fault.New(fault.Invalid, "No criterion is changed, added or removed.")
	case request.Subject != "" && request.Subject != SubjectOf(revision):
		return fault.New(fault.Stale, "%s has moved on since the preview, so other beads are affected.", c.Key).WithRemedy("Look again, then confirm.")
	}
	revision.Note = ticket.Note{Text: request.Text, At: c.tx.now}
	c.event(ticket.Handoff, ticket.User, "%s", describe(revision))
	for _, effect := range revision.Effects {
		step := c.BeadStep(effect.Bead)
		if state := c.Steps[step]; state != nil && (effect.Fate == ticket.Rebuilt || effect.Fate == ticket.Dropped) {
			state.Failed, state.Waiting, state.Trying = 0, nil, ticket.Trying{Spoiled: state.Berth != nil && state.Berth.Base != ""}
			c.withdraw(step)
		}
	}
	if c.Stop != nil && c.Phase.Order() > ticket.PhaseImplement.Order() || c.Stop != nil && c.Stop.Step == flow.TestPlan {
		c.withdraw(c.Stop.Step)
	}
	// What was approved was the answer to other criteria.
	delete(c.Grants, ticket.GateResult)
	delete(c.Grants, ticket.GateVerdict)
	c.Watch.Repairing, c.Watch.Held, c.Lineup = false, "", ticket.Lineup{}
	return c.Revise(revision)
}

// withdraw lifts the stop of a step whose question no longer stands, as an answer would.
func (c *change) withdraw(step string) {
	if c.Stop != nil && c.Stop.Step == step && c.Stop.Reason != ticket.ForCeiling {
		if c.Stop.NeedsUser() {
			c.release()
		}
		c.Stop = nil
	}
}

func describe(revision ticket.Revision) string {
	var parts []string
	for _, change := range revision.Changes {
		parts = append(parts, change.ID+" "+change.Verb())
	}
	return "Revised: " + strings.Join(ticket.FirstOf(parts, 12), ", ")
}
