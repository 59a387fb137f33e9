package service

import (
	"cmp"
	"context"
	"errors"
	"os"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/disk"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// Act implements api.Service.
func (s *Service) Act(ctx context.Context, request api.ActRequest) (api.Ticket, error) {
	if err := s.open(request.Key); err != nil {
		return api.Ticket{}, err
	}
	if request.Action == board.Delete {
		view, err := s.ticket(request.Key, nil)
		if err == nil {
			err = s.deleteTicket(ctx, view.Key, true)
		}
		s.sweepBriefly(ctx)
		view.Actions, view.Controls = nil, nil
		return view, err
	}
	if err := s.actOutside(ctx, request); err != nil {
		return api.Ticket{}, err
	}
	key, err := s.engine.Act(engine.Request(request))
	if err != nil {
		return api.Ticket{}, err
	}
	if request.Action != board.Merge && request.Action != board.Finish && request.Action != board.Cancel {
		return s.ticket(key, s.settleBriefly(ctx, key))
	}
	// Whoever ends a ticket wants to hear whether it did end.
	view, err := s.ticket(key, s.engine.Settled(ctx, key))
	s.sweepBriefly(ctx)
	if err == nil && view.Stop != nil && view.Stop.Error != nil {
		err = view.Stop.Error
	}
	return view, err
}

// actOutside does the part of an action that reaches beyond the store, before the engine records it.
func (s *Service) actOutside(ctx context.Context, request api.ActRequest) error {
	if request.Action != board.MarkReady && request.Action != board.HandBack && request.Seat == nil {
		return nil
	}
	place, err := s.placeOf(request.Key)
	if err == nil {
		err = board.Allow(place.Ticket, false, request.Action)
	}
	if err != nil {
		return err
	}
	s.importEnvironment()
	if request.Action == board.HandBack {
		// The user may have committed in the worktree, and the app is about to move its branch.
		if !place.Worktree().Exists() {
			return nil
		}
		if err = place.RefuseUndeliverable(ctx); err == nil {
			_, err = place.Worktree().Snapshot(ctx, "Handed back")
		}
		return err
	}
	resolved, err := s.userSettings()
	if err != nil {
		return err
	}
	if request.Action != board.MarkReady {
		request.Seat.Agent = cmp.Or(request.Seat.Agent, place.Ticket.Settings.Implementer.Agent)
		_, err = s.catalog(resolved).Find(request.Seat.Agent)
		return err
	}
	client, err := place.Connect(ctx, resolved.GitHubHosts)
	if err != nil {
		return err
	}
	return client.MarkReady(ctx, place.Ticket.Summary.PullRequest)
}

// deleteTicket removes a ticket and the app's files for it. Its snapshots and any unmerged branch stay.
func (s *Service) deleteTicket(ctx context.Context, key string, tidyBranch bool) error {
	return s.engine.Reserve(key, func(record flow.Record) error {
		place, err := s.place(record.Ticket)
		if err != nil {
			return err
		}
		if record.Worktree != "" {
			// Its files could not be snapshotted, and nothing would lead to them any more.
			if err := place.Repo().Missing(); err != nil {
				return err
			}
			s.importEnvironment()
		}
		// A folder that the app did not make is left alone, and must not keep the ticket on the board for ever.
		if err := place.RemoveFiles(ctx, step.SetupPlanOf(record.Artifacts), "Before deleting "+record.Key); err != nil && !fault.Is(err, git.CodeForeignWorktree) {
			return fault.From(err).WithRemedy("%s was not deleted, since its files could not be saved and removed.", record.Key)
		}
		if tidyBranch {
			place.TidyBranch(ctx, record, &artifact.Report{})
		}
		if err := s.engine.Forget(record.Ticket); err != nil {
			return err
		}
		return errors.Join(disk.RemoveAll(place.Logs()), s.dropImages(record.Draft))
	})
}

// dropImages deletes the draft's pasted images that no ticket shows any more.
func (s *Service) dropImages(draft ticket.Draft) error {
	for _, address := range step.ImageAddresses(draft.Body) {
		shown, err := s.store.Mentions(address)
		if err == nil && !shown {
			err = os.RemoveAll(step.ImageFile(s.Data, address))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
