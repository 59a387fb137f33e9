package engine

import (
	"cmp"
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

func TestMain(m *testing.M) {
	// The command line and the environment override these.
	for name, value := range map[string]string{"checks": "1000", "steps": "7", "seed": "1", "nofailfile": "true"} {
		_ = flag.Set("rapid."+name, cmp.Or(os.Getenv("RAPID_"+strings.ToUpper(name)), value))
	}
	debug.SetGCPercent(800)
	goleak.VerifyTestMain(m)
}

const (
	everyGate    = "gates: [interview, spec, blueprint, setup, result, verdict]\nreview: on\nmanual_qa: true\n"
	tokenCeiling = 10_000
)

// stage is a board in mid-life. A history begins on one, so that its few events can fall anywhere in a ticket's way.
type stage struct {
	name, settings string
	database       []byte
	ledger
}

// stages takes boards of every kind and depth to their end, with some mishaps, and keeps copies on the way. They are
// grouped by what the user can do there, so that a rare stop gets as many histories as a common one.
func stages(t *testing.T) (groups [][]stage) {
	places := map[string]int{}
	for seed := range 9 {
		synctest.Test(t, func(t *testing.T) {
			settings := fmt.Sprintf("agent_budget: %d\nticket_token_ceiling: %d\n%s", 2+seed%4, tokenCeiling, []string{"", everyGate, "gates: [result]\n", everyGate}[seed%4])
			h := begin(t, uint64(seed), settings, nil)
			defer h.close()
			time.Sleep(stageTime)
			h.file(ticket.Draft{Kind: kinds[seed%3], Depth: depths[seed/3], Lane: ticket.Loop})
			h.file(ticket.Draft{Kind: kinds[(seed+seed/3)%3], Depth: ticket.Quick, Lane: lanes[seed/3]})
			copier, err := sql.Open("sqlite", filepath.Join(h.Data, store.FileName))
			h.must(err)
			defer copier.Close()
			h.finish(func(rests bool) {
				// The user has most to choose from where a ticket rests.
				if rests || h.oneIn(4) {
					_, err := copier.Exec("PRAGMA wal_checkpoint")
					h.must(err)
					database, err := os.ReadFile(filepath.Join(h.Data, store.FileName))
					h.must(err)
					for _, r := range h.tickets() {
						choice := fmt.Sprint(r.Phase.Column(), len(h.ready()), h.controls(r)[0].Action, h.controls(r)[1].Action)
						if _, known := places[choice]; !known {
							places[choice], groups = len(groups), append(groups, nil)
						}
						name := fmt.Sprintf("board %d, after: %s", seed, h.moves[len(h.moves)-1])
						groups[places[choice]] = append(groups[places[choice]], stage{name, settings, database, h.clone()})
					}
				}
				if h.oneIn(6) {
					h.stepEnds(h.mishap)()
				} else if len(h.ready()) == 2 && seed%2 == 0 {
					h.userLandsAll()
				}
			})
		})
	}
	return groups
}

// stageTime is when the stages were saved, so that a history can begin before or after that.
const stageTime = 48 * time.Hour

// seeds are spread evenly, which rapid's numbers are not.
var seeds = rapid.Custom(func(t *rapid.T) (seed uint64) {
	for range 24 {
		if seed *= 2; rapid.Bool().Draw(t, "bit") {
			seed++
		}
	}
	return seed
})

// Each event has a seed of its own, so a history shrinks by losing events while the others stay what they were.
func TestRandomHistories(t *testing.T) {
	groups, histories, events := stages(t), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			seed := seeds.Draw(t, "stage")
			random := rand.New(rand.NewPCG(seed, 1))
			group := groups[random.IntN(len(groups))]
			from := group[random.IntN(len(group))]
			time.Sleep(stageTime + []time.Duration{0, 0, 0, -25 * time.Hour, 25 * time.Hour}[random.IntN(5)])
			h := begin(t, seed, from.settings, from.database)
			defer h.close()
			h.ledger = from.clone()
			h.note(from.name, "at", time.Now().Format(time.DateTime))
			h.resumeAll()
			toTheEnd := h.oneIn(100)
			t.Repeat(map[string]func(*rapid.T){
				"event": func(t *rapid.T) {
					h.random = rand.New(rand.NewPCG(seeds.Draw(t, "event"), 0))
					h.event()
					events++
				},
				"": func(*rapid.T) { h.checkInvariants() },
			})
			if histories++; toTheEnd {
				h.finish(func(bool) {})
			}
		})
	})
	t.Logf("%d histories of %d events, from %d groups of stages", histories, events, len(groups))
	for _, action := range board.Start.Values() {
		if histories >= 5000 && pressed[action] == 0 {
			t.Errorf("no history has pressed %s", action)
		}
	}
	t.Log("pressed:", pressed)
}

