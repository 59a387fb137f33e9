package service

import (
	"cmp"
	"context"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/insight"
)

// Insights implements api.Service.
func (s *Service) Insights(ctx context.Context, request api.InsightsRequest) (insight.Charts, error) {
	if request.Days < 0 || request.Days > insight.MostDays {
		return insight.Charts{}, fault.New(fault.Invalid, "The days must be from 1 to %d, or 0 for all time.", insight.MostDays)
	}
	now := time.Now()
	since := insight.Since(now, cmp.Or(request.Days, insight.MostDays))
	project, err := s.project(ctx, request.Project)
	if err == nil {
		err = s.engine.CatchUpFigures(project.ID, since)
	}
	if err != nil {
		return insight.Charts{}, err
	}
	tickets, err := s.store.Figures(project.ID, since)
	if err != nil {
		return insight.Charts{}, err
	}
	spending, err := s.store.Spending(project.ID, since)
	return insight.Draw(now, request.Days, tickets, spending), err
}
