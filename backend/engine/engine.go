// Package engine is the Loop: the one owner of scheduling, the budget, stopping and recovery. It commits a change,
// then acts on it, then tells of it. It is woken by events, and never polls.
package engine

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"ropewalk/backend/awake"
	"ropewalk/backend/config"
	"ropewalk/backend/run"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// Options say how an engine runs.
type Options struct {
	Data  string
	Store *store.Store
	// Host engines run agents. Any other runs only the light steps of a ticket that it is asked to act on.
	Host bool
	// StartStill stops whatever was queued while no engine ran, so that opening the window starts nothing.
	StartStill bool
	// Perform runs a step.
	Perform func(context.Context, *step.Job) step.Outcome
}

// Engine moves tickets. One lock orders every change; steps run outside it.
type Engine struct {
	Options
	Feed   *Feed
	Runner *run.Runner
	awake  awake.Keeper

	mu      sync.Mutex
	playing map[int64]bool
	// jobs holds each ticket's jobs until their processes are gone, so a superseded one still blocks the next.
	jobs map[string][]*job
	// apps holds the jobs that run a ticket's app for the user.
	apps map[string]*job
	// eager tickets are running, and have further steps that could start.
	eager map[string]*ticket.Ticket
	// limited tickets are running too, and have a step that waits until a time.
	limited map[string]time.Time
	// reserved tickets have their files worked on outside any step.
	reserved map[string]bool
	// guests are the tickets whose light steps an engine that is no host may run.
	guests map[string]bool
	// ran holds the tickets that have had a step since this launch.
	ran map[string]bool
	// settings are the user's last readable ones.
	settings config.Resolved
	// draftsWait says why Loop drafts are not being started, and waiting that a ticket waits for a time.
	draftsWait string
	waiting    bool
	alarm      *time.Timer
	// trouble is the last failure to save, until a save succeeds again.
	trouble error
	// fullFolder is where a disk was last found full.
	fullFolder string
	closed     bool
}

// hosting is remembered from a host's start to its clean end. Finding it set means a crash.
const hosting = "hosting"

// Open starts an engine on a store whose lock the caller holds. Nothing that was running goes on by itself.
func Open(options Options) (*Engine, error) {
	e := &Engine{
		Options: options, Feed: newFeed(), Runner: run.NewRunner(),
		playing: map[int64]bool{}, jobs: map[string][]*job{}, apps: map[string]*job{}, eager: map[string]*ticket.Ticket{},
		limited: map[string]time.Time{}, reserved: map[string]bool{}, guests: map[string]bool{}, ran: map[string]bool{},
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.settings, _ = config.Resolve(config.Layers{}) // The defaults alone always resolve.
	e.readSettings()
	memory, err := e.Store.Recall(store.Engine)
	if err != nil {
		return nil, err
	}
	crashed := memory[hosting] != ""
	if err := e.interrupt(0, crashed || e.StartStill); err != nil {
		return nil, err
	}
	if e.StartStill {
		if err := e.transact((*transaction).parkBlocked); err != nil {
			return nil, err
		}
	}
	if e.Host && !crashed {
		err = e.Store.Remember(store.Engine, hosting, "yes")
	} else if crashed && !e.Host {
		err = e.Store.Remember(store.Engine, hosting, "")
	}
	return e, err
}

// Begin starts the work that was queued while no engine ran.
func (e *Engine) Begin() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.dispatch()
}

// Close stops every agent and touches no worktree.
func (e *Engine) Close() error {
	e.mu.Lock()
	if e.closed {
		e.mu.Unlock()
		return nil
	}
	e.closed = true
	clear(e.playing)
	live := slices.Concat(slices.Collect(maps.Values(e.jobs))...)
	live = slices.AppendSeq(live, maps.Values(e.apps))
	supersede(live)
	err := e.interrupt(0, e.Host)
	if e.alarm != nil {
		e.alarm.Stop()
	}
	e.mu.Unlock()

	await(live)
	e.Runner.Close()
	e.Feed.close()
	if err == nil && e.Host {
		err = e.Store.Remember(store.Engine, hosting, "")
	}
	return errors.Join(err, e.awake.Hold(false))
}

// readSettings keeps the last good settings while config.yaml has a mistake, which starting anything then reports.
func (e *Engine) readSettings() {
	if settings, err := config.Resolve(config.Layers{Data: e.Data}); err == nil {
		e.settings = settings
	}
}

// Reconsider applies changed settings.
func (e *Engine) Reconsider() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.dispatch()
	e.Feed.everything()
}

// State is what the engine knows that the store does not.
type State struct {
	Playing    map[int64]bool
	DraftsWait string
	// Idle says that nothing can move without the user.
	Idle bool
	// SlotFree says that the agent budget is not used up.
	SlotFree bool
	// Trouble is set while the engine cannot save.
	Trouble error
}

// State returns a copy of the engine's state.
func (e *Engine) State() State {
	e.mu.Lock()
	defer e.mu.Unlock()
	return State{
		Playing: maps.Clone(e.playing), DraftsWait: e.draftsWait, Idle: !e.working() && !e.waiting, SlotFree: e.freeSlots() > 0, Trouble: e.trouble,
	}
}

func (e *Engine) keepAwake() {
	if err := e.awake.Hold(e.Host && e.settings.KeepAwake && (e.working() || e.waiting && !e.onlyLongMergesWait())); err != nil {
		slog.Debug("the machine may sleep", "cause", err)
	}
}
