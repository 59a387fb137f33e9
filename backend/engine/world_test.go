package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/synctest"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// reporter is a testing.T or a rapid.T.
type reporter interface {
	Helper()
	Log(...any)
	Errorf(string, ...any)
	Fatalf(string, ...any)
	Failed() bool
}

// history is an engine whose steps end only when and how the test says. Time passes only when it sleeps.
type history struct {
	reporter
	*Engine
	ledger
	random  *rand.Rand
	project ticket.Project
	moves   []string
	// records are read again only when the feed tells of a change, as the window's are.
	records map[string]flow.Record
	told    int64
	// ended are the steps that have reported.
	ended []*work

	lock    sync.Mutex
	working []*work
}

// work is a step that has begun. Like a real process, it may outlast its cancelling.
type work struct {
	*step.Job
	life   context.Context
	result chan step.Outcome
	// conversing says that its agent has started, and hangUp withdraws the tool call that it waits with.
	conversing bool
	hangUp     func()
}

func (w *work) String() string { return w.Ticket.Key + " " + w.Task.Name }

func (w *work) superseded() bool { return w.Engine.(*job).wasSuperseded() }

// begin opens an engine on a new database, or on a copy of one. The caller must close it.
func begin(t reporter, seed uint64, settings string, database []byte) *history {
	h := &history{reporter: t, random: rand.New(rand.NewPCG(seed, 0)), ledger: newLedger()}
	// Memory spares each transaction its wait for the disk.
	data, err := os.MkdirTemp("/dev/shm", "ropewalk-history-")
	if err != nil {
		data, err = os.MkdirTemp("", "ropewalk-history-")
	}
	h.must(err)
	h.must(os.WriteFile(filepath.Join(data, store.FileName), database, 0o600))
	h.must(os.WriteFile(filepath.Join(data, "config.yaml"),
		[]byte("keep_awake: false\nimplementer: {agent: opencode}\ncouncil: [{agent: claude}, {agent: codex}]\n"+settings), 0o600))
	opened, err := store.Open(data)
	h.must(err)
	h.open(Options{Data: data, Store: opened, Host: true, Perform: h.perform})
	if h.project = (ticket.Project{ID: 1, Key: "SHOP", Path: filepath.Join(os.TempDir(), "no-such-shop")}); database == nil {
		h.project.ID = 0
		h.must(h.AddProject(&h.project))
	}
	return h
}

func (h *history) close() {
	defer os.RemoveAll(h.Data)
	if cause := recover(); cause != nil || h.Failed() {
		h.Log("The history:\n" + strings.Join(h.moves[max(0, len(h.moves)-60):], "\n"))
		if cause != nil {
			defer panic(cause)
		}
	}
	h.must(cmp.Or(h.await(h.Close), h.Store.Close()))
}

func (h *history) must(err error) {
	if err != nil {
		h.Helper()
		h.Fatalf("%v", err)
	}
}

func (h *history) note(words ...any) {
	h.moves = append(h.moves, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (h *history) open(options Options) {
	var err error
	h.Engine, err = Open(options)
	h.must(err)
	h.records, h.told = map[string]flow.Record{}, 0
	h.Begin()
}

func (h *history) perform(ctx context.Context, j *step.Job) step.Outcome {
	w := &work{Job: j, life: ctx, result: make(chan step.Outcome), hangUp: func() {}}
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

// end lets a step finish. One that was superseded reports a result all the same.
func (h *history) end(w *work, outcome func(*step.Job) step.Outcome) {
	w.hangUp()
	synctest.Wait()
	result := step.Outcome{Apply: func(flow.Record) error {
		h.Errorf("the late result of %s was saved", w)
		return nil
	}}
	if !w.superseded() {
		result = outcome(w.Job)
	} else if w.life.Err() == nil || w.Engine.Save(func(*ticket.Ticket) {}) == nil {
		h.Errorf("%s is superseded, and goes on", w)
	}
	words := []any{"end", w}
	switch {
	case w.superseded():
		words = append(words, "late")
	case result.Stop != nil:
		words = append(words, "at", result.Stop.Reason, result.Stop.Gate)
	case result.Document == nil && result.Revision == nil:
		words = append(words, "with nothing made")
	}
	h.note(words...)
	h.lock.Lock()
	h.working, h.ended = slices.DeleteFunc(h.working, func(other *work) bool { return other == w }), append(h.ended, w)
	h.lock.Unlock()
	w.result <- result
	synctest.Wait()
}

// await runs a call that returns only when the steps that it has ended are gone.
func (h *history) await(call func() error) error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	for _, w := range h.live() {
		if len(done) == 0 && w.superseded() {
			h.end(w, nil)
		}
	}
	return <-done
}

// tickets returns every ticket, oldest first.
func (h *history) tickets() (all []flow.Record) {
	synctest.Wait()
	news := h.Feed.After(h.told)
	if h.told = news.Number; news.Everything {
		clear(h.records)
	}
	for _, key := range news.Tickets {
		delete(h.records, key)
		if !slices.Contains(h.keys, key) && !slices.Contains(h.deleted, key) {
			h.keys = append(h.keys, key)
		}
	}
	for _, key := range h.keys {
		if _, known := h.records[key]; !known {
			r, err := h.Store.Record(key)
			h.must(err)
			h.records[key] = r
		}
		all = append(all, h.records[key])
	}
	return all
}

func (h *history) record(key string) flow.Record {
	h.tickets()
	return h.records[key]
}

func (h *history) playing() bool { return h.State().Playing[h.project.ID] }

func (h *history) controls(r flow.Record, without ...board.Action) []board.Control {
	return slices.DeleteFunc(board.Controls(r.Ticket, h.playing()), func(control board.Control) bool {
		return control.Disabled != "" || slices.Contains(without, control.Action)
	})
}

// onward are the controls that move a ticket on.
func (h *history) onward(r flow.Record) []board.Control {
	return h.controls(r, board.Cancel, board.Delete, board.Pause, board.Stop, board.TakeOver, board.Revise, board.Steer, board.LeaveLine)
}

func pick[T any](h *history, from []T) T { return from[h.random.IntN(len(from))] }

// oneIn is true once in so many times.
func (h *history) oneIn(times int) bool { return h.random.IntN(times) == 0 }