func (h *history) resumeAll() {
	h.must(h.SetLoop(h.project, true))
	for _, r := range h.tickets() {
		if board.ChipOf(r.Ticket, true) == board.Stopped {
			h.press(r, h.onward(r)[0])
		}
	}
}

// finish lets every step succeed, and presses each waiting ticket's first control. It returns the gates that it met.
func (h *history) finish(between func(rests bool)) (gates []ticket.Gate) {
	h.must(h.SetLoop(h.project, true))
	for range 2000 {
		h.checkInvariants()
		between(len(h.live()) == 0)
		open := slices.DeleteFunc(h.tickets(), flow.Record.IsFinal)
		// Merging comes last, so that tickets are ready together.
		waiting := slices.DeleteFunc(slices.Clone(open), func(r flow.Record) bool { return len(h.onward(r)) == 0 })
		next := max(0, slices.IndexFunc(waiting, func(r flow.Record) bool { return !r.Stop.At(ticket.GateConfirm) }))
		switch live := h.live(); {
		case len(live) > 0:
			h.end(pick(h, live), h.success)
		case len(open) == 0:
			return gates
		case len(waiting) == 0:
			h.Fatalf("%s waits for ever", open[0].Key)
		default:
			r := waiting[next]
			if r.Stop != nil && !slices.Contains(gates, r.Stop.Gate) {
				gates = append(gates, r.Stop.Gate)
			}
			// To ask for changes would never end.
			onward := h.onward(r)
			h.press(r, onward[max(0, slices.IndexFunc(onward, func(control board.Control) bool { return control.Action != board.RequestChanges }))])
		}
	}
	h.Fatalf("the tickets do not finish")
	return nil
}

func TestEveryGateOffersAWayOn(t *testing.T) {
	for _, kind := range kinds {
		for _, depth := range depths {
			t.Run(fmt.Sprint(kind, "-", depth), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					h := begin(t, 1, "agent_budget: 1\n"+everyGate, nil)
					defer h.close()
					h.file(ticket.Draft{Kind: kind, Depth: depth, Lane: ticket.Loop})
					want := []ticket.Gate{ticket.GateSetup, ticket.GateResult, ticket.GateVerdict, ticket.GateManualQA, ticket.GateConfirm}
					switch {
					case depth != ticket.Quick && kind != ticket.Bug:
						want = append(want, ticket.GateInterview, ticket.GateSpec, ticket.GateBlueprint)
					case depth != ticket.Quick:
						want = append(want, ticket.GateSpec, ticket.GateBlueprint)
					case kind == ticket.Bug:
						want = append(want, ticket.GateSpec)
					}
					if met := h.finish(func(bool) {}); !slices.Equal(slices.Sorted(slices.Values(met)), slices.Sorted(slices.Values(want))) {
						t.Errorf("it stopped at %v, want %v", met, want)
					}
					if !h.tickets()[0].Summary.Merged {
						t.Error("it did not merge")
					}
				})
			})
		}
	}
}
