package step

import (
	"context"
	"fmt"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

func (j *Job) paper() artifact.Paper { return *j.record().Paper(j.Task.Topic) }

func (j *Job) author() ticket.Seat { return j.record().Seats(j.Task.Topic)[j.paper().Author] }

// compose makes the first version of a document.
func (j *Job) compose(ctx context.Context) (Outcome, error) {
	record, paper := j.record(), artifact.Paper{Origin: artifact.AsFiled}
	var err error
	switch topic := j.Task.Topic; {
	case topic == artifact.OfDiagnosis:
		paper, err = j.diagnose(ctx, brief{})
	case record.Drafts(topic):
		paper, err = j.refine(ctx)
	case topic == artifact.OfSpec:
		paper.Spec = &artifact.Spec{Problem: j.Ticket.Spec, Stories: []artifact.Story{{Title: j.Ticket.Title, Criteria: artifact.Numbered(record.Qualification().Criteria)}}}
	default:
		// A Quick ticket is its own one bead.
		bead := ticket.Bead{ID: 1, Title: j.Ticket.Title, Criteria: record.Rules(topic).Criteria, Fixes: record.Regression() != nil}
		paper.Blueprint = &artifact.Blueprint{Beads: []ticket.Bead{bead}}
	}
	return Outcome{Document: j.withAssumptions(paper)}, err
}

// withAssumptions lists in a spec the answers that no person gave.
func (j *Job) withAssumptions(paper artifact.Paper) artifact.Paper {
	if paper.Spec != nil {
		paper.Spec.Assumptions = artifact.Assumptions(paper.Spec.Fill(j.record().Answers()))
	}
	return paper
}

func (j *Job) audit(ctx context.Context) (Outcome, error) {
	paper := j.paper()
	auditor := j.Ticket.Settings.Other(j.author())
	if paper.Interview != nil {
		return j.auditInterview(ctx, auditor)
	}
	audit, err := converse(ctx, j, talk[artifact.Audit]{
		title: "Audit the " + string(j.Task.Topic), seat: auditor, prompt: "audit", brief: brief{Document: paper.ForModel(j.Task.Topic)},
	})
	return Outcome{Document: audit}, err
}

// revise answers the user's comment, or else closes the gaps that coverage found.
func (j *Job) revise(ctx context.Context) (Outcome, error) {
	record, topic, paper := j.record(), j.Task.Topic, j.paper()
	b, origin := brief{Document: paper.ForModel(topic), Remarks: record.Gaps(topic)}, artifact.Revised
	if request := record.Request(topic); request != nil && request.Text != "" {
		b.Comment, origin = request.Text, artifact.OnRequest
		paper.Wishes = append(paper.Wishes, request.Text)
	}
	var err error
	next := paper.Next(origin, artifact.Content{})
	switch topic { //nolint:exhaustive // The spec and the blueprint are revised alike.
	case artifact.OfInterview:
		next, err = j.askFurther(ctx, b)
	case artifact.OfDiagnosis:
		next, err = j.diagnose(ctx, b)
	default:
		next.Content, next.Changes, err = j.rework(ctx, "revise", j.author(), b)
		next.Audits++
	}
	next.Origin = origin
	return revised(j.withAssumptions(next)), err
}

func revised(paper artifact.Paper) Outcome { return Outcome{Revision: &paper} }

func (j *Job) expand(ctx context.Context) (Outcome, error) {
	paper := j.paper()
	expansion, err := converse(ctx, j, talk[artifact.Expansion]{
		title: "Expand the blueprint", seat: j.author(), prompt: "expand", brief: brief{Document: paper.ForModel(artifact.OfBlueprint)},
		check: func(expansion artifact.Expansion) artifact.Problems { return expansion.Check(*paper.Blueprint) },
	})
	return Outcome{Document: expansion}, err
}

var gateOf = map[artifact.Topic]ticket.Gate{
	artifact.OfInterview: ticket.GateInterview, artifact.OfSpec: ticket.GateSpec,
	artifact.OfDiagnosis: ticket.GateSpec, artifact.OfBlueprint: ticket.GateBlueprint,
}

// approve passes a document's gate, or stops there. Gaps that coverage could not close always stop.
func (j *Job) approve(context.Context) (Outcome, error) {
	topic, paper := j.Task.Topic, j.paper()
	number, gaps := j.Artifacts[string(topic)].Number, j.record().Gaps(topic)
	stop := &ticket.Stop{
		Reason: ticket.ForGate, Gate: gateOf[topic], Topic: string(topic), Subject: fmt.Sprintf("%s-v%d", topic, number),
		Title: fmt.Sprintf("%s: %s", ticket.Capital(string(topic)), paper.Summary()),
		Text:  fmt.Sprintf("Read the %s, and edit it if you wish. You are deciding on version %d.", topic, number),
	}
	unproven := paper.Reproduction != nil && paper.Reproduction.Commit == ""
	if unproven {
		stop.Gate, stop.Title = ticket.GateUnproven, "The bug was not reproduced"
		stop.Text = paper.Reproduction.Reason + " Without a test that fails first, nothing will show that a fix works."
	} else if len(gaps) > 0 {
		stop.Gaps, stop.Items, stop.Title = true, gaps, fmt.Sprintf("%s: %s left", ticket.Capital(string(topic)), ticket.Count(len(gaps), "gap"))
		stop.Text = "Coverage has reached its limit, and still finds these missing."
	}
	switch {
	case j.Ticket.Grants.Has(stop.Gate, stop.Subject):
		return made(artifact.Approval{Subject: stop.Subject, By: ticket.User})
	case !unproven && !stop.Gaps && !j.Ticket.StopsAt(stop.Gate):
		return made(artifact.Approval{Subject: stop.Subject, By: ticket.App})
	}
	// Whoever has been shown a document also approves its next version.
	return Outcome{Stop: stop, Apply: func(r flow.Record) error {
		r.OpenGate(gateOf[topic])
		return nil
	}}, nil
}
