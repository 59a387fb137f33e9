// Package service implements the use cases that the window and rope call.
package service

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"ropewalk/backend/api"
	"ropewalk/backend/engine"
	"ropewalk/backend/flow"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// Options say how the services run.
type Options struct {
	Data    string
	Version string
	// Host runs agents. Without it, this is a brief command that starts none.
	Host bool
	// Window starts with nothing running, whatever was queued.
	Window bool
}

// Service holds the store and the engine. It reads the store itself, and changes it only through the engine.
type Service struct {
	Options
	store  *store.Store
	engine *engine.Engine
	// life ends with Close, which waits for the background work that it bounds.
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	// reconciling holds until a host has first asked GitHub what happened while it was away.
	reconciling atomic.Bool

	sweeping sweeping
	diffs    diffCache
	trials   trialCache
	// drafting holds a setupDraft for each project whose setup plan is being drafted on request.
	drafting sync.Map
}

var _ api.Service = (*Service)(nil)

// Open opens the data folder, whose lock the caller holds.
func Open(_ context.Context, options Options) (*Service, error) {
	db, err := store.Open(options.Data)
	if err != nil {
		return nil, err
	}
	s := &Service{Options: options, store: db, sweeping: sweeping{onGitHub: map[ticket.Profile]bool{}}}
	s.life, s.end = context.WithCancel(context.Background())
	s.engine, err = engine.Open(engine.Options{
		Data: options.Data, Store: db, Host: options.Host, StartStill: options.Window,
		Perform: func(ctx context.Context, job *step.Job) step.Outcome {
			s.importEnvironment()
			return step.Perform(ctx, job)
		},
	})
	if err != nil {
		s.end()
		return nil, errors.Join(err, db.Close())
	}
	if options.Host {
		s.engine.Begin()
		s.reconciling.Store(true)
		s.background.Go(s.watchPulls)
		s.background.Go(s.watchBranches)
	}
	return s, nil
}

// importEnvironment comes before anything that looks for a program, since a desktop launcher gives a bare PATH.
func (s *Service) importEnvironment() { sandbox.ImportLoginEnv(s.life) }

// Close stops every agent, and touches no worktree.
func (s *Service) Close() error {
	s.end()
	err := s.engine.Close()
	s.background.Wait()
	return errors.Join(err, s.store.Close())
}

// place returns where a ticket's files are.
func (s *Service) place(t *ticket.Ticket) (step.Place, error) {
	project, err := s.store.Project(t.ProjectID)
	return step.Place{Data: s.Data, Project: project, Ticket: t}, err
}

func (s *Service) placeOf(key string) (step.Place, error) {
	t, err := s.store.Ticket(key)
	if err != nil {
		return step.Place{}, err
	}
	return s.place(t)
}

func (s *Service) recordAndPlace(key string) (record flow.Record, place step.Place, err error) {
	if record, err = s.store.Record(key); err == nil {
		place, err = s.place(record.Ticket)
	}
	return record, place, err
}
