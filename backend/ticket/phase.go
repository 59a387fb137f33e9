package ticket

import "slices"

// Column is a column of the board.
type Column string

// The columns, left to right.
const (
	Backlog  Column = "backlog"
	Spec     Column = "spec"
	Strategy Column = "strategy"
	Build    Column = "build"
	Review   Column = "review"
	Done     Column = "done"
)

// Values lists the columns, left to right.
func (Column) Values() []Column { return []Column{Backlog, Spec, Strategy, Build, Review, Done} }

// Title is the column's heading.
func (c Column) Title() string { return Capital(string(c)) }

// Phase is where a ticket is.
type Phase string

// The phases, in order.
const (
	PhaseDraft          Phase = "draft"
	PhaseQualify        Phase = "qualify"
	PhaseInterview      Phase = "interview"
	PhaseSpec           Phase = "spec"
	PhaseDiagnose       Phase = "diagnose"
	PhaseBlueprint      Phase = "blueprint"
	PhaseReadiness      Phase = "readiness"
	PhaseSetupPlan      Phase = "setup_plan"
	PhasePrepare        Phase = "prepare"
	PhaseImplement      Phase = "implement"
	PhaseGather         Phase = "gather"
	PhasePreDeployment  Phase = "pre_deployment"
	PhaseDeploy         Phase = "deploy"
	PhasePostDeployment Phase = "post_deployment"
	PhaseVerify         Phase = "verify"
	PhaseSummary        Phase = "summary"
	PhaseTest           Phase = "test"
	PhaseResult         Phase = "result"
	PhaseReview         Phase = "review"
	PhasePrepareQA      Phase = "prepare_manual_qa"
	PhaseManualQA       Phase = "manual_qa"
	PhaseFinalCommit    Phase = "final_commit"
	PhasePropose        Phase = "create_pull_request"
	PhaseConfirm        Phase = "review_pull_request"
	PhaseCleanUp        Phase = "clean_up"
	PhaseDone           Phase = "done"
	PhaseCancelled      Phase = "cancelled"
)

type phaseRow struct {
	phase  Phase
	column Column
	title  string
}

var phases = []phaseRow{
	{PhaseDraft, Backlog, "Draft"},
	{PhaseQualify, Spec, "Qualify"},
	{PhaseInterview, Spec, "Interview"},
	{PhaseSpec, Spec, "Spec"},
	{PhaseDiagnose, Spec, "Diagnose"},
	{PhaseBlueprint, Strategy, "Blueprint"},
	{PhaseReadiness, Strategy, "Readiness"},
	{PhaseSetupPlan, Strategy, "Setup plan"},
	{PhasePrepare, Build, "Prepare"},
	{PhaseImplement, Build, "Implement"},
	{PhaseGather, Build, "Children"},
	{PhasePreDeployment, Build, "Pre-deployment"},
	{PhaseDeploy, Build, "Deploy"},
	{PhasePostDeployment, Build, "Post-deployment"},
	{PhaseVerify, Build, "Verify"},
	{PhaseTest, Build, "Test"},
	{PhaseResult, Build, "Result"},
	{PhaseReview, Review, "Review"},
	{PhasePrepareQA, Review, "Prepare Manual QA"},
	{PhaseManualQA, Review, "Manual QA"},
	{PhaseFinalCommit, Review, "Final commit"},
	{PhasePropose, Review, "Pull request"},
	{PhaseConfirm, Review, "Confirm"},
	{PhaseSummary, Review, "Summary"},
	{PhaseCleanUp, Review, "Clean up"},
	{PhaseDone, Done, "Done"},
	{PhaseCancelled, Done, "Cancelled"},
}

// Values lists the phases in order.
func (Phase) Values() []Phase {
	all := make([]Phase, len(phases))
	for i, row := range phases {
		all[i] = row.phase
	}
	return all
}

// Order is the phase's place among all.
func (p Phase) Order() int {
	return max(0, slices.IndexFunc(phases, func(row phaseRow) bool { return row.phase == p }))
}

// Column is where the phase's cards stand.
func (p Phase) Column() Column { return phases[p.Order()].column }

// Title is the phase's name for people.
func (p Phase) Title() string { return phases[p.Order()].title }
