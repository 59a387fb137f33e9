package service

import (
	"context"
	"slices"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// PreviewRevision implements api.Service.
func (s *Service) PreviewRevision(_ context.Context, request api.RevisionRequest) (api.RevisionPreview, error) {
	record, err := s.store.Record(request.Key)
	if err == nil {
		err = board.Allow(record.Ticket, false, board.Revise)
	}
	if err != nil {
		return api.RevisionPreview{}, err
	}
	revision, err := record.PlanRevision(request.Criteria)
	preview := api.RevisionPreview{Changes: revision.Changes, Effects: revision.Effects, Subject: engine.SubjectOf(revision)}
	for _, bead := range record.Beads() {
		if !bead.Superseded() && !slices.ContainsFunc(revision.Effects, func(effect ticket.Effect) bool { return effect.Bead == bead.ID }) {
			preview.Kept = append(preview.Kept, bead.ID)
		}
	}
	return preview, err
}

// LandAll implements api.Service.
func (s *Service) LandAll(ctx context.Context, request api.LandRequest) (lineup api.Lineup, err error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return lineup, err
	}
	if request.Stop {
		return lineup, s.engine.StopLanding(project.ID)
	}
	// The radar only helps with the order, and each ticket is tried on the base in any case.
	_, _ = s.sweep(ctx, project)
	ready, err := s.store.WithChip([]int64{project.ID}, board.ReadyToConfirm.Is, -1)
	if err != nil {
		return lineup, err
	}
	for i, key := range request.Without {
		// A mistyped key must not let the ticket land.
		t, err := s.store.Ticket(key)
		if err != nil {
			return lineup, err
		}
		request.Without[i] = t.Key
	}
	line, held := board.LineUp(slices.DeleteFunc(ready, func(t *ticket.Ticket) bool { return slices.Contains(request.Without, t.Key) }))
	for _, out := range held {
		lineup.HeldBack = append(lineup.HeldBack, api.HeldBack{Key: out.Key, Title: out.Title, Reason: out.Reason})
	}
	confirmed := make([]engine.Confirmed, len(line))
	for i, t := range line {
		confirmed[i] = engine.Confirmed{Key: t.Key, Commit: t.Stop.Subject}
	}
	switch lineup.Subject = engine.SubjectOfLine(confirmed); {
	case request.Preview:
	case request.Subject != "" && request.Subject != lineup.Subject:
		return lineup, fault.New(fault.Stale, "The tickets that are ready have changed since you looked.").WithRemedy("Look again, then land.")
	case len(line) == 0 && len(held) > 0:
		return lineup, fault.New(fault.Refused, "No ticket can land. %s: %s", held[0].Key, held[0].Reason)
	case len(line) == 0:
		return lineup, fault.New(fault.Refused, "No ticket is ready to confirm.")
	default:
		err = s.engine.LandAll(project.ID, confirmed)
		for i := 0; err == nil && i < len(line); i++ {
			line[i], err = s.store.Ticket(line[i].Key)
		}
	}
	lineup.Line, err = s.cards(line, err)
	return lineup, err
}
