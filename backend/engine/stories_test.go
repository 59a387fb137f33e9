package engine

import (
	"cmp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// story runs one history that is too particular for the random ones to find.
func story(t *testing.T, settings string, tell func(*history)) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, 1, settings, nil)
		defer h.close()
		tell(h)
		h.must(h.State().Trouble)
	})
}

var chore = ticket.Draft{Kind: ticket.Chore, Depth: ticket.Quick, Lane: ticket.Auto}

// until lets steps succeed until one of this sort is at work, and returns it. Without a sort, they all end.
func (h *history) until(sort string) *work {
	for live := h.live(); len(live) > 0; live = h.live() {
		if at := slices.IndexFunc(live, func(w *work) bool { return w.Task.Step == sort }); at >= 0 {
			return live[at]
		}
		h.end(live[0], h.reference)
	}
	return nil
}

func (h *history) do(key string, action board.Action) {
	h.press(h.record(key), board.Control{Action: action})
}

func (h *history) start(draft ticket.Draft) string {
	draft.Title = "Print a receipt"
	keys, err := h.File(h.project.ID, []ticket.Draft{draft}, true)
	h.must(err)
	return keys[0]
}

func (h *history) merge(key string) {
	h.until("")
	h.do(key, board.Merge)
	h.until(flow.CleanUp)
	h.end(h.live()[0], h.success)
}

func (h *history) expectChip(key string, want board.Chip) {
	h.Helper()
	if r := h.record(key); board.ChipOf(r.Ticket, h.playing()) != want {
		h.Fatalf("%s reads %q in %s, want %q; its stop is %+v", key, board.ChipOf(r.Ticket, h.playing()), r.Phase, want, r.Stop)
	}
}

func TestDeletingATicketEndsItsMembersWait(t *testing.T) {
	story(t, "agent_budget: 1\n", func(h *history) {
		key := h.start(ticket.Draft{Kind: ticket.Feature, Depth: ticket.Council, Lane: ticket.Auto})
		member := h.until(flow.Draft)
		// A more urgent ticket takes the slot, so the other members are queued when it is deleted.
		urgent := chore
		urgent.Priority = 1
		h.start(urgent)
		for live := h.live(); len(live) > 1; live = h.live() {
			h.end(live[1], h.success)
		}
		h.end(member, func(*step.Job) step.Outcome {
			return step.Outcome{Stop: &ticket.Stop{Reason: ticket.ForTime, Until: time.Now().Add(time.Minute)}}
		})
		h.do(key, board.Delete)
		time.Sleep(2 * time.Minute)
		h.until("")
	})
}

func TestADeletedGrandparentHoldsNothingUp(t *testing.T) {
	story(t, "", func(h *history) {
		child := chore
		grandparent := h.start(chore)
		child.Parent = grandparent
		h.merge(grandparent)
		child.Parent = h.start(child)
		h.merge(child.Parent)
		h.do(grandparent, board.Delete)
		key := h.start(child)
		h.until("")
		h.expectChip(key, board.ReadyToConfirm)
	})
}

func TestAGrandchildLeavesTheBranchOfADeletedCarrier(t *testing.T) {
	story(t, "", func(h *history) {
		child := chore
		carrier := h.start(ticket.Draft{Kind: ticket.Carrier, CarrierBranch: "epic", Lane: ticket.Auto})
		h.until("")
		child.Parent = carrier
		parent := h.start(child)
		h.file(child)
		h.merge(parent)
		child.Parent = parent
		key := h.start(child)
		if h.until(""); h.record(key).Base != "epic" {
			h.Fatalf("its base is %q", h.record(key).Base)
		}
		if h.do(carrier, board.Delete); h.record(key).Footing.Key != "" {
			h.Errorf("it still stands on %s", h.record(key).Footing.Key)
		}
		h.until("")
	})
}

func TestAClosedProjectRunsNothing(t *testing.T) {
	story(t, "", func(h *history) {
		blocked := chore
		blocked.BlockedBy = []string{h.start(chore)}
		other := ticket.Project{Key: "TILL", Path: h.project.Path}
		h.must(h.AddProject(&other))
		h.project, other = other, h.project
		key := h.start(blocked)
		h.must(h.CloseProject(h.project.ID))
		h.project = other
		h.merge(blocked.BlockedBy[0])
		h.expectChip(key, board.Held)
	})
}

func TestABlockerThatMergesAtLaunchStartsNothing(t *testing.T) {
	story(t, "", func(h *history) {
		blocked := chore
		blocked.BlockedBy = []string{h.start(chore)}
		key := h.start(blocked)
		h.until("")
		window := h.Options
		window.StartStill = true
		h.must(h.Close())
		h.open(window)
		h.expectChip(key, board.Waiting)
		h.merge(blocked.BlockedBy[0])
		h.expectChip(key, board.Armed)
	})
}

func TestAQueuedMergeStaysInViewWhenItsLookIsCutShort(t *testing.T) {
	story(t, "", func(h *history) {
		key := h.start(chore)
		look := h.until(flow.Confirm)
		h.must(look.Engine.Save(func(t *ticket.Ticket) { t.Watch.Queued = t.Summary.Offered }))
		h.do(key, board.Stop)
		h.expectChip(key, board.ReadyToConfirm)
		if h.do(key, board.TakeOver); h.record(key).Stop != nil {
			h.Errorf("a ticket that is taken over asks to be merged")
		}
	})
}

func TestPausingTheLoopStartsNothingNew(t *testing.T) {
	t.Run("in a ticket that is to pause after its phase", func(t *testing.T) {
		story(t, "", func(h *history) {
			h.file(ticket.Draft{Kind: ticket.Feature, Depth: ticket.Standard, Lane: ticket.Loop})
			h.must(h.SetLoop(h.project, true))
			bead := h.until(flow.Implement)
			h.do("SHOP-1", board.Pause)
			if h.must(h.SetLoop(h.project, false)); bead.Engine.MayPrompt() {
				h.Errorf("its agent gets another turn")
			}
			if h.until(""); h.record("SHOP-1").Summary.BeadsDone != 1 {
				h.Errorf("it built %d beads", h.record("SHOP-1").Summary.BeadsDone)
			}
			h.expectChip("SHOP-1", board.Held)
		})
	})
	t.Run("in one that was started by hand, and is blocked", func(t *testing.T) {
		story(t, "", func(h *history) {
			blocked := chore
			blocked.Lane, blocked.BlockedBy = ticket.Loop, []string{h.start(chore)}
			key := h.start(blocked)
			h.must(cmp.Or(h.SetLoop(h.project, true), h.SetLoop(h.project, false)))
			h.merge(blocked.BlockedBy[0])
			h.expectChip(key, board.Held)
		})
	})
}

func TestRaisingAlwaysLeavesSomethingToSpend(t *testing.T) {
	// In floating point, 16.5 / 1.1 is just below 15, and 15 * 1.1 is 16.5.
	a := allowance{cost: 1.1, tokens: 1, spent: ticket.Usage{CostUSD: 16.5}}
	if a.raised = a.enough(); a.reached() != "" {
		t.Errorf("after the raise it has used %s", a.reached())
	}
}
