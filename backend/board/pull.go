package board

import (
	"slices"

	"ropewalk/backend/ticket"
)

// Pull is what was last seen of a ticket's open pull request.
type Pull struct {
	CI ticket.CIState `json:"ci"`
	// CILabel is empty when the commit has no checks.
	CILabel  string             `json:"ci_label"`
	Checks   []ticket.PullCheck `json:"checks"`
	Comments []PullComment      `json:"comments"`
	// Rounds counts its repairs, of which MostRounds start by themselves.
	Rounds     int `json:"rounds"`
	MostRounds int `json:"most_rounds"`
	// Stale says why this may be out of date, and Unread what the token may not see.
	Stale  string `json:"stale"`
	Unread string `json:"unread"`
}

// PullComment is a comment, and what became of it.
type PullComment struct {
	ticket.PullComment
	Outcome string `json:"outcome"`
}

// pullOf is nil unless the ticket rests on a pull request.
func pullOf(t *ticket.Ticket) *Pull {
	if t.Phase != ticket.PhaseConfirm || t.Summary.PullRequest == 0 {
		return nil
	}
	w := t.Watch
	pull := &Pull{Checks: []ticket.PullCheck{}, Comments: []PullComment{}, Rounds: w.Rounds, MostRounds: t.Settings.FollowUpRounds, Stale: w.Stale, Unread: w.Unread}
	if (t.SightingIsCurrent() || t.HeadMoved()) && len(w.Checks) > 0 {
		pull.CI, pull.CILabel, pull.Checks = w.CI(), "CI "+string(w.CI()), slices.Clone(w.Checks)
	}
	for _, comment := range w.Comments {
		outcome := "Not answered yet"
		if w.Has(comment.ID) {
			outcome = "Answered by a bead"
		} else if !comment.Trusted {
			outcome = "Ignored: no known write access"
		}
		pull.Comments = append(pull.Comments, PullComment{comment, outcome})
	}
	return pull
}

// repairControl is offered while something is due that has not started by itself.
func repairControl(t *ticket.Ticket) []Control {
	switch due := t.Due(); {
	case len(due.Checks)+len(due.Comments) > 0:
		return []Control{{Action: Repair, Label: "Repair", Place: AtStop, Hint: "Have an agent deal with " + due.String() + ", and update the pull request."}}
	case due.Base:
		return []Control{{Action: Repair, Label: "Update from " + t.Base, Place: AtStop, Hint: "Bring the change onto the latest " + t.Base + ", and test it again. An agent resolves any conflict."}}
	}
	return nil
}
