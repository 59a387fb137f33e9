package engine

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

var seeds = flag.Int("seeds", 9, "how many random histories to run")

var (
	kinds  = []ticket.Kind{ticket.Feature, ticket.Bug, ticket.Chore}
	depths = []ticket.Depth{ticket.Quick, ticket.Standard, ticket.Council}
)

// history is an engine whose steps end only when and how the test says. Time passes only when it sleeps.
type history struct {
	*testing.T
	*Engine
	random  *rand.Rand
	budget  int
	project ticket.Project
	keys    []string
	moves   []string

	lock    sync.Mutex
	working []*work
}

// work is a step that has begun. Like a real process, it may outlast its cancelling.
type work struct {
	*step.Job
	cancelled func() error
	result    chan step.Outcome
}

func (w *work) String() string { return w.Ticket.Key + " " + w.Task.Name }

func begin(t *testing.T, seed, budget int, settings string) *history {
	h := &history{T: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), budget: budget}
	data := t.TempDir()
	h.must(os.WriteFile(filepath.Join(data, "config.yaml"), fmt.Appendf(nil,
		"keep_awake: false\nagent_budget: %d\nimplementer: {agent: opencode}\ncouncil: [{agent: claude}, {agent: codex}]\n%s", budget, settings), 0o600))
	database, err := store.Open(data)
	h.must(err)
	h.open(Options{Data: data, Store: database, Host: true, Perform: h.perform})
	t.Cleanup(func() {
		h.await(h.Close)
		h.must(database.Close())
		if t.Failed() {
			t.Log(strings.Join(h.moves[max(0, len(h.moves)-40):], "\n"))
		}
	})
	h.project = ticket.Project{Key: "SHOP", Path: t.TempDir()}
	h.must(h.AddProject(&h.project))
	return h
}

