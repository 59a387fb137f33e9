package service

import (
	"context"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

const (
	// longestPoll bounds a wait, so that the calls of a page that has been reloaded do not pile up.
	longestPoll = 50 * time.Second
	// Changes that come this close together are told as one batch.
	batching = 15 * time.Millisecond
)

// Changes implements api.Service.
func (s *Service) Changes(ctx context.Context, request api.ChangesRequest) (api.Changes, error) {
	feed := s.engine.Feed
	if request.Epoch != feed.Epoch {
		return api.Changes{Epoch: feed.Epoch, Number: feed.Latest(), Everything: true}, nil
	}
	day := store.Day(time.Now())
	poll, cancel := context.WithTimeout(ctx, longestPoll)
	defer cancel()
	if feed.Wait(poll, request.After) {
		time.Sleep(batching)
	}
	if s.life.Err() != nil {
		return api.Changes{}, engine.ErrClosed
	}
	batch := feed.After(request.After)
	// At midnight today's spend starts again, though no ticket changes.
	batch.Everything = batch.Everything || day != store.Day(time.Now())
	changes := api.Changes{
		Epoch: feed.Epoch, Number: batch.Number, Everything: batch.Everything, Projects: batch.Projects, Tickets: batch.Tickets, Logs: batch.Logs,
	}
	for _, notice := range batch.Notices {
		changes.Notices = append(changes.Notices, api.Notice(notice))
	}
	return changes, ctx.Err()
}

// Live implements api.Service.
func (s *Service) Live(context.Context, api.None) (api.Live, error) {
	// In this order, the work that reconciling starts cannot slip between the two.
	reconciled := !s.reconciling.Load()
	state := s.engine.State()
	live := api.Live{Idle: reconciled && state.Idle, Trouble: fault.From(state.Trouble)}
	projects, err := s.openProjects()
	for _, project := range projects {
		if _, drafting := s.draftOf(project.ID); drafting {
			live.SetupPlans, live.Idle = live.SetupPlans+1, false
		}
		if err == nil {
			var count int
			count, err = s.liveTickets(project.ID, state.Playing[project.ID])
			live.Tickets += count
		}
	}
	return live, err
}

// liveTickets counts those that are running, queued or waiting out a limit.
func (s *Service) liveTickets(projectID int64, playing bool) (count int, err error) {
	for _, queue := range []board.Queue{board.Live, board.ForSlot, board.ForTurn, board.ForTime} {
		var moving []int64
		if playing || queue == board.Live {
			moving = []int64{projectID}
		}
		queued, err := s.store.Queue(queue, moving, -1)
		if err != nil {
			return 0, err
		}
		for _, next := range queued {
			if next.ProjectID == projectID {
				count++
			}
		}
	}
	return count, nil
}

// Recall implements api.Service.
func (s *Service) Recall(context.Context, api.None) (map[string]string, error) {
	return s.store.Recall(store.Window)
}

// Remember implements api.Service.
func (s *Service) Remember(_ context.Context, memory api.Memory) (api.None, error) {
	// A half-typed draft holds several texts, each of which may be past its own limit.
	if err := ticket.CheckLength("unsaved text", memory.Key+memory.Value, 20*ticket.MaxText); err != nil {
		return api.None{}, err
	}
	return api.None{}, s.store.Remember(store.Window, memory.Key, memory.Value)
}
