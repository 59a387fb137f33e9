package board_test

import (
	"fmt"
	"slices"
	"testing"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// eachState visits every started ticket that phase, lane, hold, stop and Loop can make between them.
func eachState(visit func(name string, t *ticket.Ticket, playing bool)) {
	conditions := map[string]trait{"nothing": func(*ticket.Ticket) {}, "running": running, "blocked": blocked, "abandoned": abandoned}
	for _, gate := range ticket.GateConfirm.Values() {
		conditions["gate "+string(gate)] = at(gate)
	}
	for _, reason := range ticket.ForGate.Values() {
		if reason != ticket.ForGate {
			conditions[string(reason)] = stop(reason)
		}
	}
	holds := []ticket.Hold{ticket.Released, ticket.Enrolled, ticket.Parked, ticket.Pausing, ticket.Paused, ticket.Stopped, ticket.TakenOver}
	for _, phase := range ticket.PhaseDraft.Values()[1:] {
		for _, inLane := range ticket.Loop.Values() {
			for _, held := range holds {
				for name, condition := range conditions {
					for _, playing := range []bool{false, true} {
						name := fmt.Sprintf("%s, %s, %s, %s, playing %t", phase, inLane, held, name, playing)
						visit(name, chore(in(phase), lane(inLane), hold(held), condition), playing)
					}
				}
			}
		}
	}
}

func TestEveryWaitingCardSaysWhyAndOffersAWayOn(t *testing.T) {
	noWayOn := []board.Action{board.Cancel, board.Delete, board.Pause, board.Stop}
	eachState(func(name string, one *ticket.Ticket, playing bool) {
		card := board.CardOf(one, board.Scene{Playing: playing})
		if card.Caption == "" {
			t.Fatalf("%s: no caption", name)
		}
		for _, control := range card.Controls {
			if control.Label == "" || control.Hint == "" {
				t.Fatalf("%s: %+v lacks its words", name, control)
			}
		}
		if one.IsFinal() {
			return
		}
		if !slices.Contains(card.Actions, board.Cancel) {
			t.Fatalf("%s: cannot be cancelled", name)
		}
		movesByItself := card.Chip.Moving() || card.Chip == board.Waiting
		if !movesByItself && !slices.ContainsFunc(card.Actions, func(action board.Action) bool { return !slices.Contains(noWayOn, action) }) {
			t.Fatalf("%s: offers only %q", name, card.Actions)
		}
	})
}

func TestOnlyWhatIsOfferedIsAllowed(t *testing.T) {
	for _, test := range []struct {
		ticket  *ticket.Ticket
		action  board.Action
		refusal string
	}{
		{chore(running), board.Stop, ""},
		{chore(running), board.TakeOver, "SHOP-1 reads Advancing, so it does not offer take-over. It offers: pause, stop, revise, cancel, delete."},
		{chore(draft), board.Merge, "SHOP-1 reads Draft, so it does not offer merge. It offers: start, cancel, delete."},
		{chore(in(ticket.PhaseDone)), board.Cancel, "SHOP-1 reads Done, so it does not offer cancel. It offers: follow-up, archive, delete."},
		{chore(hold(ticket.Stopped), func(t *ticket.Ticket) { t.Worktree = "" }), board.TakeOver, "This ticket has no worktree yet."},
		{chore(in(ticket.PhaseCleanUp), func(t *ticket.Ticket) { t.Summary.Merged = true }), board.Cancel, "This ticket is already merged."},
		{
			chore(in(ticket.PhaseFinalCommit), at(ticket.GateSecrets)), board.Approve,
			"SHOP-1 reads Gate, so it does not offer approve. It offers: request-changes, overrule, take-over, cancel, delete.",
		},
	} {
		err := board.Allow(test.ticket, false, test.action)
		if test.refusal == "" && err != nil || test.refusal != "" && (!fault.Is(err, fault.Refused) || err.Error() != test.refusal) {
			t.Errorf("%s: got %v, want %q", test.action, err, test.refusal)
		}
	}
}

func TestTheEngineStartsNothingThatTheUserHolds(t *testing.T) {
	eachState(func(name string, one *ticket.Ticket, playing bool) {
		held := one.Hold == ticket.Paused || one.Hold == ticket.Stopped || one.Hold == ticket.TakenOver || one.Hold == ticket.Parked
		if queue := board.QueueOf(one); (held || one.Stop.NeedsUser() || len(one.Waits) > 0) && queue != board.NoQueue && queue != board.Live {
			t.Fatalf("%s: stands in the queue for %s", name, queue)
		}
		if board.ChipOf(one, playing).Moving() && board.LaneLock(one, playing) == "" {
			t.Fatalf("%s: its lane is not locked", name)
		}
	})
}
