package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/board"
)

func TestHub(t *testing.T) {
	for _, test := range []struct {
		counts   board.Counters
		playing  bool
		disabled bool
		want     string
	}{
		{board.Counters{}, false, true, "Play Loop, Loop idle, 0 need you, 0 advancing, 0 in the Loop"},
		{board.Counters{}, true, false, "Pause Loop, Loop playing, 0 need you, 0 advancing, 0 in the Loop"},
		{board.Counters{NeedsYou: 1, InLoop: 1}, false, false, "Play Loop, Loop paused, 1 needs you, 0 advancing, 1 in the Loop"},
		{board.Counters{NeedsYou: 2, Advancing: 3, InLoop: 4}, true, false, "Pause Loop, Loop playing, 2 need you, 3 advancing, 4 in the Loop"},
	} {
		hub := board.HubOf(test.counts, test.playing)
		parts := []string{hub.Button, hub.State}
		for _, counter := range hub.Counters {
			parts = append(parts, fmt.Sprintf("%d %s", counter.Count, counter.Label))
		}
		if got := strings.Join(parts, ", "); got != test.want || hub.Disabled != test.disabled || hub.Hint == "" {
			t.Errorf("got %q (disabled %t, hint %q), want %q", got, hub.Disabled, hub.Hint, test.want)
		}
	}
}

func TestEachCounterKeepsItsOwnChips(t *testing.T) {
	for filter, want := range map[board.Filter][]board.Chip{
		board.OnlyNeedsYou:  {"gate", "question", "tool_approval", "failed", "cost_ceiling", "ready_to_confirm"},
		board.OnlyAdvancing: {"advancing"},
		board.OnlyInLoop:    {},
		board.Everything:    board.NoChip.Values(),
	} {
		got := slices.DeleteFunc(board.NoChip.Values(), func(chip board.Chip) bool { return !filter.Keeps(chip, false) })
		if !slices.Equal(got, want) {
			t.Errorf("%q keeps %q, want %q", filter, got, want)
		}
	}
}
