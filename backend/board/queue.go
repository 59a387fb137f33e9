package board

import "ropewalk/backend/ticket"

// Queue is what a ticket waits for from the engine, supposing that its Loop plays.
type Queue string

// The queues.
const (
	NoQueue Queue = ""
	// Live tickets have a running step.
	Live Queue = "live"
	// ForSlot tickets need a share of the agent budget; ForTurn ones only need to be started.
	ForSlot Queue = "slot"
	ForTurn Queue = "turn"
	ForTime Queue = "time"
	// ForPromotion drafts start when the budget allows.
	ForPromotion Queue = "promotion"
)

// QueueOf returns the queue that a ticket stands in.
func QueueOf(t *ticket.Ticket) Queue {
	switch chip := ChipOf(t, true); {
	case len(t.Running) > 0:
		return Live
	case t.IsDraft() && chip == Idle && t.Lane == ticket.Loop:
		return ForPromotion
	case chip == Waiting && !blocked(t) && !t.Ready.Slot:
		return ForTime
	case !chip.Moving() && (!t.Ready.Slot || !MayStart(t, true)):
		return NoQueue
	case t.Ready.Light:
		return ForTurn
	}
	return ForSlot
}

// MayStart reports whether neither a hold nor a blocker keeps the ticket's next step from starting.
func MayStart(t *ticket.Ticket, playing bool) bool {
	return !blocked(t) && (t.Hold == ticket.Released || t.Hold == ticket.Pausing || t.Hold == ticket.Enrolled && playing)
}