func (h *history) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *history) note(words ...any) {
	h.moves = append(h.moves, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (h *history) open(options Options) {
	var err error
	h.Engine, err = Open(options)
	h.must(err)
	h.Begin()
}

func (h *history) file(draft ticket.Draft) {
	draft.Title = "Print a receipt"
	keys, err := h.File(h.project.ID, []ticket.Draft{draft}, false)
	h.must(err)
	h.keys = append(h.keys, keys...)
	h.note("file", keys, draft.Kind, draft.Depth, draft.Lane)
}

func (h *history) perform(ctx context.Context, j *step.Job) step.Outcome {
	w := &work{Job: j, cancelled: ctx.Err, result: make(chan step.Outcome)}
	h.lock.Lock()
	h.working = append(h.working, w)
	h.lock.Unlock()
	return <-w.result
}

// live returns the steps that are at work once all is still, in an order that does not depend on the scheduler.
func (h *history) live() []*work {
	synctest.Wait()
	h.lock.Lock()
	defer h.lock.Unlock()
	return slices.SortedFunc(slices.Values(h.working), func(a, b *work) int { return cmp.Compare(a.String(), b.String()) })
}

func (w *work) superseded() bool { return w.Engine.(*job).wasSuperseded() }

// end lets a step finish. One that was superseded reports a result all the same.
func (h *history) end(w *work, outcome func(*step.Job) step.Outcome) {
	result := step.Outcome{Apply: func(flow.Record) error {
		h.Errorf("the late result of %s was saved", w)
		return nil
	}}
	if !w.superseded() {
		result = outcome(w.Job)
	} else if w.cancelled() == nil || w.Engine.Save(func(*ticket.Ticket) {}) == nil {
		h.Fatalf("%s is superseded, and goes on", w)
	}
	h.note("end", w, "superseded:", w.superseded(), "made:", result.Document != nil, "stop:", result.Stop != nil)
	h.lock.Lock()
	h.working = slices.DeleteFunc(h.working, func(other *work) bool { return other == w })
	h.lock.Unlock()
	w.result <- result
	synctest.Wait()
}

// await runs a call that returns only when the steps that it has ended are gone.
func (h *history) await(call func() error) {
	h.Helper()
	done := make(chan error, 1)
	go func() { done <- call() }()
	for _, w := range h.live() {
		if len(done) == 0 && w.superseded() {
			h.end(w, nil)
		}
	}
	h.must(<-done)
}

func (h *history) record(key string) flow.Record {
	r, err := h.Store.Record(key)
	h.must(err)
	return r
}

func (h *history) playing() bool { return h.State().Playing[h.project.ID] }

func (h *history) controls(r flow.Record, without ...board.Action) []board.Control {
	return slices.DeleteFunc(board.Controls(r.Ticket, h.playing()), func(control board.Control) bool {
		return control.Disabled != "" || control.Action == board.Delete || control.Input == board.CriteriaInput || slices.Contains(without, control.Action)
	})
}

// onward are the controls that move a ticket on.
func (h *history) onward(r flow.Record) []board.Control {
	return h.controls(r, board.Cancel, board.Pause, board.Stop, board.TakeOver)
}

// press fails the test if the engine refuses what the ticket offers.
func (h *history) press(key string, control board.Control) {
	h.note("press", key, control.Label)
	request := Request{Key: key, Action: control.Action}
	switch control.Input {
	case board.TextInput:
		request.Text = "Like this."
	case board.SeatInput:
		request.Seat = &ticket.Seat{Agent: "gemini"}
	case board.NoInput, board.CriteriaInput:
	}
	h.await(func() error {
		_, err := h.Act(request)
		return err
	})
}

func (h *history) edit(r flow.Record) {
	topic := pick(h, []artifact.Topic{artifact.OfInterview, artifact.OfSpec, artifact.OfBlueprint})
	if r.Locked(topic) != "" {
		return
	}
	h.note("edit", r.Key, topic)
	if paper := r.Paper(topic); topic == artifact.OfInterview && len(paper.Interview.Batch()) > 0 {
		h.must(h.AnswerInterview(r.Key, []Reply{{ID: paper.Interview.Batch()[0].ID, Standing: artifact.Answered, Answer: []string{"No"}}}))
	} else if err := h.SavePaper(r.Key, topic, r.Artifacts[string(topic)].Number, h.content(r, topic)); !fault.Is(err, fault.Invalid) {
		h.must(err)
	}
}

// restart quits, or else ends the engine as a crash would: with nothing more saved.
func (h *history) restart(crash bool) {
	h.note("restart, crash:", crash)
	h.await(func() error {
		if !crash {
			return h.Close()
		}
		h.mu.Lock()
		live := slices.Concat(slices.Collect(maps.Values(h.jobs))...)
		h.closed = true
		supersede(live)
		h.mu.Unlock()
		await(live)
		return nil
	})
	h.open(h.Options)
}

func pick[T any](h *history, from []T) T { return from[h.random.IntN(len(from))] }

func (h *history) move() {
	live, r := h.live(), h.record(pick(h, h.keys))
	switch roll := h.random.IntN(100); {
	case roll < 62 && len(live) > 0:
		h.end(pick(h, live), h.success)
	case roll < 70 && len(live) > 0:
		h.end(pick(h, live), h.mishap)
	case r.IsFinal():
	case roll < 86 && len(h.onward(r)) > 0:
		h.press(r.Key, pick(h, h.onward(r)))
	case roll < 86:
	case roll < 92:
		var except board.Action
		if h.random.IntN(8) > 0 {
			except = board.Cancel
		}
		h.press(r.Key, pick(h, h.controls(r, except)))
	case roll < 96:
		h.edit(r)
	case roll < 98:
		h.note("toggle the Loop")
		h.must(h.SetLoop(h.project, !h.playing()))
	case roll < 99:
		h.note("sleep")
		time.Sleep(time.Minute)
	default:
		h.restart(h.random.IntN(3) > 0)
	}
}

func (h *history) checkInvariants() {
	live := h.live()
	if heavy := slices.DeleteFunc(slices.Clone(live), func(w *work) bool { return w.Task.Light }); len(heavy) > h.budget {
		h.Fatalf("a budget of %d runs %v", h.budget, heavy)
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
	state := h.State()
	h.must(state.Trouble)
	for _, key := range h.keys {
		r, running := h.record(key), []string{}
		for _, w := range live {
			if w.Ticket.Key == key && !w.superseded() {
				running = append(running, w.Task.Name)
			}
		}
		if !slices.Equal(running, slices.Sorted(slices.Values(r.Running))) {
			h.Fatalf("%s runs %v, and has saved %v", key, running, r.Running)
		}
		if chip := board.ChipOf(r.Ticket, h.playing()); chip.Moving() && len(live) == 0 {
			h.Fatalf("%s reads %s in %s, and nothing runs", key, chip, r.Phase)
		} else if !chip.Moving() && !r.IsFinal() && len(h.onward(r)) == 0 {
			h.Fatalf("%s reads %s in %s, and offers no way on", key, chip, r.Phase)
		}
	}
}

// finish lets every step succeed, and presses each waiting ticket's first control. It returns the gates that it met.
func (h *history) finish() (gates []ticket.Gate) {
	h.must(h.SetLoop(h.project, true))
	for range 1000 {
		h.checkInvariants()
		open := slices.IndexFunc(h.keys, func(key string) bool { return !h.record(key).IsFinal() })
		if live := h.live(); len(live) > 0 {
			h.end(pick(h, live), h.success)
		} else if open < 0 {
			return gates
		} else {
			r := h.record(h.keys[open])
			if r.Stop != nil && !slices.Contains(gates, r.Stop.Gate) {
				gates = append(gates, r.Stop.Gate)
			}
			h.press(r.Key, h.onward(r)[0])
		}
	}
	h.Fatal("the tickets do not finish")
	return nil
}

const everyGate = "gates: [interview, spec, blueprint, setup, result, verdict]\nreview: on\nmanual_qa: true\n"

func TestRandomHistories(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h := begin(t, seed, 2+seed%4, []string{"", everyGate}[seed%2])
				h.file(ticket.Draft{Kind: kinds[seed%3], Depth: depths[seed/3%3], Lane: ticket.Loop})
				h.file(ticket.Draft{Kind: pick(h, kinds), Depth: pick(h, depths), Lane: pick(h, []ticket.Lane{ticket.Manual, ticket.Auto, ticket.Loop})})
				h.must(h.SetLoop(h.project, true))
				for range 250 {
					h.move()
					h.checkInvariants()
				}
				h.finish()
			})
		})
	}
}

func TestEveryGateOffersAWayOn(t *testing.T) {
	for _, kind := range kinds {
		for _, depth := range depths {
			t.Run(fmt.Sprint(kind, "-", depth), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					h := begin(t, 1, 1, everyGate)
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
					if met := h.finish(); !slices.Equal(slices.Sorted(slices.Values(met)), slices.Sorted(slices.Values(want))) {
						t.Errorf("it stopped at %v, want %v", met, want)
					}
					if !h.record(h.keys[0]).Summary.Merged {
						t.Error("it did not merge")
					}
				})
			})
		}
	}
}
