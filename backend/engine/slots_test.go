package engine

import (
	"slices"
	"testing"
	"testing/synctest"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// reference makes each ticket six beads, 1 then 4 then 1, in which coverage finds no gap.
func (h *history) reference(j *step.Job) step.Outcome {
	outcome := h.success(j)
	if paper, made := outcome.Document.(artifact.Paper); made && paper.Blueprint != nil {
		paper.Blueprint.Beads = nil
		for i, after := range [][]int{nil, {1}, {1}, {1}, {1}, {2, 3, 4, 5}} {
			paper.Blueprint.Beads = append(paper.Blueprint.Beads, ticket.Bead{ID: i + 1, After: after, Files: []string{h.unique()}})
		}
	} else if _, audited := outcome.Document.(artifact.Audit); audited {
		outcome.Document = artifact.Audit{}
	}
	return outcome
}

// rounds counts the model calls that wait on one another, if each takes as long as any other and the app takes no time.
func (h *history) rounds() (rounds int) {
	isCall := func(w *work) bool { return w.Task.Agent && !w.superseded() }
	for live := h.live(); len(live) > 0; live = h.live() {
		if at := slices.IndexFunc(live, func(w *work) bool { return !isCall(w) }); at >= 0 {
			h.end(live[at], h.reference)
			continue
		}
		rounds++
		h.random.Shuffle(len(live), func(a, b int) { live[a], live[b] = live[b], live[a] })
		for _, w := range live {
			h.end(w, h.reference)
		}
	}
	return rounds
}

func TestSlotsGoToTheLongestRemainingPath(t *testing.T) {
	for tickets, most := range map[int]int{1: 16, 8: 40} {
		synctest.Test(t, func(t *testing.T) {
			h := begin(t, 1, "agent_budget: 8\nmanual_qa: true\n", nil)
			defer h.close()
			for range tickets {
				h.file(ticket.Draft{Kind: ticket.Feature, Depth: ticket.Council, Lane: ticket.Loop})
			}
			h.must(h.SetLoop(h.project, true))
			rounds := h.rounds()
			t.Log(rounds)
			if rounds > most {
				t.Errorf("%d tickets took %d rounds of calls, want at most %d", tickets, rounds, most)
			}
			for _, r := range h.tickets() {
				if r.Stop == nil || r.Stop.Step != flow.ManualQA {
					t.Errorf("%s ended in %s", r.Key, r.Phase)
				}
			}
		})
	}
}
