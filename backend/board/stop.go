package board

import (
	"cmp"
	"slices"

	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

var approveLabels = map[ticket.Gate]string{
	ticket.GateTrust:     "Trust these commands",
	ticket.GateDeploy:    "Deploy",
	ticket.GateCutShort:  "It ran: check its health",
	ticket.GateRed:       "Accept for this project",
	ticket.GateSandbox:   "Run Supervised",
	ticket.GateWorkflows: "Approve and push",
	ticket.GateSecrets:   "These are not secrets",
	ticket.GateBlocker:   "Go on without it",
}

var requestChanges = Control{
	Action: RequestChanges, Label: "Request changes", Place: AtStop, Input: TextInput,
	Hint: "Send the ticket back to its agent with your comment.",
}

var anotherSeat = Control{
	Action: Retry, Label: "Retry on another seat", Place: AtStop, Input: SeatInput,
	Hint: "Another agent or model takes the next attempt.",
}

var regenerateWith = Control{
	Action: Regenerate, Label: "Regenerate with commentary", Place: AtStop, Input: TextInput,
	Hint: "Have the setup plan drafted again, with your comment.",
}

// stopControls lists the answers to the stop that a ticket waits at.
func stopControls(t *ticket.Ticket) []Control {
	stop := StopOf(t)
	switch stop.Reason {
	case ticket.ForQuestion:
		if stop.Interviewing() {
			return []Control{
				{Action: Recommended, Label: "Use recommended answers", Hint: "Answer every open question as recommended.", Place: AtStop},
				{Action: SkipAll, Label: "Skip All", Hint: "Leave the open questions to the spec's author, and go straight to approval.", Place: AtStop},
			}
		}
		return []Control{{Action: Answer, Label: "Answer", Hint: "Your answer is the agent's next prompt.", Place: AtStop, Input: TextInput}}
	case ticket.ForTool:
		always := "Allow exactly this again without asking, for this ticket."
		if stop.AllEdits {
			always = "Allow every edit in this ticket's worktree."
		}
		return []Control{
			{Action: AllowOnce, Label: "Allow once", Hint: "Let this one call go ahead.", Place: AtStop},
			{Action: AllowAlways, Label: "Allow for this ticket", Hint: always, Place: AtStop},
			{Action: Deny, Label: "Deny", Hint: "The agent goes on without it.", Place: AtStop},
			hardStop,
		}
	case ticket.ForCeiling:
		return []Control{{Action: Raise, Label: "Raise the ceiling", Hint: "Allow as much again, and carry on.", Place: AtStop}}
	case ticket.ForFailure:
		return failureControls(t)
	case ticket.ForGate, ticket.ForTime:
	}
	if stop.Gate == ticket.GateConfirm {
		return finishingControls(t)
	}
	approve := Control{Action: Approve, Label: ApproveLabel(stop.Gate), Hint: "Approve exactly what is shown, and carry on.", Place: AtStop}
	if stop.Gate == ticket.GateSecrets {
		// It is not an approval, so that a script which approves every gate never pushes a secret.
		approve.Action = Overrule
		approve.Confirm = "Deliver these lines as they are? A real secret cannot be taken back once it is pushed."
		return append([]Control{requestChanges, approve}, takeOver(t, InMenu)...)
	}
	switch {
	case stop.Topic == flow.SetupTopic:
		return []Control{approve, regenerateWith}
	case stop.Gate == ticket.GateManualQA:
		combined := Control{Action: SubmitCombined, Label: "Submit with one fix bead", Hint: "End this round, with all failures in one bead.", Place: AtStop}
		if t.Summary.QAFailures < 2 {
			combined.Place = InMenu
		}
		return append([]Control{
			{Action: SubmitQA, Label: "Submit", Hint: "End this round. Each failure becomes a fix bead, and each improvement a draft.", Place: AtStop},
			combined,
			{Action: SkipQA, Label: "Skip Manual QA", Hint: "Keep what you entered, create nothing from it, and carry on.", Place: AtStop},
		}, takeOver(t, InMenu)...)
	case stop.Gate == ticket.GateSandbox:
		approve.Hint = "Agents ask before each edit and command."
		return []Control{
			approve,
			{Action: AllowEdits, Label: "Allow edits", Hint: "Agents edit their worktree and run the project's commands, and ask for all else.", Place: AtStop},
			{
				Action: Unconfined, Label: "Run unconfined", Hint: "Agents never ask.", Place: AtStop,
				Confirm: "Let this project's agents do anything that you can do on this machine, without asking?",
			},
		}
	case stop.Gate == ticket.GateCutShort:
		approve.Hint = "Go on to the health check, without running the command again."
		return []Control{approve, {Action: Retry, Label: "Deploy again", Hint: "Run the deploy command once more.", Place: AtStop}}
	case stop.Gate == ticket.GateRed:
		return []Control{
			{Action: FixRed, Label: "Have it fixed", Hint: "This ticket's agent mends it as part of its work.", Place: AtStop},
			{Action: AcceptRed, Label: ApproveLabel(ticket.GateRed), Hint: "Tickets pass in spite of these failures, and their proof lists them.", Place: AtStop},
		}
	case stop.Topic != "":
		return paperControls(t, approve)
	case stop.Gate == ticket.GateVerdict && len(stop.Items) > 0:
		return append([]Control{
			{Action: Retry, Label: "Fix the findings", Hint: "An agent mends what the review found, and it is reviewed again.", Place: AtStop},
			{Action: Overrule, Label: "Overrule", Hint: "Deliver it as it is, in spite of the review.", Place: AtStop},
			requestChanges,
		}, takeOver(t, InMenu)...)
	case stop.Gate == ticket.GateResult || stop.Gate == ticket.GateVerdict || stop.Gate == ticket.GateWorkflows:
		return slices.Concat([]Control{approve}, reviewSwitch(t), []Control{requestChanges}, takeOver(t, InMenu))
	}
	return []Control{approve}
}

// reviewSwitch lets the result gate turn the review of a bug or a chore on or off.
func reviewSwitch(t *ticket.Ticket) []Control {
	switch {
	case !t.Stop.At(ticket.GateResult) || t.Summary.Kind == ticket.Feature:
		return nil
	case flow.Reviewed(t.Summary.Kind, t.Summary.Depth, t.Settings.Review):
		return []Control{{Action: WithoutReview, Label: "Approve without review", Hint: "Go straight to the final commit.", Place: AtStop}}
	}
	return []Control{{Action: WithReview, Label: "Approve with review", Hint: "Have another run review it before the final commit.", Place: AtStop}}
}

// paperControls answer the gate of a planning document.
func paperControls(t *ticket.Ticket, approve Control) []Control {
	revise := requestChanges
	revise.Hint = "Have the next version written from your comment."
	controls := []Control{approve}
	if t.Stop.Gate == ticket.GateUnproven {
		controls = []Control{{Action: Unproven, Label: "Continue unproven", Hint: "Have it fixed without a regression test. The pull request will say so.", Place: AtStop}}
	}
	if t.Stop.Gaps {
		controls = []Control{{Action: FixGaps, Label: "Fix gaps with AI", Hint: "One more revision, and a fresh audit.", Place: AtStop}, approve}
	}
	if t.Stop.Gate == ticket.GateSpec {
		controls = append(controls,
			Control{Action: RunAuto, Label: "Run Auto", Hint: "Approve, and let it run on by itself now.", Place: AtStop},
			Control{Action: AddToLoop, Label: "Add to Loop", Hint: "Approve, and let it run on while the Loop plays.", Place: AtStop})
	}
	return append(controls, revise)
}

func finishingControls(t *ticket.Ticket) []Control {
	if t.Kind.Operational() {
		return []Control{{Action: Approve, Label: "Confirm & Finish", Hint: "Move it to Done.", Place: AtStop}}
	}
	merge := Control{Action: Merge, Label: "Merge & Finish", Hint: "Merge this commit into your local " + t.Base + ".", Place: AtStop}
	finish := Control{Action: Finish, Label: "Finish Without Merge", Hint: "Move it to Done, and keep its branch.", Place: AtStop}
	var ready []Control
	if t.Summary.PullRequest != 0 {
		merge.Label, merge.Hint = "Merge PR & Finish", "Mark the pull request ready, and merge exactly this commit into "+t.Base+"."
		finish.Hint = "Move it to Done, and leave the pull request open."
		if !t.Summary.MarkedReady {
			ready = []Control{{Action: MarkReady, Label: "Mark ready", Hint: "Take the pull request out of draft, and nothing more.", Place: AtStop}}
		}
	}
	if under := t.MergesAfter(); under != "" {
		merge.Disabled = "This stands on " + under + ". Merge that first, and this one moves to its base."
	}
	rework := requestChanges
	if t.Kind == ticket.Carrier {
		rework = Control{Action: Retry, Label: "Look again", Hint: "Read its branch afresh, and run the checks on it.", Place: AtStop}
	}
	return slices.Concat(repairControl(t), []Control{merge, finish}, ready, []Control{rework}, takeOver(t, InMenu))
}

func failureControls(t *ticket.Ticket) []Control {
	var controls []Control
	if t.Stop.Step == flow.SetupDraft && t.Stop.Error.Code == "no_result" {
		return []Control{{Action: Regenerate, Label: "Regenerate", Hint: "Have the setup plan drafted again.", Place: AtStop}, regenerateWith}
	}
	if t.Stop.Resumable {
		controls = []Control{{Action: Continue, Label: "Continue", Hint: "Carry on from the same files and conversation. This costs no attempt.", Place: AtStop}}
	}
	controls = append(controls, Control{Action: Retry, Label: "Retry", Hint: "Do the failed step again, with the project's current commands.", Place: AtStop})
	switch {
	case t.Stop.Steerable:
		controls = append(controls,
			Control{Action: Retry, Label: "Retry with extra note", Hint: "The next attempt reads your note.", Place: AtStop, Input: TextInput},
			anotherSeat)
	case t.Phase == ticket.PhaseReadiness:
		// The seat is frozen, so mending the settings alone cannot replace an agent that is missing.
		controls = append(controls, anotherSeat)
	case t.Summary.Beads > 0 && t.Summary.BeadsDone == t.Summary.Beads && t.Ending == "":
		controls = append(controls, requestChanges)
	}
	if t.Phase == ticket.PhasePropose {
		controls = append(controls, Control{Action: Finish, Label: "Finish Without Merge", Hint: "Move it to Done, and keep its local branch.", Place: AtStop})
	}
	if t.Worktree != "" {
		controls = append(controls, takeOver(t, AtStop)...)
	}
	return controls
}

// ApproveLabel is the button that passes a gate.
func ApproveLabel(gate ticket.Gate) string { return cmp.Or(approveLabels[gate], "Approve") }
