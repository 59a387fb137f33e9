package service

import (
	"context"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
)

// SetLoop implements api.Service.
func (s *Service) SetLoop(ctx context.Context, request api.LoopRequest) (board.Hub, error) {
	project, err := s.project(ctx, request.Project)
	if err == nil && request.Playing && !s.Host {
		err = fault.New("no_engine", "No engine is running to play the Loop.").WithRemedy("Open the app, or run `rope run`.")
	}
	if err == nil {
		err = s.engine.SetLoop(project, request.Playing)
	}
	if err != nil {
		return board.Hub{}, err
	}
	view, _, err := s.tally(project.ID, api.BoardRequest{}, request.Playing)
	return view.Hub, err
}

// ResumeAll implements api.Service.
func (s *Service) ResumeAll(ctx context.Context, request api.ProjectRef) ([]board.Card, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return nil, err
	}
	stopped, err := s.store.WithChip([]int64{project.ID}, board.Stopped.Is, -1)
	for i, t := range stopped {
		if err == nil {
			_, err = s.engine.Act(engine.Request{Key: t.Key, Action: board.Requeue})
		}
		if err == nil {
			err = s.settleBriefly(ctx, t.Key)
		}
		if err == nil {
			stopped[i], err = s.store.Ticket(t.Key)
		}
	}
	return s.cards(stopped, err)
}

// settleBriefly keeps a brief command from ending, and so stopping them, while the light steps that it set off run.
func (s *Service) settleBriefly(ctx context.Context, key string) error {
	if s.Host {
		return nil
	}
	return s.engine.Settled(ctx, key)
}
