package step

import (
	"context"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// worktree gives the models that plan the base to read. After a new start, the work so far goes into snapshots.
func (j *Job) worktree(ctx context.Context) (_ Outcome, err error) {
	base := j.record().BaseCommit()
	if j.Ticket.Worktree == "" || len(j.Ticket.Requalified) == 0 {
		err = j.moveTo(ctx, base)
	} else if err = j.removeSideDesks(ctx, "Before requalifying"); err == nil {
		err = j.reset(ctx, base, "Before requalifying")
	}
	return Outcome{Document: artifact.Receipt{}}, err
}

func (j *Job) qualify(ctx context.Context) (outcome Outcome, err error) {
	t := j.Ticket
	qualification := artifact.Qualification{Criteria: flow.FiledCriteria(t.Draft)}
	if !flow.QualifiesItself(t) {
		qualification, err = converse(ctx, j, talk[artifact.Qualification]{
			title: "Qualify and scan", seat: t.Settings.Implementer, prompt: "qualify", check: artifact.Qualification.Check,
		})
	}
	if err != nil {
		return Outcome{}, err
	}
	qualification.Kind, qualification.Depth = flow.Route(t, qualification.Kind, qualification.Depth)
	if len(j.record().Qualification().SubTickets) == 0 {
		for _, sub := range qualification.SubTickets {
			outcome.Drafts = append(outcome.Drafts, ticket.Draft{Title: sub.Title, Body: sub.Body, Parent: t.Key, Priority: t.Priority})
		}
	}
	outcome.Document = qualification
	outcome.Apply = func(r flow.Record) error {
		if labelled, err := (ticket.Draft{Title: r.Title, Labels: qualification.Labels}).Clean(); err == nil && len(r.Labels) == 0 {
			r.Labels = labelled.Labels
		}
		return nil
	}
	return outcome, nil
}

const codeRequalifyLimit = "requalify_limit"

// contest lets an agent refuse what it was handed.
type contest struct {
	Requalify string `json:"requalify,omitempty" jsonschema:"Only when the ticket's criteria are missing what you need, out of date or contradictory: say how. The other fields may then be empty."`
}

// requalify returns the ticket to qualification, or asks the user once that has been tried enough.
func (j *Job) requalify(reason string) error {
	reason = ticket.Shorten(reason, 2000)
	if times := len(j.Ticket.Requalified); times >= j.Ticket.Settings.RequalifyLimit {
		stop := ticket.Failure(fault.New(codeRequalifyLimit, "The agent finds this ticket unclear or contradictory.").WithDetail(reason).
			WithRemedy("It says: “%s” Retry with a note that settles it, or cancel the ticket.", ticket.Shorten(reason, 300)))
		stop.Steerable = true
		return &cutShort{Outcome{Stop: stop, Failed: true, Apply: j.noteFailure("It asked to requalify, and was refused: " + reason)}}
	}
	return &cutShort{Outcome{Note: "Back to qualify: " + reason, Apply: func(r flow.Record) error {
		r.Requalified, r.Added = append(r.Requalified, reason), nil
		delete(r.Steps, j.Task.Name)
		return nil
	}}}
}
