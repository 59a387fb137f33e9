package service

import (
	"context"
	"slices"

	"ropewalk/backend/api"
)

// heldBack lists the finished tickets that must stay in sight, and why.
func (s *Service) heldBack(projectID int64) ([]api.HeldBack, error) {
	tickets, err := s.store.Unsettled(projectID)
	held := make([]api.HeldBack, len(tickets))
	for i, t := range tickets {
		held[i] = api.HeldBack{Key: t.Key, Title: t.Title, Reason: "It has open children."}
		if t.Worktree != "" {
			held[i].Reason = "Its worktree still holds unmerged work."
		}
	}
	return held, err
}

// ArchiveFinished implements api.Service.
func (s *Service) ArchiveFinished(ctx context.Context, request api.ArchiveRequest) (api.Archival, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.Archival{}, err
	}
	keys, err := s.store.Unarchived(project.ID)
	if err != nil {
		return api.Archival{}, err
	}
	held, err := s.heldBack(project.ID)
	keys = slices.DeleteFunc(keys, func(key string) bool {
		return slices.ContainsFunc(held, func(back api.HeldBack) bool { return back.Key == key })
	})
	if err == nil && !request.Preview {
		err = s.engine.Archive(keys)
	}
	return api.Archival{Count: len(keys), HeldBack: held}, err
}
