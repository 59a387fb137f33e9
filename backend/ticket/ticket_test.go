package ticket_test

import (
	"slices"
	"testing"
	"time"

	"ropewalk/backend/ticket"
)

func TestPhasesRunThroughTheColumnsInOrder(t *testing.T) {
	var columns []ticket.Column
	for _, phase := range ticket.PhaseDraft.Values() {
		columns = append(columns, phase.Column())
		if final := phase == ticket.PhaseDone || phase == ticket.PhaseCancelled; (&ticket.Ticket{Phase: phase}).IsFinal() != final {
			t.Errorf("%s: IsFinal is not %t", phase, final)
		}
	}
	want := []ticket.Column{"backlog", "spec", "strategy", "build", "review", "done"}
	if got := slices.Compact(columns); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyManualStopsAtGatesThatAreOff(t *testing.T) {
	for _, lane := range ticket.Manual.Values() {
		for _, gate := range ticket.OptionalGates() {
			one := ticket.Ticket{Draft: ticket.Draft{Lane: lane}}
			if got := one.StopsAt(gate); got != (lane == ticket.Manual) {
				t.Errorf("%s lane with %s off: stops is %t", lane, gate, got)
			}
			if one.Settings.Gates = []ticket.Gate{gate}; !one.StopsAt(gate) {
				t.Errorf("%s lane passes %s, which is on", lane, gate)
			}
		}
	}
}

func TestAFailedAttemptKeepsOnlyItsNotes(t *testing.T) {
	state := ticket.StepState{Trying: ticket.Trying{Session: "old", FollowUp: "Go on", SentBack: 2}, UserNotes: []ticket.Note{{Text: "Mine"}}}
	state.Fail("First", time.Time{})
	state.Fail("Second", time.Time{})
	if state.Attempt() != 3 || state.Failed != 2 || state.FailureNotes[1].Text != "Second" || len(state.UserNotes) != 1 {
		t.Errorf("notes or counts are lost: %+v", state)
	}
	if !state.Spoiled || state.Session != "" || state.FollowUp != "" || state.SentBack != 0 {
		t.Errorf("the next attempt would not start clean: %+v", state)
	}
}
