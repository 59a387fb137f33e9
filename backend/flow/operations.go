package flow

import (
	"slices"

	"ropewalk/backend/ticket"
)

// The steps of the kinds that build nothing.
const (
	OpenBranch = "open_branch"
	Gather     = "gather"
	PreDeploy  = "pre_deployment"
	Deploy     = "deploy"
	PostDeploy = "post_deployment"
	Verify     = "verify"
	SignOff    = "summary"
)

// operations is the table for a carrier, a deployment or a verification. Each runs in Build, and ends in Review.
func operations(kind ticket.Kind) []row {
	commands := func(phase ticket.Phase, after string) []row {
		return []row{
			{step: SetupDraft, phase: phase, after: []string{after}, also: setupRequest},
			{step: SetupPlan, phase: phase, after: []string{SetupDraft}, also: retries},
		}
	}
	ending := func(after string) []row {
		return []row{
			{step: SignOff, phase: ticket.PhaseSummary, after: []string{after}, light: true},
			{step: CleanUp, phase: ticket.PhaseCleanUp, after: []string{SignOff}, light: true},
		}
	}
	switch kind { //nolint:exhaustive // The other kinds have the table of work.
	case ticket.Carrier:
		return slices.Concat([]row{
			{step: Readiness, phase: ticket.PhaseGather},
			{step: OpenBranch, phase: ticket.PhaseGather, after: []string{Readiness}, light: true},
			{step: Gather, phase: ticket.PhaseGather, after: []string{OpenBranch}, also: func(l *layout) any { return l.Family }, light: true},
		}, commands(ticket.PhaseTest, Gather), []row{
			{step: Test, phase: ticket.PhaseTest, needs: []string{Gather, SetupPlan}},
			{step: FinalCommit, phase: ticket.PhaseFinalCommit, needs: []string{Gather, Test}, also: wording, light: true},
			{step: Propose, phase: ticket.PhasePropose, needs: []string{FinalCommit}, also: target, light: true},
			{step: Confirm, phase: ticket.PhaseConfirm, needs: []string{Propose}, light: true},
			{step: CleanUp, phase: ticket.PhaseCleanUp, after: []string{Confirm}, light: true},
		})
	case ticket.Deployment:
		return slices.Concat([]row{{step: Readiness, phase: ticket.PhasePreDeployment}}, commands(ticket.PhasePreDeployment, Readiness), []row{
			// What has been deployed is a fact, so nothing before it is a key input.
			{step: PreDeploy, phase: ticket.PhasePreDeployment, after: []string{SetupPlan}},
			{step: Deploy, phase: ticket.PhaseDeploy, after: []string{PreDeploy}},
			{step: PostDeploy, phase: ticket.PhasePostDeployment, after: []string{Deploy}},
		}, ending(PostDeploy))
	}
	return append([]row{
		{step: Readiness, phase: ticket.PhaseVerify},
		{step: Verify, phase: ticket.PhaseVerify, after: []string{Readiness}, agent: true},
	}, ending(Verify)...)
}
