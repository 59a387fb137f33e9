package board_test

import (
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func TestEveryActionIsAListedMoveOrAClearRefusal(t *testing.T) {
	conditions := []trait{func(*ticket.Ticket) {}, running, blocked, abandoned}
	for _, held := range []ticket.Hold{ticket.Released, ticket.Parked, ticket.Pausing, ticket.Paused, ticket.Stopped, ticket.TakenOver} {
		conditions = append(conditions, hold(held))
	}
	for _, gate := range ticket.GateSpec.Values() {
		conditions = append(conditions, at(gate))
	}
	for _, reason := range ticket.ForGate.Values() {
		conditions = append(conditions, stopsAs(ticket.Stop{Reason: reason, Error: fault.New(fault.Refused, "No.")}))
	}
	afterTheEnd := []board.Action{board.FollowUp, board.Archive, board.Unarchive, board.Delete}
	for _, kind := range ticket.Chore.Values() {
		for _, phase := range ticket.PhaseDraft.Values() {
			for _, condition := range conditions {
				one := chore(in(phase), condition, func(t *ticket.Ticket) { t.Kind = kind })
				if phase == ticket.PhaseDraft {
					one = chore(draft, func(t *ticket.Ticket) { t.Kind = kind })
				}
				listed := board.CardOf(one, board.Scene{}).Actions
				for _, action := range board.Start.Values() {
					err := board.Allow(one, false, action)
					plays := action == board.Play && slices.Contains(listed, board.Start)
					switch {
					case (err == nil) != (slices.Contains(listed, action) || plays):
						t.Fatalf("%s in %s lists %v, and answers %s with %v", kind, phase, listed, action, err)
					case err != nil && (!fault.Is(err, fault.Refused) || !strings.HasSuffix(err.Error(), ".")):
						t.Fatalf("%s in %s refuses %s unclearly: %v", kind, phase, action, err)
					case err == nil && one.IsFinal() && !slices.Contains(afterTheEnd, action):
						t.Fatalf("%s leaves %s through %s", kind, phase, action)
					}
				}
			}
		}
	}
}
