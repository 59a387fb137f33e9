package step

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/ticket"
)

// CodeNotRepaired marks a repair that could not begin. It is not tried again by itself until GitHub has news.
const CodeNotRepaired = "not_repaired"

// One round's beads hold at most this much of the logs, and of the comments, in bytes.
const (
	mostLogs        = 5
	mostLogText     = 12_000
	mostCommentText = 60_000
)

// followUp looks at the proposal afresh, and appends a bead for each kind of cause that has had none.
func (j *Job) followUp(ctx context.Context, client *forge.Client, proposal artifact.Proposal) (Outcome, error) {
	var seen ticket.Sighting
	if client != nil {
		pull, sighting, err := client.Survey(ctx, proposal.Number)
		if seen = sighting; err != nil {
			return Outcome{}, err
		} else if pull.Closed {
			return Outcome{}, forge.Closed(pull.Number)
		} else if pull.Merged {
			return Outcome{Apply: func(r flow.Record) error {
				r.Ending, r.Watch.Repairing = ticket.EndMerge, false
				return nil
			}}, nil
		}
	}
	j.Ticket.Watch.Sighting = seen
	due := j.Ticket.Due()
	var appends []func(flow.Record) error
	add := func(cause ticket.Cause, title, description string) {
		appends = append(appends, func(r flow.Record) error { return r.Append(cause, title, description) })
	}
	if due.Base {
		switch update, err := j.planUpdate(ctx, client == nil); {
		case err != nil:
			return Outcome{}, err
		case update != nil:
			appends = append(appends, update)
		case j.Ticket.Watch.Outdated && len(due.Checks)+len(due.Comments) == 0:
			return Outcome{}, fault.New(fault.Refused, "The branch holds the latest %s already.", j.Ticket.Base).WithRemedy("Merge again in a moment.")
		}
	}
	if len(due.Checks) > 0 {
		description, err := describeFailures(ctx, client, due.Checks)
		if err != nil {
			return Outcome{}, err
		}
		add(ticket.CIFix, "Mend the red CI", description)
	}
	if len(due.Comments) > 0 {
		var description string
		description, due.Comments = describeComments(due.Comments)
		add(ticket.CommentFix, "Answer "+ticket.Count(len(due.Comments), "review comment"), description)
	}
	if len(j.record().Beads())+len(appends) > ticket.MaxBeads {
		return Outcome{}, fault.New(fault.TooLarge, "This ticket has reached the limit of %d beads.", ticket.MaxBeads)
	}
	outcome := Outcome{Apply: func(r flow.Record) (err error) {
		r.Watch.See(seen)
		r.Watch.Handle(due)
		if r.Watch.Repairing = false; len(appends) > 0 {
			r.Watch.Rounds++
		}
		for _, apply := range appends {
			err = cmp.Or(err, apply(r))
		}
		return err
	}}
	if len(appends) > 0 {
		outcome.Note = fmt.Sprintf("Follow-up round %d: %s.", j.Ticket.Watch.Rounds+1, due)
	}
	return outcome, nil
}

func describeFailures(ctx context.Context, client *forge.Client, checks []ticket.PullCheck) (string, error) {
	var parts, others []string
	for _, check := range checks {
		if len(parts) == mostLogs {
			others = append(others, ticket.Shorten(check.Name, 200))
			continue
		}
		var log string
		if check.Job != 0 {
			var err error
			if log, err = client.Log(ctx, check.Job); err != nil {
				return "", err
			}
		}
		if log == "" {
			log = "There is no log to read."
		}
		parts = append(parts, ticket.Lines(fmt.Sprintf("Failed: %s\n%s\n%s", ticket.Shorten(check.Name, 200), lastLines(check.Report, 2000), lastLines(log, mostLogText))))
	}
	if len(others) > 0 {
		parts = append(parts, "These failed too: "+join(firstOf(others)))
	}
	return strings.Join(parts, "\n\n"), nil
}

// describeComments also returns the comments that it had room for. The rest stay due.
func describeComments(comments []ticket.PullComment) (string, []ticket.PullComment) {
	var text strings.Builder
	for i, comment := range comments {
		if i > 0 && text.Len()+len(comment.Text) > mostCommentText {
			return strings.TrimSpace(text.String()), comments[:i]
		}
		if comment.Place == "" {
			fmt.Fprintf(&text, "%s wrote:\n", comment.Author)
		} else {
			fmt.Fprintf(&text, "%s wrote on %s, at the end of:\n%s\n\n", comment.Author, comment.Place, lastLines(comment.Hunk, 600))
		}
		fmt.Fprintf(&text, "%s\n\n", ticket.Lines(comment.Text))
	}
	return strings.TrimSpace(text.String()), comments
}
