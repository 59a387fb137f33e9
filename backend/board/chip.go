// Package board turns tickets into cards: chip, caption, order and the allowed actions. It does no I/O.
package board

import (
	"slices"

	"ropewalk/backend/ticket"
)

// Chip names what a ticket is doing right now.
type Chip string

// The chips. Done shows none.
const (
	NoChip         Chip = ""
	Gate           Chip = "gate"
	Question       Chip = "question"
	ToolApproval   Chip = "tool_approval"
	Failed         Chip = "failed"
	CostCeiling    Chip = "cost_ceiling"
	ReadyToConfirm Chip = "ready_to_confirm"
	Stopped        Chip = "stopped"
	Advancing      Chip = "advancing"
	Working        Chip = "working"
	Held           Chip = "held"
	Armed          Chip = "armed"
	Waiting        Chip = "waiting"
	Idle           Chip = "idle"
)

// Values lists every chip.
func (Chip) Values() []Chip {
	return []Chip{NoChip, Gate, Question, ToolApproval, Failed, CostCeiling, ReadyToConfirm, Stopped, Advancing, Working, Held, Armed, Waiting, Idle}
}

// Is reports whether two chips are the same. As a method value, it picks the cards with one chip.
func (c Chip) Is(other Chip) bool { return c == other }

// NeedsYou reports whether the ticket waits for the user's decision.
func (c Chip) NeedsYou() bool {
	return c == Gate || c == Question || c == ToolApproval || c == Failed || c == CostCeiling || c == ReadyToConfirm
}

// Moving reports whether the ticket is running or queued.
func (c Chip) Moving() bool { return c == Advancing || c == Working }

var stopChips = map[ticket.Reason]Chip{
	ticket.ForGate: Gate, ticket.ForQuestion: Question, ticket.ForFailure: Failed, ticket.ForCeiling: CostCeiling,
	ticket.ForTool: ToolApproval,
}

// ChipOf returns the ticket's chip while its project's Loop is playing, or paused.
func ChipOf(t *ticket.Ticket, playing bool) Chip {
	stop := StopOf(t)
	switch {
	case t.IsFinal():
		return NoChip
	case t.Hold == ticket.TakenOver:
		return Held
	case t.AwaitsTurn():
		return Waiting
	case stop.At(ticket.GateConfirm):
		return ReadyToConfirm
	case stop.NeedsUser():
		return stopChips[stop.Reason]
	case t.Hold == ticket.Stopped:
		return Stopped
	case len(t.Running) > 0:
		return moving(t)
	case t.Hold == ticket.Paused:
		return Held
	case blocked(t):
		return Waiting
	case t.IsDraft() || t.Hold == ticket.Parked:
		if t.Lane == ticket.Auto {
			return Armed
		}
		return Idle
	case t.Hold == ticket.Enrolled && !playing:
		return Held
	case stop != nil:
		return Waiting
	}
	return moving(t)
}

func moving(t *ticket.Ticket) Chip {
	if t.Lane == ticket.Manual {
		return Working
	}
	return Advancing
}

// A ticket that is being cancelled waits for nothing.
func blocked(t *ticket.Ticket) bool {
	return (len(t.Waits) > 0 || t.AwaitsChildren() || t.AwaitsTurn()) && t.Ending != ticket.EndCancel
}

// StopOf returns why the ticket waits: its own stop, or else a blocker that will never merge.
func StopOf(t *ticket.Ticket) *ticket.Stop {
	abandoned := slices.IndexFunc(t.Waits, func(wait ticket.Wait) bool { return wait.Abandoned })
	if t.Stop != nil || abandoned < 0 || !blocked(t) || len(t.Running) > 0 || t.IsFinal() {
		return t.Stop
	}
	key := t.Waits[abandoned].Key
	return &ticket.Stop{
		Reason: ticket.ForGate, Gate: ticket.GateBlocker, Subject: key, Since: t.UpdatedAt,
		Title: key + " ended without merging",
		Text:  "This ticket was waiting for " + key + ", whose work is not in the base. Go on without it, or cancel this ticket.",
	}
}

// Rank orders a column: lower ranks first, and within one the newest update first.
func Rank(t *ticket.Ticket) int {
	chip, column := ChipOf(t, false), t.Phase.Column()
	switch {
	case column == ticket.Backlog || column == ticket.Done:
		return 2
	case chip.NeedsYou():
		return 0
	case chip == Stopped:
		return 1
	}
	return 2
}

// InLoop reports whether Play Loop is what runs the ticket.
func InLoop(t *ticket.Ticket) bool { return t.Lane == ticket.Loop && !t.IsFinal() }
