package board

import (
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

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
	case t.IsDraft() && chip == Idle && t.Lane == ticket.Loop && flow.Supports(t.Draft) == nil:
		return ForPromotion
	case chip == Waiting && !blocked(t):
		return ForTime
	case !chip.Moving():
		return NoQueue
	case t.Light:
		return ForTurn
	}
	return ForSlot
}
