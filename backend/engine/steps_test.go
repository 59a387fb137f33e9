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

// gates are where a step may stop for what it finds.
var gates = map[string]ticket.Stop{
	flow.Qualify:     {Gate: ticket.GateSandbox},
	flow.Readiness:   {Gate: ticket.GateSandbox},
	flow.SetupPlan:   {Gate: ticket.GateSetup, Topic: flow.SetupTopic},
	flow.Prepare:     {Gate: ticket.GateTrust},
	flow.Proof:       {Gate: ticket.GateRed, Red: &ticket.Red{}},
	flow.FinalCommit: {Gate: ticket.GateSecrets},
}

// mishap ends a step without its result, in one of the ways that a real one can.
func (h *history) mishap(j *step.Job) step.Outcome {
	choice, gate := h.random.IntN(6), gates[j.Task.Step]
	switch {
	case gate.Gate != "" && choice > 1:
		gate.Reason, gate.Subject, gate.Title = ticket.ForGate, h.unique(), "A gate"
		return step.Outcome{Stop: &gate}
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
	r := h.record(j.Ticket.Key)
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
	case flow.Propose:
		h.must(j.Engine.Save(func(t *ticket.Ticket) { t.Pushed = append(t.Pushed, r.Head()) }))
	case flow.Confirm:
		if r.Ending == "" && (r.Watch.Repairing || r.Lineup.Turn && h.oneIn(3)) {
			return step.Outcome{Apply: repair}
		} else if r.Ending == "" && !r.Lineup.Turn {
			return step.Outcome{Stop: step.ConfirmStop(r)}
		}
	}
	return step.Outcome{Document: h.document(r, task)}
}

// repair answers red CI, or else a base that has moved.
func repair(r flow.Record) error {
	cause := ticket.BaseUpdate
	if len(r.Due().Checks) > 0 {
		cause = ticket.CIFix
	}
	r.Watch.Handle(r.Due())
	r.Watch.Repairing, r.Watch.Rounds = false, r.Watch.Rounds+1
	err := r.Append(cause, "Repair", "")
	r.State(r.BeadStep(r.Added[len(r.Added)-1].ID)).Onto = r.Head()
	return err
}

func (h *history) unique() string { return fmt.Sprint(h.random.Uint64()) }

func (h *history) document(r flow.Record, task flow.Task) artifact.Document {
	switch task.Step {
	case flow.Readiness:
		return artifact.Readiness{BaseCommit: "base"}
	case flow.Qualify:
		return artifact.Qualification{Route: artifact.Route{Kind: r.Kind(), Depth: r.Depth()}, Criteria: []string{h.unique()}}
	case flow.OpenBranch:
		return artifact.Operation{Commit: "base"}
	case flow.Draft:
		return artifact.Contribution{Seat: task.Seat, Draft: h.content(r, task.Topic)}
	case flow.Vote:
		return artifact.Contribution{Seat: task.Seat}
	case flow.Compose:
		if task.Topic == artifact.OfBlueprint && r.Depth() == ticket.Quick {
			return artifact.Paper{Origin: artifact.AsFiled, Content: artifact.Content{Blueprint: &artifact.Blueprint{Beads: []ticket.Bead{{ID: 1}}}}}
		}
		paper := artifact.Paper{Origin: artifact.Drafted, Content: h.content(r, task.Topic)}
		if task.Topic == artifact.OfDiagnosis && h.oneIn(2) {
			paper.Reproduction = &artifact.Reproduction{Reason: "It did not happen."}
		}
		return paper
	case flow.Audit:
		return artifact.Audit{Gaps: []string{"Refunds."}[:h.random.IntN(2)]}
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
		return artifact.Checklist{Items: []artifact.QAItem{{Title: "Try it"}}}
	case flow.Review:
		return artifact.Review{Findings: []artifact.Remark{{Text: "It is wrong.", Blocking: true}}[:h.random.IntN(5)/4]}
	case flow.Propose:
		return artifact.Proposal{Number: int(r.ID), Commit: r.Head()}
	case flow.FinalCommit:
		return artifact.FinalCommit{Commit: r.Head()}
	case flow.Confirm:
		return artifact.Delivery{Merged: r.Ending != ticket.EndOpen}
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
