package main

import (
	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// document makes up what a step hands in.
func (s *seeder) document(r flow.Record, task flow.Task) artifact.Document {
	commit := s.project.RootCommit
	check := ticket.Check{Name: "test", Command: "true"}
	checks := artifact.Results{{Check: check, Passed: true, Millis: 900}}
	report := artifact.Report{Findings: []artifact.Finding{{Name: "Worktree", Grade: artifact.Pass, Text: "It is present and clean."}}}
	switch task.Step {
	case flow.Qualify:
		return artifact.Qualification{Route: artifact.Route{Kind: r.Kind(), Depth: r.Depth()}}
	case flow.Worktree, flow.Quorum:
		return artifact.Receipt{}
	case flow.Draft:
		return artifact.Contribution{Draft: s.content(r, task.Topic)}
	case flow.Tally:
		return artifact.Tally{}
	case flow.Compose:
		if r.Depth() == ticket.Quick {
			return artifact.Paper{Origin: artifact.AsFiled, Content: s.content(r, task.Topic)}
		}
		return artifact.Paper{Origin: artifact.Drafted, Content: s.content(r, task.Topic), Covered: task.Topic == artifact.OfInterview}
	case flow.Audit:
		return artifact.Audit{}
	case flow.Expand:
		return artifact.Expansion{Beads: []artifact.Targets{{ID: 1, Files: []string{"total.txt"}}}}
	case flow.Review:
		return artifact.Review{Summary: s.words(40)}
	case flow.Readiness:
		return artifact.Readiness{Report: report, BaseCommit: commit}
	case flow.SetupPlan:
		return artifact.SetupPlan{SetupDraft: artifact.SetupDraft{Commands: ticket.Commands{Checks: []ticket.Check{check}}}}
	case flow.Prepare:
		return artifact.Preparation{}
	case flow.Implement:
		return artifact.Landing{Submission: artifact.Submission{Summary: s.words(40)}, Parent: commit, Commit: commit, Results: checks}
	case flow.Proof:
		return artifact.Proof{Criteria: []artifact.Verdict{artifact.Judge(r.Provable()[0], nil)}}
	case flow.Test:
		return artifact.TestReport{Checks: checks}
	case flow.Approve, flow.Result, flow.Verdict:
		return artifact.Approval{By: ticket.App}
	case flow.FinalCommit:
		return artifact.FinalCommit{Report: report, Commit: commit, Wording: ticket.Wording{Message: r.Title, Title: r.Title, Body: s.words(80)}}
	case flow.Propose:
		return artifact.Proposal{Commit: commit}
	case flow.Confirm:
		return artifact.Delivery{Merged: true, Commit: commit}
	}
	return report
}

func (s *seeder) content(r flow.Record, topic artifact.Topic) artifact.Content {
	switch topic {
	case artifact.OfInterview:
		question := artifact.Question{ID: "Q1", Text: s.words(12), Why: s.words(12), Form: artifact.SingleChoice, Options: []string{"Yes", "No"}}
		answered := artifact.Exchange{Question: question, Standing: artifact.Answered, Answer: []string{"Yes"}}
		return artifact.Content{Interview: &artifact.Interview{Questions: []artifact.Exchange{answered}}}
	case artifact.OfSpec:
		story := artifact.Story{Title: s.words(6), Criteria: []artifact.Criterion{{ID: "AC1", Text: s.words(12)}}}
		return artifact.Content{Spec: &artifact.Spec{Problem: s.words(60), Stories: []artifact.Story{story}, Direction: s.words(60)}}
	}
	return artifact.Content{Blueprint: &artifact.Blueprint{Beads: []ticket.Bead{{ID: 1, Title: r.Title}}}}
}
