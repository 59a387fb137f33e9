package engine

import (
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// offerLesson offers the failure note of a step that has now succeeded.
func (c *change) offerLesson(name string, outcome step.Outcome) error {
	state := c.Steps[name]
	if outcome.Failed || outcome.Document == nil && outcome.Revision == nil || state == nil || len(state.FailureNotes) == 0 {
		return nil
	}
	failure := state.FailureNotes[len(state.FailureNotes)-1]
	// A step that is done again still has its old notes.
	if failure.At.Before(c.Artifacts[name].At) {
		return nil
	}
	note, _, _ := strings.Cut(failure.Text, step.LastMessage)
	text := "What failed: " + ticket.Shorten(note, ticket.MaxLesson/2)
	if last := len(state.UserNotes) - 1; last >= 0 && !state.UserNotes[last].At.Before(failure.At) {
		text += " What helped: " + state.UserNotes[last].Text
	} else if landing, ok := outcome.Document.(artifact.Landing); ok {
		text += " What worked: " + landing.Summary
	}
	return c.tx.editProject(c.ProjectID, func(project *ticket.Project) error {
		project.Offer(text, c.Key, c.tx.now)
		return nil
	})
}
