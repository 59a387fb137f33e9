package board

import (
	"fmt"
	"strings"

	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// caption says in a few words what a card is doing, or why it waits.
func caption(t *ticket.Ticket, chip Chip, scene Scene) string {
	phase := t.Phase.Title()
	switch {
	case t.IsFinal():
		return Outcome(t)
	case chip.NeedsYou():
		return StopOf(t).Title
	case t.IsDraft():
		return holds(t)
	case t.Hold == ticket.TakenOver:
		return "Taken over by you"
	case chip == Stopped && t.Imported:
		return "Imported, without its worktree"
	case chip == Stopped && t.Worktree != "":
		return phase + ", worktree kept"
	case chip == Waiting && blocked(t):
		return waitsFor(t)
	case chip == Waiting:
		return t.Stop.Title
	case chip == Held && t.Hold == ticket.Enrolled:
		return phase + " next, Loop paused"
	case !chip.Moving():
		return phase + " next"
	case len(t.Running) == 0 && !scene.Hosted:
		return "Queued for `rope run`, or Resume All in the app"
	case len(t.Running) == 0 && (t.Ready.Light || scene.SlotFree):
		return phase
	case len(t.Running) == 0:
		return "Queued for a free agent slot"
	case t.Hold == ticket.Pausing && t.PauseAfter != "":
		return phase + ", then pausing"
	case t.Hold == ticket.Pausing || t.Hold == ticket.Enrolled && !scene.Playing:
		return "Finishing its turn"
	}
	return doing(t)
}

var verbs = map[string]string{
	flow.Draft: "Drafting the ", flow.Vote: "Voting on the ", flow.Audit: "Auditing the ", flow.Revise: "Revising the ", flow.Expand: "Expanding the ",
}

// doing words the first of a ticket's running steps.
func doing(t *ticket.Ticket) string {
	name, _, _ := strings.Cut(t.Running[0], ":")
	topic, step, _ := strings.Cut(name, ".")
	beads := strings.Count(strings.Join(t.Running, " "), flow.Implement+":")
	switch state := t.Steps[t.Running[0]]; {
	case name == flow.Implement && beads > 1:
		return fmt.Sprintf("Building %d beads", beads)
	case name == flow.Implement && state != nil && state.Failed > 0:
		return fmt.Sprintf("Implement, attempt %d of %d", state.Failed+1, t.Settings.BeadAttempts)
	case verbs[step] != "":
		return verbs[step] + topic
	}
	return t.Phase.Title()
}

func holds(t *ticket.Ticket) string {
	switch {
	case t.Spec != "":
		return "Spec"
	case t.Body != "":
		return "Seed text"
	}
	return "Nothing yet"
}

// Outcome says how a finished ticket ended.
func Outcome(t *ticket.Ticket) string {
	switch {
	case t.Phase == ticket.PhaseCancelled:
		return "Cancelled"
	case t.Kind == ticket.Deployment:
		return "Deployed"
	case t.Kind.Operational():
		return "Verification confirmed"
	case t.Summary.Merged:
		return "Merged into " + t.Base
	}
	return "Finished without merge"
}
