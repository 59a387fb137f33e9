package board

import (
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Controls lists what the user can do to the ticket now. The engine allows nothing else.
func Controls(t *ticket.Ticket, playing bool) []Control {
	if t.IsFinal() {
		return finalControls(t)
	}
	var controls []Control
	switch chip := ChipOf(t, playing); {
	case chip.NeedsYou():
		controls = stopControls(t)
	case t.AwaitsTurn():
		controls = []Control{leaveLine}
	case t.IsDraft():
		controls = []Control{startControl(t)}
	case t.Hold == ticket.TakenOver:
		controls = []Control{{Action: HandBack, Label: "Hand back", Hint: "Keep your edits and carry on.", Place: OnCard}}
	case chip == Stopped:
		controls = append([]Control{{
			Action: Requeue, Label: "Re-queue", Place: OnCard,
			Hint: "Continue from the files in its worktree. This costs no attempt.",
		}}, takeOver(t, OnCard)...)
		if t.Imported {
			controls[0].Hint = "It was imported without its worktree. Build it again from its plan, once you have approved that."
		} else if t.Lane == ticket.Auto {
			controls = append(controls, play)
		}
	case chip == Armed:
		controls = []Control{play}
	case chip == Held || chip == Idle:
		controls = append([]Control{{Action: Resume, Label: "Resume", Hint: "Carry on from here.", Place: OnCard}}, takeOver(t, InMenu)...)
	case t.Hold == ticket.Pausing:
		controls = []Control{{Action: Resume, Label: "Resume", Hint: "Do not pause after this phase.", Place: OnHover}, hardStop}
	default:
		if chip == Waiting && !blocked(t) {
			controls = []Control{{Action: Continue, Label: "Try now", Hint: "Stop waiting and try again.", Place: AtStop}}
		}
		controls = append(controls, Control{
			Action: Pause, Label: "Pause after this phase", Place: OnHover,
			Hint: "Let this phase finish, then hold.",
		}, hardStop)
	}
	if len(t.Conversing()) > 0 {
		controls = append(controls, Control{Action: Steer, Label: "Steer", Hint: "Send the running agent a message. It hears it at its next turn.", Place: AtFoot, Input: TextInput})
	}
	if flow.Revisable(t) {
		controls = append(controls, Control{
			Action: Revise, Label: "Revise spec", Place: InMenu, Input: CriteriaInput,
			Hint: "Change, add or remove criteria. Only the beads that they touch are redone, added or reverted.",
		})
	}
	return append(controls, cancelControl(t), deleteControl(t))
}

var (
	play     = Control{Action: Play, Label: "Play", Hint: "Release this Auto ticket to run on its own.", Place: OnCard}
	hardStop = Control{Action: Stop, Label: "Hard-stop now", Hint: "Stop at once. The worktree and branch are kept.", Place: OnHover}
)

func startControl(t *ticket.Ticket) Control {
	if t.Lane == ticket.Auto {
		return Control{Action: Play, Label: "Play", Hint: "Start this Auto draft. It runs on its own up to the pull request.", Place: OnCard}
	}
	hint := "Start this ticket now, and open its interview for you"
	switch record := (flow.Record{Ticket: t}); {
	case !t.Kind.Builds():
		hint = "Start this " + string(t.Kind) + " now"
	case t.Kind == ticket.Bug:
		hint = "Start this ticket now, with a diagnosis of the bug"
	case t.Depth == ticket.Quick:
		hint = "Start this ticket now. At Quick depth it has no interview or spec"
	case !record.Interviews():
		hint = "Start this ticket now, from the spec that it carries"
	case t.Kind == ticket.KindAuto || t.Depth == ticket.DepthAuto:
		hint += " if it needs one"
	}
	if t.Lane == ticket.Manual {
		hint += ". On the Manual lane it stops at every gate"
	}
	if !t.Kind.Builds() {
		return Control{Action: Start, Label: "Start", Hint: hint + ".", Place: OnCard}
	}
	return Control{Action: Start, Label: "Run spec", Hint: hint + ".", Place: OnCard}
}

func takeOver(t *ticket.Ticket, place Place) []Control {
	control := Control{
		Action: TakeOver, Label: "Take over", Place: place,
		Hint: "Open the worktree in your editor or terminal, and move the ticket to the Manual lane.",
	}
	if t.Worktree == "" {
		control.Disabled = "This ticket has no worktree yet."
	} else if t.Phase.Order() < ticket.PhasePrepare.Order() {
		control.Disabled = "This ticket is still being planned, so it has no files of its own yet."
	}
	if t.Ending != "" || !t.Kind.Builds() {
		return nil
	}
	return []Control{control}
}

func cancelControl(t *ticket.Ticket) Control {
	control := Control{
		Action: Cancel, Label: "Cancel", Hint: "End this ticket for good.", Place: InMenu,
		Confirm: "Cancel " + t.Key + "? It moves to Done and cannot be started again.",
	}
	if t.Worktree != "" {
		control.Confirm += " Its agent is stopped and its worktree removed; its branch and a snapshot of its files stay."
	}
	if t.Summary.PullRequest != 0 {
		control.Confirm += " Its pull request stays open on GitHub."
	}
	if t.Summary.Merged {
		control.Disabled = "This ticket is already merged."
	}
	return control
}

func deleteControl(t *ticket.Ticket) Control {
	confirm := "Delete " + t.Key + ", with its logs and artifacts? Any unmerged branch and a snapshot of its files stay in the repository."
	if t.StartedAt.IsZero() {
		confirm = "Delete " + t.Key + "? Its text, and any spec and images staged with it, go too."
	}
	return Control{Action: Delete, Label: "Delete", Hint: "Remove this ticket from the board.", Place: InMenu, Confirm: confirm}
}

func finalControls(t *ticket.Ticket) []Control {
	archive := Control{Action: Archive, Label: "Archive", Hint: "Hide this card.", Place: InMenu}
	if t.Archived {
		archive = Control{Action: Unarchive, Label: "Unarchive", Hint: "Show this card in Done again.", Place: InMenu}
	}
	return []Control{{Action: FollowUp, Label: "Follow up", Hint: "File a new draft linked to this ticket.", Place: InMenu}, archive, deleteControl(t)}
}
