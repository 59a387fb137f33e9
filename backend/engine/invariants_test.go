package engine

import (
	"maps"
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// ledger is what the test knows by itself, and holds the engine to.
type ledger struct {
	keys, deleted []string
	// spent counts the tokens that each ticket's agents have reported.
	spent map[string]int64
	// mayMerge holds the tickets that the user has told to merge, here or on GitHub.
	mayMerge map[string]bool
	// earlier holds each ticket as it was after the event before.
	earlier map[string]flow.Record
}

func newLedger() ledger {
	return ledger{spent: map[string]int64{}, mayMerge: map[string]bool{}, earlier: map[string]flow.Record{}}
}

func (l ledger) clone() ledger {
	return ledger{slices.Clone(l.keys), slices.Clone(l.deleted), maps.Clone(l.spent), maps.Clone(l.mayMerge), maps.Clone(l.earlier)}
}

func (h *history) checkInvariants() {
	live := h.live()
	h.must(h.State().Trouble)
	h.checkSharing(live)
	inLine := 0
	for _, r := range h.tickets() {
		h.checkRunning(r, live)
		h.checkWayOn(r, live)
		h.checkNothingLost(r)
		if r.InLine() {
			inLine++
		}
	}
	project, err := h.Store.Project(h.project.ID)
	if h.must(err); inLine != len(project.Line) {
		h.Fatalf("%d tickets are in the line %v", inLine, project.Line)
	}
	for place, key := range project.Line {
		if lineup := h.record(key).Lineup; lineup.After != ahead(project.Line, place) || lineup.Turn != (place == 0) {
			h.Fatalf("%s has the place %+v in the line %v", key, lineup, project.Line)
		}
	}
}

// checkSharing holds the budget, and keeps two steps out of one worktree or one file.
func (h *history) checkSharing(live []*work) {
	if heavy := slices.DeleteFunc(slices.Clone(live), func(w *work) bool { return w.Task.Light }); len(heavy) > h.settings.AgentBudget {
		h.Fatalf("a budget of %d runs %v", h.settings.AgentBudget, heavy)
	}
	for i, w := range live {
		for _, other := range live[:i] {
			beads := w.Task.Step == flow.Implement && other.Task.Step == flow.Implement
			shared := w.Task.Desk == other.Task.Desk || w.Task.Desk*other.Task.Desk == 0 || len(w.Task.Bead.Files) == 0 || slices.Equal(w.Task.Bead.Files, other.Task.Bead.Files)
			if w.Ticket.Key == other.Ticket.Key && (w.Task.Name == other.Task.Name || beads && shared) {
				h.Fatalf("%s runs beside %s", w, other)
			}
		}
	}
}

func (h *history) checkRunning(r flow.Record, live []*work) {
	var running []string
	for _, w := range live {
		if w.Ticket.Key != r.Key || w.superseded() {
			continue
		}
		running = append(running, w.Task.Name)
		if w.Task.Agent && (&change{Record: r}).allowance().reached() != "" {
			h.Fatalf("%s runs past its ceiling", w)
		}
	}
	if !slices.Equal(running, slices.Sorted(slices.Values(r.Running))) {
		h.Fatalf("%s runs %v, and has saved %v", r.Key, running, r.Running)
	}
	if held := r.Hold == ticket.Stopped || r.Hold == ticket.Paused || r.Hold == ticket.TakenOver; len(running) > 0 && (held || r.IsFinal() || r.IsDraft()) {
		h.Fatalf("%s is %q in %s, and runs %v", r.Key, r.Hold, r.Phase, running)
	}
}

// checkWayOn finds a ticket that neither the engine nor the user could move.
func (h *history) checkWayOn(r flow.Record, live []*work) {
	switch chip := board.ChipOf(r.Ticket, h.playing()); {
	case chip.Moving() && len(live) == 0:
		h.Fatalf("%s reads %s in %s, and nothing runs", r.Key, chip, r.Phase)
	case chip == board.Waiting && len(r.Waits) > 0:
		if blocker := h.record(r.Waits[0].Key); !r.Waits[0].Abandoned && (blocker.Ticket == nil || blocker.IsFinal()) {
			h.Fatalf("%s waits for %s, which has ended", r.Key, r.Waits[0].Key)
		}
	case r.AwaitsTurn():
		if ahead := h.record(r.Lineup.After); ahead.Ticket == nil || !ahead.InLine() {
			h.Fatalf("%s lands after %s, which is not landing", r.Key, r.Lineup.After)
		}
	case board.QueueOf(r.Ticket) == board.ForTime && chip == board.Waiting && time.Since(r.Stop.Until) > 0:
		h.Fatalf("%s still waits for %s", r.Key, r.Stop.Until)
	case !chip.Moving() && !r.IsFinal() && !r.AwaitsChildren() && len(h.onward(r)) == 0:
		h.Fatalf("%s reads %s in %s, and offers no way on", r.Key, chip, r.Phase)
	}
}

func (h *history) checkNothingLost(r flow.Record) {
	if r.Stop != nil && r.Stop.Error != nil && r.Stop.Error.Code == fault.Internal {
		h.Fatalf("%s has failed: %v\n%s", r.Key, r.Stop.Error, r.Stop.Error.Detail)
	}
	if r.Usage.Tokens != h.spent[r.Key] {
		h.Fatalf("%s has counted %d of %d tokens", r.Key, r.Usage.Tokens, h.spent[r.Key])
	}
	if r.Summary.Merged && !h.mayMerge[r.Key] {
		h.Fatalf("%s has merged without the user's word", r.Key)
	}
	before, known := h.earlier[r.Key]
	if h.earlier[r.Key] = r; !known || before.Ticket == r.Ticket {
		return
	}
	if before.IsFinal() && r.Phase != before.Phase || before.Summary.Merged && !r.Summary.Merged {
		h.Fatalf("%s had ended in %s, and is in %s now", r.Key, before.Phase, r.Phase)
	}
	for name, version := range before.Artifacts {
		if now := r.Artifacts[name]; now.Number < version.Number || now.Number == version.Number && now.Hash != version.Hash {
			h.Fatalf("%s has lost version %d of %s", r.Key, version.Number, name)
		}
	}
	for _, bead := range before.Beads() {
		if name := before.BeadStep(bead.ID); before.Artifacts[name].Number > 0 && r.Artifacts[name].Number > before.Artifacts[name].Number {
			h.Fatalf("%s has landed %s twice", r.Key, name)
		}
	}
}
