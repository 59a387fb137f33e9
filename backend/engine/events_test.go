package engine

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// event makes one thing happen that the seed picks. What cannot happen now gives way to the next that can.
func (h *history) event() {
	events := []struct {
		weight int
		happen func() bool
	}{
		{25, h.stepEnds(h.success)},
		{9, h.stepEnds(h.mishap)},
		{9, h.agentWorks},
		{2, h.stepReportsAgain},
		{18, h.userAnswers},
		{9, h.userPresses},
		{2, h.userIsRefused},
		{9, h.userEdits},
		{5, h.userRunsTheBoard},
		{2, h.userLandsAll},
		{5, h.gitHubChanges},
		{2, h.clockJumps},
		{3, h.relaunch},
	}
	for {
		roll := h.random.IntN(100)
		for _, event := range events {
			if roll -= event.weight; roll < 0 {
				if event.happen() {
					return
				}
				break
			}
		}
	}
}

func (h *history) stepEnds(outcome func(*step.Job) step.Outcome) func() bool {
	return func() bool {
		live := h.live()
		if len(live) > 0 {
			h.end(pick(h, live), outcome)
		}
		return len(live) > 0
	}
}

// agentWorks has an agent spend, ask for a tool, hear the user or hand in, even after its step was superseded.
func (h *history) agentWorks() bool {
	agents := slices.DeleteFunc(h.live(), func(w *work) bool { return !w.Task.Agent || !w.conversing && w.superseded() })
	if len(agents) == 0 {
		return false
	}
	w := pick(h, agents)
	if !w.conversing {
		_, err := w.Engine.OpenRun(ticket.Run{Title: w.Task.Name, Seat: "opencode"})
		h.must(err)
		h.must(w.Engine.Started(func(t *ticket.Ticket) { t.State(w.Task.Name).Session = "session" }))
		w.conversing = true
	}
	var err error
	switch roll := h.random.IntN(5); roll {
	case 0, 1:
		tokens := h.random.Int64N(tokenCeiling * 3 / 2)
		h.note(w, "spends", tokens)
		h.spent[w.Ticket.Key] += tokens
		w.Engine.Spend(ticket.Usage{Tokens: tokens})
	case 2:
		h.note(w, "asks for a tool")
		w.hangUp()
		h.live()
		ctx, cancel := context.WithCancel(w.life)
		w.hangUp = cancel
		go w.Engine.Approve(ctx, ticket.ToolUse{Kind: ticket.CommandTool, Title: "make"})
		if r := h.record(w.Ticket.Key); r.Stop != nil && r.Stop.Reason == ticket.ForTool && h.oneIn(2) {
			h.press(r, pick(h, h.onward(r)))
		}
	case 3:
		h.note(w, "listens")
		_, err = w.Engine.Hear()
	default:
		h.note(w, "hands in")
		err = w.Engine.Keep([]byte(h.unique()))
	}
	if !w.superseded() {
		h.must(err)
	}
	return true
}

// stepReportsAgain repeats a report after its step has ended, when another attempt may be running under its name.
func (h *history) stepReportsAgain() bool {
	if len(h.ended) == 0 {
		return false
	}
	w := pick(h, h.ended)
	h.note(w, "reports again")
	if w.Engine.Keep([]byte("again")) == nil || w.Engine.Save(func(*ticket.Ticket) {}) == nil {
		h.Fatalf("%s has ended, and still saves", w)
	}
	return true
}

// gitHubChanges tells of a pull request twice, as two polls that overlap would.
func (h *history) gitHubChanges() bool {
	watched := slices.DeleteFunc(h.tickets(), func(r flow.Record) bool { return r.Summary.PullRequest == 0 })
	if len(watched) == 0 {
		return false
	}
	r := pick(h, watched)
	pull := forge.PullRequest{Number: r.Summary.PullRequest, Draft: h.oneIn(2), Merged: h.oneIn(5), Closed: h.oneIn(5)}
	seen := ticket.Sighting{Head: artifact.Get[artifact.Proposal](r.Artifacts, flow.Propose).Commit, Conflicts: h.oneIn(5)}
	seen.Checks = []ticket.PullCheck{{Name: "ci", State: pick(h, []ticket.CIState{ticket.CIPassing, ticket.CIRunning, ticket.CIFailing, ticket.CIFailing})}}
	h.note("GitHub shows", r.Key, "merged:", pull.Merged, "closed:", pull.Closed, seen.CI(), "conflicts:", seen.Conflicts)
	h.mayMerge[r.Key] = h.mayMerge[r.Key] || pull.Merged
	h.must(h.NoticePull(r.Key, pull, seen))
	h.checkInvariants()
	h.must(h.NoticePull(r.Key, pull, seen))
	h.perhapsPress(r.Key, board.Repair)
	return true
}

// clockJumps goes forward. It goes back where a history begins on a stage from its future.
func (h *history) clockJumps() bool {
	jump := pick(h, []time.Duration{time.Second, time.Minute, time.Hour, 25 * time.Hour})
	if h.State().Idle || jump < time.Hour || !slices.ContainsFunc(h.tickets(), waitsLong) {
		h.note("the clock jumps", jump)
		time.Sleep(jump)
		return true
	}
	return false
}

// waitsLong finds a wait through which the engine would look at the clock a thousand times.
func waitsLong(r flow.Record) bool { return r.Stop != nil && time.Until(r.Stop.Until) > time.Hour }

// relaunch quits, or else ends the engine as a crash would: with nothing more saved.
func (h *history) relaunch() bool {
	crash, before := !h.oneIn(3), h.tickets()
	h.note("relaunch, after a crash:", crash)
	h.must(h.await(func() error {
		if !crash {
			return h.Close()
		}
		h.mu.Lock()
		live := slices.Concat(slices.Collect(maps.Values(h.jobs))...)
		for _, j := range live {
			j.run = nil
		}
		h.closed = true
		supersede(live)
		h.mu.Unlock()
		await(live)
		return nil
	}))
	h.open(h.Options)
	if live := h.live(); len(live) > 0 {
		h.Fatalf("%v went on by itself", live)
	}
	for _, r := range before {
		now := h.record(r.Key)
		for name, state := range r.Steps {
			if kept := now.Steps[name]; kept.Failed != state.Failed || kept.Session != state.Session || !bytes.Equal(kept.Submitted, state.Submitted) {
				h.Fatalf("%s %s was %+v, and is %+v", r.Key, name, state, kept)
			}
		}
		if now.Phase != r.Phase {
			h.Fatalf("%s was in %s, and is in %s", r.Key, r.Phase, now.Phase)
		}
	}
	return true
}
