package engine

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// EnterQA saves what the user has entered for one item of the open round.
func (e *Engine) EnterQA(key string, number, item int, entry artifact.QAEntry) error {
	return e.edit(key, func(c *change) error {
		round := c.Round()
		switch {
		case !c.Stop.At(ticket.GateManualQA) || round.Number != number:
			return fault.New(fault.Stale, "That round of Manual QA is not open on %s.", c.Key)
		case item < 1 || item > len(round.Items):
			return fault.New(fault.NotFound, "The checklist has items 1 to %d.", len(round.Items))
		}
		round.Entries[item-1] = entry
		return c.add(flow.QARound, "", *round, ticket.User)
	})
}

// endRound submits or skips the open round. Skipping keeps what was entered, and creates nothing.
func (c *change) endRound(action board.Action) error {
	round := c.Round()
	round.Ended, round.Skipped = true, action == board.SkipQA
	if !round.Skipped {
		if err := round.Complete(); err != nil {
			return err
		}
		if err := c.fileImprovements(round); err != nil {
			return err
		}
		if err := c.mendFailures(round, action == board.SubmitCombined); err != nil {
			return err
		}
	}
	return c.add(flow.QARound, "", *round, ticket.User)
}

func (c *change) fileImprovements(round *artifact.QARound) error {
	for _, index := range round.Having(artifact.QAImprovement) {
		draft := ticket.Draft{
			Title: ticket.Shorten("Improve: "+round.Items[index].Title, ticket.MaxTitle), Lane: ticket.Manual, Labels: c.Labels,
			Body: fmt.Sprintf("From Manual QA of %s: %s", c.Key, round.Report(index)),
		}
		key, err := c.tx.file(c.ProjectID, draft, ticket.User, func(next *change) error {
			next.Follows = c.Key
			return nil
		})
		if err != nil {
			return err
		}
		c.event(ticket.Noted, ticket.User, "Filed %s: %s", key, draft.Title)
	}
	return nil
}

func (c *change) mendFailures(round *artifact.QARound, combined bool) error {
	failed, size := round.Having(artifact.QAFail), 1
	if combined {
		size = max(1, len(failed))
	}
	for group := range slices.Chunk(failed, size) {
		var titles, reports, files []string
		for _, index := range group {
			titles, reports, files = append(titles, round.Items[index].Title), append(reports, round.Report(index)), append(files, round.Entries[index].Files...)
		}
		if err := c.Append(ticket.QAFix, ticket.Shorten("Mend: "+strings.Join(titles, "; "), 120), strings.Join(reports, "\n\n")); err != nil {
			return err
		}
		c.Added[len(c.Added)-1].Evidence = files
	}
	return nil
}

// SetComments replaces the line comments that wait to be sent back.
func (e *Engine) SetComments(key string, edit func([]artifact.Comment) ([]artifact.Comment, error)) error {
	return e.edit(key, func(c *change) error {
		if c.IsFinal() || c.Ending != "" {
			return fault.New(fault.Refused, "%s has ended, and is read-only.", c.Key)
		}
		comments, err := edit(c.Comments())
		if err != nil {
			return err
		}
		return c.add(flow.Comments, "", artifact.Comments{Comments: comments}, ticket.User)
	})
}

// CommentsLock says why a ticket's line comments cannot be sent back now, if so.
func CommentsLock(r flow.Record) string {
	switch {
	case r.IsFinal() || r.Ending != "":
		return "A finished ticket is read-only."
	case !r.Building():
		return "Nothing has been built yet."
	case r.Hold == ticket.TakenOver:
		return "You have taken this ticket over. Hand it back first."
	case r.Phase.Order() >= ticket.PhaseFinalCommit.Order() && len(r.Running) > 0:
		return "It is being delivered. Try again in a moment."
	}
	return ""
}

// SendComments turns the line comments into beads: one for each file, or one for all.
func (e *Engine) SendComments(key string, combined bool) error {
	return e.edit(key, func(c *change) error {
		comments := c.Comments()
		if lock := CommentsLock(c.Record); lock != "" || len(comments) == 0 {
			return fault.New(fault.Refused, "%s has no line comments that can be sent back. %s", c.Key, lock)
		}
		c.event(ticket.Acted, ticket.User, "Sent back %s", ticket.Count(len(comments), "line comment"))
		for len(comments) > 0 {
			title, file := "Line comments", comments[0].Path
			if !combined {
				title = ticket.Shorten("Comments on "+file, 120)
			}
			var texts []string
			comments = slices.DeleteFunc(comments, func(comment artifact.Comment) bool {
				if combined || comment.Path == file {
					texts = append(texts, comment.String())
				}
				return combined || comment.Path == file
			})
			if err := c.Append(ticket.Requested, title, strings.Join(texts, "\n\n")); err != nil {
				return err
			}
		}
		// A stop after the build is about work that will now change.
		if c.Stop.NeedsUser() && c.Stop.Reason != ticket.ForCeiling && c.Phase != ticket.PhaseImplement {
			c.Stop = nil
			c.release()
		}
		return c.add(flow.Comments, "", artifact.Comments{}, ticket.User)
	})
}
