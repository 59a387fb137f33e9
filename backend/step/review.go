package step

import (
	"context"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// review is a fresh reading of the whole change against its criteria.
func (j *Job) review(ctx context.Context) (Outcome, error) {
	tested := j.tested()
	changes, err := j.Repo().Changes(ctx, j.record().BaseCommit(), tested.Tree)
	if err != nil {
		return Outcome{}, err
	}
	var passed, accepted []ticket.Check
	for _, result := range tested.Checks {
		if result.Passed {
			passed = append(passed, result.Check)
		} else {
			accepted = append(accepted, result.Check)
		}
	}
	b := brief{Changed: firstOf(paths(changes)), Checks: listChecks(passed), Remarks: listChecks(accepted)}
	review, err := converse(ctx, j, talk[artifact.Review]{
		title: "Review", seat: j.Ticket.Settings.ReviewSeat(), prompt: "review", brief: b, check: artifact.Review.Check,
	})
	return Outcome{Document: review}, err
}

// verdict sends a Not OK back as a fix bead. The user decides instead at a gate that is on, and once the rounds are used up.
func (j *Job) verdict(context.Context) (Outcome, error) {
	tree, review := j.record().Judged(), artifact.Get[artifact.Review](j.Artifacts, flow.Review)
	blocking, rounds := review.Blocking(), j.record().Rounds(ticket.ReviewFix)
	switch {
	case j.Ticket.Grants.Has(ticket.GateVerdict, tree):
		return made(artifact.Approval{Subject: tree, By: ticket.User})
	case j.Ticket.StopsAt(ticket.GateVerdict) || len(blocking) > 0 && rounds >= j.Ticket.Settings.ReviewRounds:
		return gate(ticket.GateVerdict, tree, "Review: "+review.Handoff(), review.Summary, blocking...)
	case len(blocking) == 0:
		return made(artifact.Approval{Subject: tree, By: ticket.App})
	}
	return Outcome{Apply: func(r flow.Record) error { return MendReview(r, blocking) }}, nil
}

// MendReview appends the bead that answers a review's blocking findings.
func MendReview(r flow.Record, findings []string) error {
	return r.Append(ticket.ReviewFix, "Mend what the review found", "- "+strings.Join(findings, "\n- "))
}
