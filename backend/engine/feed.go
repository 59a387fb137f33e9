package engine

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
)

// Notice announces a new stop that needs the user.
type Notice struct{ Key, Title, Body string }

// Batch says what has changed after some number.
type Batch struct {
	Number            int64
	Everything        bool
	Projects, Tickets []string
	Logs              []int64
	Notices           []Notice
}

type item struct {
	everything      bool
	project, ticket string
	log             int64
	notice          *Notice
}

// A reader that falls further behind than this reads everything again.
const remembered = 2048

// Feed numbers the engine's changes, so that any number of readers can follow them at their own pace.
type Feed struct {
	// Epoch tells this feed's numbers from those of an earlier engine.
	Epoch string

	mu     sync.Mutex
	latest int64
	items  []item
	grown  chan struct{}
	closed bool
}

func newFeed() *Feed { return &Feed{Epoch: rand.Text(), grown: make(chan struct{})} }

func (f *Feed) add(items ...item) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || len(items) == 0 {
		return
	}
	f.latest += int64(len(items))
	if f.items = append(f.items, items...); len(f.items) > 2*remembered {
		f.items = slices.Clone(f.items[len(f.items)-remembered:])
	}
	close(f.grown)
	f.grown = make(chan struct{})
}

func (f *Feed) everything() { f.add(item{everything: true}) }

// ProjectChanged tells of something about a project that is not stored.
func (f *Feed) ProjectChanged(key string) { f.add(item{project: key}) }

// LogGrew tells the readers of a run's log.
func (f *Feed) LogGrew(run int64) { f.add(item{log: run}) }

func (f *Feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	close(f.grown)
}

// Latest is the number of the newest change.
func (f *Feed) Latest() int64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// Wait returns once there is a change after the number. It is false if the context or the engine ends first.
func (f *Feed) Wait(ctx context.Context, after int64) bool {
	f.mu.Lock()
	grown, behind := f.grown, f.latest != after
	f.mu.Unlock()
	if !behind {
		select {
		case <-grown:
		case <-ctx.Done():
		}
	}
	return f.Latest() != after
}

// After sums up the changes after the number.
func (f *Feed) After(number int64) Batch {
	f.mu.Lock()
	defer f.mu.Unlock()
	count := f.latest - number
	batch := Batch{Number: f.latest, Everything: count < 0 || count > int64(len(f.items))}
	seen := map[any]bool{"": true, int64(0): true}
	for _, item := range f.items[len(f.items)-int(min(max(count, 0), int64(len(f.items)))):] {
		batch.Everything = batch.Everything || item.everything
		batch.Projects = include(seen, batch.Projects, item.project)
		batch.Tickets = include(seen, batch.Tickets, item.ticket)
		batch.Logs = include(seen, batch.Logs, item.log)
		if item.notice != nil {
			batch.Notices = append(batch.Notices, *item.notice)
		}
	}
	return batch
}

func include[T comparable](seen map[any]bool, list []T, value T) []T {
	if seen[value] {
		return list
	}
	seen[value] = true
	return append(list, value)
}
