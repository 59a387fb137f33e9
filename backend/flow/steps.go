// Package flow holds the workflow as a table of steps, and the pure functions that say what a ticket needs next.
package flow

import (
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// The steps' stable names. Each step makes the artifact of its own name.
const (
	Readiness   = "readiness"
	Worktree    = "worktree"
	Qualify     = "qualify"
	Preflight   = "preflight"
	SetupDraft  = "setup_draft"
	SetupPlan   = "setup_plan"
	Prepare     = "prepare"
	Implement   = "implement"
	TestPlan    = "test_plan"
	Restack     = "restack"
	Tidy        = "tidy"
	Test        = "test"
	Proof       = "proof"
	Result      = "result"
	Review      = "review"
	Verdict     = "verdict"
	PrepareQA   = "prepare_manual_qa"
	ManualQA    = "manual_qa"
	FinalCommit = "final_commit"
	Propose     = "propose"
	Confirm     = "confirm"
	CleanUp     = "clean_up"
)

// The user's own artifacts, which no step makes: what is entered in Manual QA, and line comments.
const (
	QARound  = "manual_qa.round"
	Comments = "comments"
)

// App is the step, outside the table, that runs the project's app for the user.
const App = "app"

// UsesFiles reports whether a step after the result runs commands in the ticket's worktree, or changes it.
func UsesFiles(step string) bool {
	return !slices.Contains([]string{Result, Review, Verdict, PrepareQA, ManualQA, Propose, Confirm}, step)
}

// SetupTopic is the topic of the stops, and of the user's comments, that are about a project's setup plan.
const SetupTopic = "setup"

// The steps that work on a planning document. Name joins one to its topic.
const (
	Draft   = "draft"
	Quorum  = "quorum"
	Vote    = "vote"
	Tally   = "tally"
	Compose = "compose"
	Ask     = "ask"
	Adapt   = "adapt"
	Audit   = "audit"
	Revise  = "revise"
	Expand  = "expand"
	Approve = "approve"
)

// Name names a step of a topic. The one that composes the document has the topic's own name.
func Name(topic artifact.Topic, step string) string {
	if step == Compose {
		return string(topic)
	}
	return string(topic) + "." + step
}

// SeatName names one member's draft or vote.
func SeatName(topic artifact.Topic, step string, seat int) string {
	return fmt.Sprintf("%s:%d", Name(topic, step), seat+1)
}

// row is one line of the table, read like a rule of a makefile. Rows that it names but that are out do not count.
type row struct {
	step  string
	topic artifact.Topic
	phase ticket.Phase
	// when says whether the row is in; without it, it always is.
	when func(*layout) bool
	// needs are key inputs: when one changes, the step is done again.
	needs []string
	// after are context: they come first, and never make the step stale.
	after []string
	// also is a further key input.
	also func(*layout) any
	// judges rows hold the work against its criteria, so every revision of those is a key input too.
	judges bool
	// each repeats the row for every bead or council member.
	each func(*layout, Task) []Task
	// pending rows are in only while there is something to do, so they are never done.
	pending bool
	// light steps run no agent and no build, so they take no slot of the budget.
	light bool
	// agent steps spend tokens, so a ceiling stops them.
	agent bool
}

func (r row) name() string {
	if r.topic == "" {
		return r.step
	}
	return Name(r.topic, r.step)
}

const (
	interview = artifact.OfInterview
	spec      = artifact.OfSpec
	diagnosis = artifact.OfDiagnosis
	blueprint = artifact.OfBlueprint
)

// table lists the rows so that each follows those that it waits for. A ticket's phases are shown in their own order.
func table(l *layout) []row {
	approved := func(topic artifact.Topic) string { return Name(topic, Approve) }
	workspace := func(after string) []row {
		return []row{
			// The plan is drafted alongside the spec, and asked about only once that is settled.
			{step: SetupDraft, phase: ticket.PhaseSetupPlan, after: []string{Readiness, Worktree}, also: setupRequest},
			{step: SetupPlan, phase: ticket.PhaseSetupPlan, after: []string{SetupDraft, after}, also: retries},
			{step: Prepare, phase: ticket.PhasePrepare, needs: []string{SetupPlan}, also: restarts},
		}
	}
	if !l.Ticket.Kind.Builds() {
		return operations(l.Ticket.Kind)
	}
	bug := l.Kind() == ticket.Bug
	return slices.Concat(
		// A model that plans needs the code to read, so the base is pinned first.
		in(l.plans(),
			row{step: Readiness, phase: ticket.PhaseReadiness, also: repins},
			row{step: Worktree, phase: ticket.PhaseQualify, after: []string{Readiness}, also: restarts}),
		[]row{{step: Qualify, phase: ticket.PhaseQualify, after: []string{Worktree}, also: requalified, agent: !QualifiesItself(l.Ticket)}},
		// The user's answers outlast a requalification, which reads them.
		in(l.Interviews(), l.document(interview, ticket.PhaseInterview, row{after: []string{Qualify}})...),
		// The spec is drafted while coverage reads the same answers, and drafted again if they change.
		in(l.Specifies(), l.document(spec, ticket.PhaseSpec, row{
			needs: []string{Qualify}, also: settledAnswers,
			after: []string{Name(interview, Compose), Name(interview, Ask), Name(interview, Revise)},
		})...),
		in(bug, workspace(Qualify)...),
		in(bug, l.document(diagnosis, ticket.PhaseDiagnose, row{needs: []string{Qualify}, after: []string{Prepare}})...),
		l.document(blueprint, ticket.PhaseBlueprint, row{needs: []string{Qualify, approved(spec), approved(diagnosis)}}),
		in(!l.plans(), row{step: Readiness, phase: ticket.PhaseReadiness, after: []string{approved(blueprint), Name(blueprint, Compose)}, also: repins}),
		[]row{{step: Preflight, phase: ticket.PhaseReadiness, after: []string{Readiness, l.lastOf(blueprint)}, also: restarts}},
		in(!bug, workspace(Preflight)...),
		[]row{
			{step: Implement, phase: ticket.PhaseImplement, after: []string{Prepare, Preflight}, each: beads},
			{step: TestPlan, phase: ticket.PhaseTest, when: drafts(blueprint), needs: []string{approved(blueprint)}, after: []string{Prepare, Preflight}, judges: true, agent: true},
			{step: Restack, phase: ticket.PhaseTest, when: restacked, after: []string{Implement}, also: restacks, light: true},
			{step: Test, phase: ticket.PhaseTest, needs: []string{Implement, SetupPlan}, after: []string{Prepare, TestPlan, Restack}, judges: true},
			{step: Proof, phase: ticket.PhaseTest, needs: []string{SetupPlan}, after: []string{Test}, also: provable},
			// The review need not wait for the proof, but a person should see it.
			{step: Result, phase: ticket.PhaseResult, needs: []string{Test}, after: in(l.StopsAt(ticket.GateResult), Proof), judges: true, light: true},
		},
		in(l.Reviews(),
			row{step: Review, phase: ticket.PhaseReview, after: []string{Result}, also: judged, judges: true, agent: true},
			row{step: Verdict, phase: ticket.PhaseReview, needs: []string{Review}, after: []string{Proof}, also: judged, judges: true, light: true}),
		in(l.Settings.ManualQA,
			row{step: PrepareQA, phase: ticket.PhasePrepareQA, after: []string{Result}, also: qaRound, judges: true, agent: true},
			row{step: ManualQA, phase: ticket.PhaseManualQA, needs: []string{PrepareQA}, after: []string{Verdict, Proof}, also: qaRound, judges: true, light: true}),
		[]row{
			{step: FinalCommit, phase: ticket.PhaseFinalCommit, needs: []string{Test, Proof, Verdict, ManualQA}, after: []string{Result}, also: wording, light: true},
			{step: Propose, phase: ticket.PhasePropose, needs: []string{FinalCommit}, also: target, light: true},
			{step: Tidy, phase: ticket.PhasePropose, needs: []string{FinalCommit}, light: true, when: hasSideDesks},
			{step: Confirm, phase: ticket.PhaseConfirm, needs: []string{Propose}, after: []string{Tidy}, light: true},
			{step: CleanUp, phase: ticket.PhaseCleanUp, after: []string{Confirm}, light: true},
		},
	)
}

func in[T any](included bool, items ...T) []T {
	if !included {
		return nil
	}
	return items
}

// cancelled is all that is left of the table once the user cancels.
func cancelled() []row { return []row{{step: CleanUp, phase: ticket.PhaseCleanUp, light: true}} }

// Each Retry reads the project's commands again, since mending them is the usual remedy.
func retries(l *layout) any { return []any{l.Retries, l.Repins, setupRequest(l)} }

func setupRequest(l *layout) any { return []any{l.Requests[SetupTopic], l.Repins} }

func restacked(l *layout) bool { return l.Restacks > 0 }

func restacks(l *layout) any { return l.Restacks }

func target(l *layout) any { return l.Base }

func repins(l *layout) any { return l.Repins }

func restarts(l *layout) any { return len(l.Requalified) + l.Repins }

func hasSideDesks(l *layout) bool { return l.HasSideDesks() || slices.Contains(l.Running, Tidy) }

func drafts(topic artifact.Topic) func(*layout) bool {
	return func(l *layout) bool { return l.Drafts(topic) }
}

func requalified(l *layout) any { return len(l.Requalified) }

func wording(l *layout) any { return l.Wording }

func judged(l *layout) any { return l.judgedOf(l.beads()) }

// provable is all that a proof depends on beside the commands. Testing the same tree again changes none of it.
func provable(l *layout) any {
	if tested := artifact.Get[artifact.TestReport](l.Artifacts, Test); tested != nil {
		return []any{tested.Tree, tested.Claims, l.BaseCommit(), l.Criteria()}
	}
	return nil
}

// qaRound calls for a new checklist after any fix, even one that changed nothing.
func qaRound(l *layout) any { return []any{judged(l), l.Rounds(ticket.QAFix)} }
