package engine

import (
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/ticket"
)

// PullDiffers reports whether GitHub's state of a ticket's pull request is news to it.
func PullDiffers(t *ticket.Ticket, pull forge.PullRequest) bool {
	if !t.Stop.At(ticket.GateConfirm) || t.Summary.PullRequest != pull.Number {
		return false
	}
	knownClosed := t.Stop.Error != nil && t.Stop.Error.Code == forge.CodeClosed
	return pull.Merged || pull.Closed != knownClosed || pull.Draft == t.Summary.MarkedReady
}

// NoticePull brings a ticket that is ready to confirm into line with what was done to its pull request on GitHub.
func (e *Engine) NoticePull(key string, pull forge.PullRequest) error {
	return e.edit(key, func(c *change) error {
		if !PullDiffers(c.Ticket, pull) {
			return nil
		}
		c.Summary.MarkedReady = !pull.Draft
		stop := *c.Stop
		switch c.Stop = &stop; {
		case pull.Merged:
			// The step that merges finds it merged, and still verifies that the base holds it.
			c.event(ticket.Noted, ticket.App, "Pull request #%d was merged on GitHub.", pull.Number)
			c.Ending, c.Stop = ticket.EndMerge, nil
			c.release()
		case pull.Closed:
			stop.Title, stop.Error = "Closed on GitHub", fault.From(forge.Closed(pull.Number))
		case stop.Error != nil && stop.Error.Code == forge.CodeClosed:
			stop.Title, stop.Error = artifact.Get[artifact.Proposal](c.Artifacts, flow.Propose).Handoff(), nil
		}
		return nil
	})
}
