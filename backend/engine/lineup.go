package engine

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// A base that moves on again during each test would hold the line for ever.
const mostUpdatesInLine = 3

// Confirmed is a ticket that is to land, and the commit of it that the user was shown.
type Confirmed struct{ Key, Commit string }

// SubjectOfLine names the commits that would land, in any order.
func SubjectOfLine(confirmed []Confirmed) string {
	return artifact.Hash(slices.SortedFunc(slices.Values(confirmed), func(a, b Confirmed) int { return strings.Compare(a.Key, b.Key) }))
}

// LandAll puts ready tickets at the end of their project's line, in this order.
func (e *Engine) LandAll(projectID int64, confirmed []Confirmed) error {
	return e.locked(func(tx *transaction) error {
		var line []string
		err := tx.editProject(projectID, func(project *ticket.Project) error {
			for _, one := range confirmed {
				project.Line = append(project.Line, one.Key)
			}
			line = project.Line
			return nil
		})
		// The first may leave again at its turn, so those behind it take their places before it.
		for i, one := range slices.Backward(confirmed) {
			if err == nil {
				err = tx.change(one.Key, func(c *change) error { return c.joinLine(one.Commit, ahead(line, len(line)-len(confirmed)+i)) })
			}
		}
		return err
	})
}

// ahead names the ticket in front of a place in the line, if there is one.
func ahead(line []string, place int) string {
	if place == 0 {
		return ""
	}
	return line[place-1]
}

func (c *change) joinLine(commit, after string) error {
	if board.ChipOf(c.Ticket, false) != board.ReadyToConfirm || c.Stop.Subject != commit || c.tx.engine.reserved[c.Key] {
		return fault.New(fault.Stale, "%s has changed since you looked at it.", c.Key).WithRemedy("Look again, then land.")
	}
	// It is judged as one that waits, since a ticket that it stands on may be ahead of it.
	c.Lineup, c.Stop.Error, c.Watch.Outdated = ticket.Lineup{After: c.Key, Added: len(c.Added)}, nil, false
	c.event(ticket.Acted, ticket.User, "Land all")
	c.release()
	if refusal := c.whyNotLanding(); refusal != "" {
		return fault.New(fault.Refused, "%s cannot land. %s", c.Key, refusal)
	}
	c.follow(after)
	return nil
}

// follow puts the ticket behind another, or with none gives it its turn.
func (c *change) follow(after string) {
	c.Lineup = ticket.Lineup{After: after, Turn: after == "", Added: len(c.Added)}
	if c.Lineup.Turn && c.Stop.At(ticket.GateConfirm) && c.MergesAfter() == "" {
		c.Stop = nil
	}
}

// keepsLine takes a ticket out of the line once it is no longer what the user confirmed, or cannot go on by itself.
func (c *change) keepsLine() {
	if c.IsFinal() || c.Ending == ticket.EndCancel || c.Ending == ticket.EndOpen {
		c.Lineup = ticket.Lineup{}
	}
	if !c.InLine() {
		return
	}
	// One that has merged keeps its turn until it has ended, which is when those that stand on it move to the base.
	if refusal := c.whyNotLanding(); refusal != "" && c.Summary.Merged {
		c.Lineup = ticket.Lineup{}
	} else if refusal != "" {
		c.Lineup = ticket.Lineup{Refusal: refusal}
		c.event(ticket.Noted, ticket.App, "Not landed. %s", refusal)
	}
}

func (c *change) whyNotLanding() string {
	since := c.Added[min(c.Lineup.Added, len(c.Added)):]
	for _, bead := range since {
		switch {
		case bead.Cause == ticket.TestFix:
			return fmt.Sprintf("Its checks failed on the latest %s, so it went back to its agent.", c.Base)
		case bead.Cause != ticket.BaseUpdate:
			return "It was given another bead: " + bead.Title + "."
		case len(bead.Files) > 0:
			return fmt.Sprintf("It conflicted with %s in %s, so it went back to its agent.", c.Base, ticket.Shorten(strings.Join(bead.Files, ", "), 200))
		}
	}
	switch stop := board.StopOf(c.Ticket); {
	case len(since) > mostUpdatesInLine:
		return c.Base + " kept moving while it was checked."
	case len(c.Added) < c.Lineup.Added || c.Phase.Order() < ticket.PhasePrepare.Order():
		return "It went back to planning."
	case c.Hold != ticket.Released && c.Hold != ticket.Enrolled:
		return "It was stopped."
	case c.Lineup.Turn && c.MergesAfter() != "":
		return "It stands on " + c.MergesAfter() + ", which has not landed."
	case len(c.Waits) > 0:
		return "It waits for " + c.Waits[0].Key + "."
	case !stop.NeedsUser() || c.AwaitsTurn() && stop.Error == nil:
		return ""
	case stop.Error != nil:
		return stop.Error.Message
	case stop.At(ticket.GateConfirm) && c.Watch.Unread != "":
		return c.Watch.Unread
	default:
		return "It stopped at: " + stop.Title + "."
	}
}

// leaveLine closes the gap that a ticket leaves.
func (tx *transaction) leaveLine(t *ticket.Ticket) error {
	var next, after string
	err := tx.editProject(t.ProjectID, func(project *ticket.Project) error {
		if place := slices.Index(project.Line, t.Key); place >= 0 {
			if project.Line = slices.Delete(project.Line, place, place+1); place < len(project.Line) {
				next, after = project.Line[place], ahead(project.Line, place)
			}
		}
		return nil
	})
	if err != nil || next == "" {
		return err
	}
	return tx.change(next, func(c *change) error {
		// One that is leaving in this same transaction closes its own gap.
		if c.InLine() {
			c.follow(after)
		}
		return nil
	})
}

// StopLanding ends a project's Land all. A merge that has begun is not taken back.
func (e *Engine) StopLanding(projectID int64) error {
	return e.locked(func(tx *transaction) error { return tx.disband(projectID, "") })
}

// disband empties the line of one project, or of all with id 0. It starts at the end, so that nobody gets a turn.
func (tx *transaction) disband(projectID int64, refusal string) error {
	projects, err := tx.Projects()
	for _, project := range projects {
		for _, key := range slices.Backward(project.Line) {
			if err == nil && (projectID == 0 || project.ID == projectID) {
				err = tx.change(key, func(c *change) error {
					c.Lineup = ticket.Lineup{Refusal: refusal}
					c.event(ticket.Noted, ticket.App, "Not landed. Land all was stopped.")
					return nil
				})
			}
		}
	}
	return err
}
