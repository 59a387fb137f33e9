package board_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

type trait = func(*ticket.Ticket)

// chore is a released Loop ticket that is about to be implemented, with the traits applied.
func chore(traits ...trait) *ticket.Ticket {
	t := &ticket.Ticket{
		Summary: ticket.Summary{Kind: ticket.Chore, Depth: ticket.Quick},
		Key:     "SHOP-1", Draft: ticket.Draft{Title: "Fix", Kind: ticket.Chore, Depth: ticket.Quick, Lane: ticket.Loop},
		Phase: ticket.PhaseImplement, Hold: ticket.Released, StartedAt: time.Unix(1, 0), Base: "trunk", Worktree: "/worktrees/SHOP-1",
	}
	for _, apply := range traits {
		apply(t)
	}
	return t
}

func draft(t *ticket.Ticket) {
	t.Phase, t.Hold, t.StartedAt, t.Worktree = ticket.PhaseDraft, "", time.Time{}, ""
}
func running(t *ticket.Ticket)   { t.Running = []string{"implement:1"} }
func blocked(t *ticket.Ticket)   { t.Waits = []ticket.Wait{{Key: "SHOP-9"}} }
func abandoned(t *ticket.Ticket) { t.Waits = []ticket.Wait{{Key: "SHOP-9", Abandoned: true}} }
func onGitHub(t *ticket.Ticket)  { t.Summary.PullRequest = 7 }

func lane(lane ticket.Lane) trait  { return func(t *ticket.Ticket) { t.Lane = lane } }
func hold(hold ticket.Hold) trait  { return func(t *ticket.Ticket) { t.Hold = hold } }
func in(phase ticket.Phase) trait  { return func(t *ticket.Ticket) { t.Phase = phase } }
func at(gate ticket.Gate) trait    { return stopsAs(ticket.Stop{Reason: ticket.ForGate, Gate: gate}) }
func stop(why ticket.Reason) trait { return stopsAs(ticket.Stop{Reason: why}) }

func stopsAs(stop ticket.Stop) trait {
	stop.Title = "Why"
	return func(t *ticket.Ticket) { t.Stop = &stop }
}

func labels(controls []board.Control) string {
	var all []string
	for _, control := range controls {
		if control.Place != board.InMenu {
			all = append(all, control.Label)
		}
	}
	return strings.Join(all, ", ")
}

