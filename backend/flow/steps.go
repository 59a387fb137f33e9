// Package flow holds the workflow as a table of steps, and the pure functions that say what a ticket needs next.
package flow

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// The steps' stable names. Each step makes the artifact of its own name.
const (
	Qualify     = "qualify"
	Blueprint   = "blueprint"
	Readiness   = "readiness"
	SetupPlan   = "setup_plan"
	Prepare     = "prepare"
	Implement   = "implement"
	Test        = "test"
	Result      = "result"
	FinalCommit = "final_commit"
	Propose     = "propose"
	Confirm     = "confirm"
	CleanUp     = "clean_up"
)

// BeadStep names the step that implements a bead.
func BeadStep(id int) string { return fmt.Sprintf("%s:%d", Implement, id) }

// row is one line of the table, read like a rule of a makefile.
type row struct {
	name  string
	phase ticket.Phase
	// needs are key inputs: when one changes, the step is done again.
	needs []string
	// after are context: they come first, and never make the step stale.
	after []string
	// also is a key input taken from the ticket.
	also func(*ticket.Ticket) any
	// perBead repeats the row for each bead.
	perBead bool
	// light steps run no agent and no build, so they take no slot of the budget.
	light bool
}

var table = []row{
	{name: Qualify, phase: ticket.PhaseQualify},
	{name: Blueprint, phase: ticket.PhaseBlueprint, needs: []string{Qualify}},
	{name: Readiness, phase: ticket.PhaseReadiness, after: []string{Blueprint}},
	{name: SetupPlan, phase: ticket.PhaseSetupPlan, after: []string{Readiness}, also: retries},
	{name: Prepare, phase: ticket.PhasePrepare, needs: []string{SetupPlan}},
	{name: Implement, phase: ticket.PhaseImplement, after: []string{Prepare}, perBead: true},
	{name: Test, phase: ticket.PhaseTest, needs: []string{Implement, SetupPlan}, after: []string{Prepare}},
	{name: Result, phase: ticket.PhaseResult, needs: []string{Test}, light: true},
	{name: FinalCommit, phase: ticket.PhaseFinalCommit, needs: []string{Test}, after: []string{Result}, also: wording, light: true},
	{name: Propose, phase: ticket.PhasePropose, needs: []string{FinalCommit}, light: true},
	{name: Confirm, phase: ticket.PhaseConfirm, needs: []string{Propose}, light: true},
	{name: CleanUp, phase: ticket.PhaseCleanUp, after: []string{Confirm}, light: true},
}

// cancelled is all that is left of the table once the user cancels.
var cancelled = []row{{name: CleanUp, phase: ticket.PhaseCleanUp, light: true}}

// Each Retry reads the project's commands again, since mending them is the usual remedy.
func retries(t *ticket.Ticket) any { return t.Retries }

func wording(t *ticket.Ticket) any { return t.Wording }
