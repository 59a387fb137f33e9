package ticket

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
	PhaseDraft       Phase = "draft"
	PhaseQualify     Phase = "qualify"
	PhaseBlueprint   Phase = "blueprint"
	PhaseReadiness   Phase = "readiness"
	PhaseSetupPlan   Phase = "setup_plan"
	PhasePrepare     Phase = "prepare"
	PhaseImplement   Phase = "implement"
	PhaseTest        Phase = "test"
	PhaseResult      Phase = "result"
	PhaseFinalCommit Phase = "final_commit"
	PhasePropose     Phase = "create_pull_request"
	PhaseConfirm     Phase = "review_pull_request"
	PhaseCleanUp     Phase = "clean_up"
	PhaseDone        Phase = "done"
	PhaseCancelled   Phase = "cancelled"
)

type phaseRow struct {
	phase  Phase
	column Column
	title  string
}

var phases = []phaseRow{
	{PhaseDraft, Backlog, "Draft"},
	{PhaseQualify, Spec, "Qualify"},
	{PhaseBlueprint, Strategy, "Blueprint"},
	{PhaseReadiness, Strategy, "Readiness"},
	{PhaseSetupPlan, Strategy, "Setup plan"},
	{PhasePrepare, Build, "Prepare"},
	{PhaseImplement, Build, "Implement"},
	{PhaseTest, Build, "Test"},
	{PhaseResult, Build, "Result"},
	{PhaseFinalCommit, Review, "Final commit"},
	{PhasePropose, Review, "Pull request"},
	{PhaseConfirm, Review, "Confirm"},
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

func (p Phase) row() phaseRow {
	for _, row := range phases {
		if row.phase == p {
			return row
		}
	}
	return phases[0]
}

// Column is where the phase's cards stand.
func (p Phase) Column() Column { return p.row().column }

// Title is the phase's name for people.
func (p Phase) Title() string { return p.row().title }