func TestCards(t *testing.T) {
	const hover = "Pause after this phase, Hard-stop now"
	for _, test := range []struct {
		name             string
		ticket           *ticket.Ticket
		playing          bool
		chip             board.Chip
		label            string
		caption, buttons string
	}{
		{"Loop draft", chore(draft), false, "idle", "Draft", "Nothing yet", "Run spec"},
		{"Manual draft", chore(draft, lane(ticket.Manual), func(t *ticket.Ticket) { t.Body = "x" }), true, "idle", "Draft", "Seed text", "Run spec"},
		{"Auto draft", chore(draft, lane(ticket.Auto), func(t *ticket.Ticket) { t.Spec = "x" }), true, "armed", "Draft", "Spec", "Play"},
		{"running", chore(running), false, "advancing", "Advancing", "Implement", hover},
		{"running by hand", chore(running, lane(ticket.Manual)), false, "working", "Working", "Implement", hover},
		{"queued", chore(hold(ticket.Enrolled)), true, "advancing", "Advancing", "Queued for a free agent slot", hover},
		{"Loop paused in a turn", chore(running, hold(ticket.Enrolled)), false, "advancing", "Advancing", "Finishing its turn", hover},
		{"Loop paused", chore(hold(ticket.Enrolled)), false, "held", "Held", "Implement next, Loop paused", "Resume"},
		{"pausing", chore(running, hold(ticket.Pausing), func(t *ticket.Ticket) { t.PauseAfter = t.Phase }), true, "advancing", "Advancing", "Implement, then pausing", "Resume, Hard-stop now"},
		{"paused", chore(hold(ticket.Paused)), true, "held", "Held", "Implement next", "Resume"},
		{"stopped", chore(hold(ticket.Stopped)), true, "stopped", "Stopped", "Implement, worktree kept", "Re-queue, Take over"},
		{"stopped Auto", chore(hold(ticket.Stopped), lane(ticket.Auto)), true, "stopped", "Stopped", "Implement, worktree kept", "Re-queue, Take over, Play"},
		{"armed", chore(hold(ticket.Parked), lane(ticket.Auto)), true, "armed", "Armed", "Implement next", "Play"},
		{"taken over", chore(hold(ticket.TakenOver), lane(ticket.Manual)), true, "held", "Held", "Taken over by you", "Hand back"},
		{"blocked", chore(blocked), true, "waiting", "Waiting", "Waits for SHOP-9", hover},
		{"blocker unmerged", chore(abandoned), true, "gate", "Gate", "SHOP-9 ended without merging", "Go on without it"},
		{"usage limit", chore(stop(ticket.ForTime)), true, "waiting", "Waiting", "Why", "Try now, " + hover},
		{"question", chore(stop(ticket.ForQuestion)), false, "question", "Question", "Why", "Answer"},
		{"ceiling", chore(stop(ticket.ForCeiling)), false, "cost_ceiling", "Cost ceiling", "Why", "Raise the ceiling"},
		{"failed", chore(stopsAs(ticket.Stop{Reason: ticket.ForFailure, Steerable: true})), false, "failed", "Failed", "Why", "Retry, Retry with extra note, Retry on another seat, Take over"},
		{"result", chore(in(ticket.PhaseResult), at(ticket.GateResult)), false, "gate", "Gate", "Why", "Approve, Approve with review, Request changes"},
		{
			"local branch", chore(in(ticket.PhaseConfirm), at(ticket.GateConfirm)), false,
			"ready_to_confirm", "Ready to confirm", "Why", "Merge & Finish, Finish Without Merge, Request changes",
		},
		{
			"pull request", chore(in(ticket.PhaseConfirm), at(ticket.GateConfirm), onGitHub), false,
			"ready_to_confirm", "Ready to confirm", "Why", "Merge PR & Finish, Finish Without Merge, Mark ready, Request changes",
		},
		{"merged", chore(in(ticket.PhaseDone), func(t *ticket.Ticket) { t.Summary.Merged = true }), true, "", "", "Merged into trunk", ""},
		{"unmerged", chore(in(ticket.PhaseDone)), true, "", "", "Finished without merge", ""},
		{"cancelled", chore(in(ticket.PhaseCancelled), abandoned), true, "", "", "Cancelled", ""},
	} {
		card := board.CardOf(test.ticket, board.Scene{Playing: test.playing, Hosted: true})
		got := fmt.Sprintf("%s | %s | %s | %s", card.Chip, card.ChipLabel, card.Caption, labels(card.Controls))
		if want := fmt.Sprintf("%s | %s | %s | %s", test.chip, test.label, test.caption, test.buttons); got != want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, want)
		}
	}
}

func TestAQueuedCardSaysWhatItWaitsFor(t *testing.T) {
	for scene, want := range map[board.Scene]string{
		{}:                             "Queued for `rope run`, or Resume All in the app",
		{Hosted: true}:                 "Queued for a free agent slot",
		{Hosted: true, SlotFree: true}: "Implement",
	} {
		if got := board.CardOf(chore(), scene).Caption; got != want {
			t.Errorf("%+v: got %q, want %q", scene, got, want)
		}
	}
}

func TestRank(t *testing.T) {
	for name, test := range map[string]struct {
		ticket *ticket.Ticket
		rank   int
	}{
		"needs you is first":    {chore(stop(ticket.ForQuestion)), 0},
		"stopped is second":     {chore(hold(ticket.Stopped)), 1},
		"running is with rest":  {chore(running), 2},
		"waiting is with rest":  {chore(stop(ticket.ForTime)), 2},
		"Backlog never floats":  {chore(draft, abandoned), 2},
		"Done does not, either": {chore(in(ticket.PhaseDone), hold(ticket.Stopped)), 2},
	} {
		if got := board.Rank(test.ticket); got != test.rank {
			t.Errorf("%s: got rank %d", name, got)
		}
	}
}
