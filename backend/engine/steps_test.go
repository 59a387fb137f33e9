package engine

import (
	"context"
	"fmt"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// mishap ends a step without its result, in one of the ways that a real one can.
func (h *history) mishap(j *step.Job) step.Outcome {
	choice := h.random.IntN(6)
	switch {
	case choice == 0 && j.Task.Agent:
		return step.Outcome{Stop: &ticket.Stop{Reason: ticket.ForQuestion, Subject: "which", Title: "Which?", Text: "Which?"}}
	case choice == 1:
		return step.Outcome{Stop: &ticket.Stop{Reason: ticket.ForTime, Title: "Usage limit", Until: time.Now().Add(time.Minute)}}
	case choice == 2 && j.Task.Step == flow.Implement && len(j.Ticket.Requalified) == 0:
		return step.Outcome{Apply: func(r flow.Record) error {
			r.Requalified, r.Added = append(r.Requalified, "It is unclear."), nil
			delete(r.Steps, j.Task.Name)
			return nil
		}}
	case choice < 5 && j.Task.Step == flow.Test:
		return step.Outcome{Apply: func(r flow.Record) error { return r.Append(ticket.TestFix, "Mend the checks", "") }}
	case choice == 3:
		return step.Outcome{Failed: true, Apply: func(r flow.Record) error {
			r.State(j.Task.Name).Fail("It crashed.", time.Now())
			return nil
		}}
	}
	stop := ticket.Failure(fault.New(fault.Refused, "It failed."))
	stop.Steerable, stop.Resumable = j.Task.Agent, j.Task.Agent && choice == 4
	return step.Outcome{Stop: stop, Failed: true}
}

// success makes up the result of a step that needs an agent or git. The steps that only decide are the real ones.
func (h *history) success(j *step.Job) step.Outcome {
	r, _, err := j.Engine.Fresh()
	h.must(err)
	task, paper := j.Task, r.Paper(j.Task.Topic)
	switch task.Step {
	case flow.Quorum, flow.Ask, flow.Approve, flow.Result, flow.Verdict, flow.ManualQA:
		return step.Perform(context.Background(), j)
	case flow.Audit:
		if task.Topic == artifact.OfInterview {
			paper.Covered = true
			return step.Outcome{Revision: paper}
		}
	case flow.Revise:
		paper.Audits++
		return step.Outcome{Revision: new(paper.Next(artifact.Revised, h.content(r, task.Topic)))}
	case flow.SetupPlan:
		if r.StopsAt(ticket.GateSetup) && !r.Grants.Has(ticket.GateSetup, "plan") {
			return step.Outcome{Stop: &ticket.Stop{Reason: ticket.ForGate, Gate: ticket.GateSetup, Subject: "plan", Title: "Setup plan"}}
		}
	case flow.Prepare:
		h.must(j.Engine.Save(func(t *ticket.Ticket) { t.Worktree = t.Tag }))
	case flow.Confirm:
		if r.Ending == "" {
			return step.Outcome{Stop: &ticket.Stop{Reason: ticket.ForGate, Gate: ticket.GateConfirm, Subject: r.Head(), Title: "Ready"}}
		}
	}
	return step.Outcome{Document: h.document(r, task)}
}

func (h *history) unique() string { return fmt.Sprint(h.random.Uint64()) }

func (h *history) document(r flow.Record, task flow.Task) artifact.Document {
	switch task.Step {
	case flow.Readiness:
		return artifact.Readiness{BaseCommit: "base"}
	case flow.Qualify:
		return artifact.Qualification{Route: artifact.Route{Kind: r.Kind(), Depth: r.Depth()}, Criteria: []string{h.unique()}}
	case flow.Draft:
		return artifact.Contribution{Seat: task.Seat, Draft: h.content(r, task.Topic)}
	case flow.Vote:
		return artifact.Contribution{Seat: task.Seat}
	case flow.Compose:
		if task.Topic == artifact.OfBlueprint && r.Depth() == ticket.Quick {
			return artifact.Paper{Origin: artifact.AsFiled, Content: artifact.Content{Blueprint: &artifact.Blueprint{Beads: []ticket.Bead{{ID: 1}}}}}
		}
		return artifact.Paper{Origin: artifact.Drafted, Content: h.content(r, task.Topic)}
	case flow.Audit:
		return artifact.Audit{Gaps: []string{"Refunds."}[:h.random.IntN(4)/3]}
	case flow.Expand:
		var expansion artifact.Expansion
		for _, bead := range r.Paper(task.Topic).Blueprint.Beads {
			expansion.Beads = append(expansion.Beads, artifact.Targets{ID: bead.ID, Files: bead.Files})
		}
		return expansion
	case flow.Implement:
		return artifact.Landing{Commit: h.unique(), Tree: h.unique(), Order: r.Summary.BeadsDone + 1}
	case flow.Test:
		return artifact.TestReport{Tree: r.LastLanding().Tree}
	case flow.Proof:
		return artifact.Proof{Tree: r.LastLanding().Tree, Criteria: []artifact.Verdict{artifact.Judge(r.Provable()[0], nil)}}
	case flow.PrepareQA:
		return artifact.Checklist{}
	case flow.FinalCommit:
		return artifact.FinalCommit{Commit: r.Head()}
	case flow.Confirm:
		return artifact.Delivery{Merged: r.Ending == ticket.EndMerge}
	}
	return artifact.Receipt{}
}

func (h *history) content(r flow.Record, topic artifact.Topic) artifact.Content {
	switch topic {
	case artifact.OfInterview:
		var questions []artifact.Question
		for i := range 5 {
			questions = append(questions, artifact.Question{ID: fmt.Sprint("Q", i), Text: h.unique(), Form: artifact.FreeText, Recommended: []string{"Yes"}})
		}
		return artifact.Content{Interview: artifact.Interview{}.With(questions, false)}
	case artifact.OfSpec:
		return artifact.Content{Spec: &artifact.Spec{
			Problem: h.unique(), Stories: []artifact.Story{{Title: "It works", Criteria: artifact.Numbered([]string{"It works."})}},
		}}
	case artifact.OfDiagnosis:
		return artifact.Content{Diagnosis: &artifact.Diagnosis{RootCause: h.unique()}}
	}
	blueprint := &artifact.Blueprint{}
	for id := range 2 + h.random.IntN(5) {
		bead := ticket.Bead{
			ID: id + 1, Title: "Part", Description: h.unique(), Criteria: r.Rules(topic).Criteria, Checks: []string{"true"},
			Files: []string{string(rune('a' + h.random.IntN(4)))},
		}
		if earlier := h.random.IntN(10); earlier < id {
			bead.After = []int{earlier + 1}
		}
		blueprint.Beads = append(blueprint.Beads, bead)
	}
	return artifact.Content{Blueprint: blueprint}
}
