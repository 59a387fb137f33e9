package step

import (
	"context"
	"fmt"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// verifyLinked has an agent check other tickets' criteria against an environment, and files a bug for each that fails.
func (j *Job) verifyLinked(ctx context.Context) (outcome Outcome, err error) {
	var subjects []artifact.Subject
	for _, key := range j.Ticket.Linked {
		linked, err := j.Board.Record(key)
		if err != nil {
			return Outcome{}, err
		}
		subjects = append(subjects, artifact.Subject{Key: linked.Key, Title: linked.Title, Criteria: linked.Provable()})
	}
	found, err := converse(ctx, j, talk[artifact.Verification]{
		title: "Verify", seat: j.Ticket.Settings.ReviewSeat(), prompt: "verify", brief: brief{Document: artifact.ToYAML(subjects)},
		check: func(found artifact.Verification) artifact.Problems { return found.Check(subjects) },
	})
	if err != nil {
		return Outcome{}, err
	}
	var report artifact.Operation
	counts := map[artifact.Holding]int{}
	grades := map[artifact.Holding]artifact.Grade{artifact.Holds: artifact.Pass, artifact.Fails: artifact.Failure, artifact.Unchecked: artifact.Warning}
	for _, subject := range subjects {
		for _, criterion := range subject.Criteria {
			seen := found.Observations[found.Find(subject.Key, criterion.ID)]
			report.Add(subject.Key+" "+criterion.ID, grades[seen.Result], "%s\n%s", criterion.Text, seen.Evidence)
			if counts[seen.Result]++; seen.Result == artifact.Fails {
				outcome.Drafts = append(outcome.Drafts, ticket.Draft{
					Kind: ticket.Bug, Title: ticket.Shorten("Does not hold: "+criterion.Text, 200), Priority: j.Ticket.Priority,
					Body: fmt.Sprintf("%s found that %s of %s fails in %s.\n\n%s", j.Ticket.Key, criterion.ID, subject.Key, j.Ticket.Environment, lastLines(seen.Evidence, 20_000)),
				})
			}
		}
	}
	report.Summary = fmt.Sprintf("%d met, %d failed, %d unchecked. %s", counts[artifact.Holds], counts[artifact.Fails], counts[artifact.Unchecked], found.Summary)
	outcome.Document = report
	return outcome, nil
}
