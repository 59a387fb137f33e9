// Package step does what each step of the workflow does. A step returns an outcome; only the engine saves it.
package step

import (
	"context"
	"errors"
	"slices"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/flow"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// Job is one go at one step.
type Job struct {
	// Place holds the job's own copy of the ticket.
	Place
	Artifacts artifact.Set
	Task      flow.Task
	Runner    *run.Runner
	Engine    Engine
	Board     Board

	config config.Resolved
	held   []func()
}

// Engine is what a running step may ask of the engine. Once the job is superseded, nothing is saved.
type Engine interface {
	// Save changes the stored ticket now, for what must survive a crash in mid-step.
	Save(func(*ticket.Ticket)) error
	// Started saves likewise, and marks the job's run as running, now that its agent has a conversation.
	Started(func(*ticket.Ticket)) error
	// Keep saves its agent's accepted result, which stands until the job ends by itself. Nil withdraws it.
	Keep(result []byte) error
	// OpenRun starts the job's logged run, or returns the log of the one that it has.
	OpenRun(run ticket.Run) (*runlog.Writer, error)
	// Spend records usage, and ends the job when that reaches a ceiling.
	Spend(ticket.Usage)
	// SetClock says how to ask when its agent times out. Nil takes that back.
	SetClock(deadline func() time.Time)
	// MayPrompt is false once the ticket is held.
	MayPrompt() bool
	// Steered reports whether a message from the user waits for the step's agent. If none does, conclude refuses later ones.
	Steered(conclude bool) bool
	// Hear takes the messages that wait.
	Hear() ([]ticket.Note, error)
	// Approve asks the user about a tool call, and waits for their answer.
	Approve(context.Context, ticket.ToolUse) bool
	// Fresh reads the ticket and its project as they are stored now.
	Fresh() (flow.Record, ticket.Project, error)
}

// Outcome is how a job ended. With neither a document nor a stop, the workflow is consulted again.
type Outcome struct {
	Document artifact.Document
	// Unfinished is the report of a step that is not done. It can be read, and nothing goes on from it.
	Unfinished artifact.Document
	// Revision is the next version of the task's planning document.
	Revision *artifact.Paper
	Stop     *ticket.Stop
	// Plan is the next version of the project's setup plan.
	Plan *ticket.PlanVersion
	// Founds says that the ticket would give the project its first checks, which one ticket does at a time.
	Founds bool
	// Stamps are the tickets that a deployment has released.
	Stamps []artifact.Named
	// Expired marks a run whose agent did not start within its lease.
	Expired bool
	// Drafts are filed in the Manual lane.
	Drafts []ticket.Draft
	// Apply changes the ticket in the same transaction.
	Apply func(flow.Record) error
	// Note goes on the timeline, and Failed marks the job's run.
	Note   string
	Failed bool
}

// Perform runs the job's step.
func Perform(ctx context.Context, j *Job) Outcome {
	var outcome Outcome
	var err error
	j.config, err = j.Resolve()
	if err != nil && j.Task.Phase.Order() > ticket.PhaseSetupPlan.Order() && !slices.Contains([]string{flow.SetupDraft, flow.SetupPlan, flow.PreDeploy}, j.Task.Step) {
		// The ticket has frozen its settings and commands, so a half-edited .ropewalk.yaml in the checkout is no reason to fail.
		j.config, err = config.Resolve(config.Layers{Data: j.Data, Project: j.Project.Overrides})
	}
	if err == nil {
		err = j.Repo().Missing()
	}
	// Neither fault may keep a ticket from ending.
	if err == nil || j.Task.Step == flow.CleanUp || j.Ticket.Ending == ticket.EndOpen {
		j.Hidden, j.Granted = j.catalog().CredentialPaths(), j.commands()
		outcome, err = j.performer()(ctx)
	}
	if short, ok := errors.AsType[*cutShort](err); ok {
		return short.Outcome
	} else if err != nil {
		stop := ticket.Failure(err)
		stop.Steerable = j.Task.Agent || stop.Error.Code == agent.CodeNoAgent || stop.Error.Code == codeNoQuorum
		return Outcome{Stop: stop, Failed: true}
	}
	return outcome
}

func (j *Job) performer() func(context.Context) (Outcome, error) {
	switch carrier := j.Ticket.Kind == ticket.Carrier; {
	case carrier && j.Task.Step == flow.Test:
		return j.testCarrier
	case carrier && j.Task.Step == flow.FinalCommit:
		return j.presentCarrier
	}
	return map[string]func(context.Context) (Outcome, error){
		flow.Readiness: j.readiness, flow.Worktree: j.worktree, flow.Qualify: j.qualify,
		flow.Draft: j.draft, flow.Quorum: j.quorum, flow.Vote: j.vote, flow.Tally: j.tally, flow.Compose: j.compose,
		flow.Ask: j.ask, flow.Adapt: j.adapt, flow.Audit: j.audit, flow.Revise: j.revise, flow.Expand: j.expand, flow.Approve: j.approve,
		flow.SetupPlan: j.setupPlan, flow.Prepare: j.prepare, flow.Implement: j.implement, flow.Test: j.test, flow.Result: j.result,
		flow.Preflight: j.preflight, flow.SetupDraft: j.draftSetup, flow.TestPlan: j.planTests, flow.Tidy: j.tidy,
		flow.Restack: j.restack, flow.OpenBranch: j.openBranch, flow.Gather: j.gather, flow.Verify: j.verifyLinked,
		flow.PreDeploy: j.preDeploy, flow.Deploy: j.deploy, flow.PostDeploy: j.postDeploy, flow.SignOff: j.signOff,
		flow.Review: j.review, flow.Verdict: j.verdict, flow.Proof: j.prove, flow.PrepareQA: j.prepareQA, flow.ManualQA: j.manualQA, flow.App: j.runApp,
		flow.FinalCommit: j.finalCommit, flow.Propose: j.propose, flow.Confirm: j.confirm, flow.CleanUp: j.cleanUp,
	}[j.Task.Step]
}

func (j *Job) record() flow.Record { return flow.Record{Ticket: j.Ticket, Artifacts: j.Artifacts} }

func (j *Job) state() *ticket.StepState { return j.Ticket.State(j.Task.Name) }

// save changes the stored ticket and the job's copy alike.
func (j *Job) save(change func(*ticket.Ticket)) error {
	change(j.Ticket)
	return j.Engine.Save(change)
}

func (j *Job) saveState(change func(*ticket.StepState)) error {
	return j.save(func(t *ticket.Ticket) { change(t.State(j.Task.Name)) })
}

func made(document artifact.Document) (Outcome, error) { return Outcome{Document: document}, nil }

func gate(name ticket.Gate, subject, title, text string, items ...string) (Outcome, error) {
	return Outcome{Stop: &ticket.Stop{Reason: ticket.ForGate, Gate: name, Subject: subject, Title: title, Text: text, Items: items}}, nil
}
