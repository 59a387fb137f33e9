package service

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/radar"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

const (
	// Pairs grow with the square, so the radar sees only the top of Build and of Review.
	mostBranchesOfColumn = 50
	// A sweep follows changes by radarPause at most. Nothing tells of a commit on a base, so it also comes by the clock.
	radarPause    = 2 * time.Second
	radarInterval = time.Minute
)

// sweeping lets one sweep run at a time, and remembers which projects deliver to GitHub.
type sweeping struct {
	sync.Mutex
	onGitHub map[ticket.Profile]bool
}

func (s *Service) watchBranches() {
	for seen, live := int64(-1), false; ; {
		select {
		case <-time.After(radarPause):
		case <-s.life.Done():
			return
		}
		batch := s.engine.Feed.After(seen)
		if batch.Everything || len(batch.Projects) > 0 || batch.Number == seen {
			live = s.sweepAll(s.life)
		}
		wait, cancel := s.life, context.CancelFunc(func() {})
		if seen = batch.Number; live {
			wait, cancel = context.WithTimeout(s.life, radarInterval)
		}
		s.engine.Feed.Wait(wait, seen)
		cancel()
	}
}

// sweepBriefly stands in for a host's watch, after a command that has ended a branch or moved the base.
func (s *Service) sweepBriefly(ctx context.Context) {
	if !s.Host {
		s.sweepAll(ctx)
	}
}

// sweepAll reports whether any project has a live branch.
func (s *Service) sweepAll(ctx context.Context) (live bool) {
	projects, _ := s.openProjects()
	for _, project := range projects {
		tickets, err := s.sweep(ctx, project)
		if live = live || len(tickets) > 0; err != nil {
			slog.Debug("the radar has failed", "project", project.Key, "cause", err)
		}
	}
	return live
}

// sweep saves what has changed in a project's clashes, and returns its tickets that have a live branch.
func (s *Service) sweep(ctx context.Context, project ticket.Project) (live []*ticket.Ticket, err error) {
	s.sweeping.Lock()
	defer s.sweeping.Unlock()
	for _, column := range []ticket.Column{ticket.Build, ticket.Review} {
		tickets, err := s.store.Cards(store.Listing{ProjectID: project.ID, Column: column, Limit: mostBranchesOfColumn})
		if err != nil {
			return nil, err
		}
		live = append(live, slices.DeleteFunc(tickets, func(t *ticket.Ticket) bool { return !t.HasLiveBranch() })...)
	}
	if len(live) == 0 {
		return nil, nil
	}
	slices.SortFunc(live, func(a, b *ticket.Ticket) int { return cmp.Compare(a.ID, b.ID) })
	place := step.Place{Data: s.Data, Project: project}
	branches, err := s.branches(ctx, place, live)
	if err != nil {
		return live, err
	}
	if err := radar.Sweep(ctx, place.Repo(), branches); err != nil {
		return live, err
	}
	news := map[string]ticket.Sweep{}
	for i, branch := range branches {
		if !reflect.DeepEqual(branch.Now, branch.Before) {
			live[i].Sweep, news[branch.Key] = branch.Now, branch.Now
		}
	}
	if len(news) == 0 {
		return live, nil
	}
	return live, s.engine.NoticeSweep(news)
}

func (s *Service) branches(ctx context.Context, place step.Place, live []*ticket.Ticket) (branches []radar.Branch, err error) {
	if err := place.Repo().Missing(); err != nil {
		return nil, err
	}
	tips := map[string]string{}
	for _, t := range live {
		now := ticket.Sweep{Build: [2]int{len(t.Requalified), t.Summary.BeadsDone}, From: t.Sweep.From, Head: t.Sweep.Head, Base: t.Base}
		if now.Build != t.Sweep.Build {
			record, err := s.store.Record(t.Key)
			if err != nil {
				return nil, err
			}
			now.From, now.Head = record.BaseCommit(), record.Head()
		}
		if _, read := tips[t.Base]; !read {
			tips[t.Base] = s.tip(ctx, place, t.Base)
		}
		now.Tip = cmp.Or(t.Footing.Commit, tips[t.Base])
		branches = append(branches, radar.Branch{Key: t.Key, On: t.MergesAfter(), Now: now, Before: t.Sweep})
	}
	return branches, nil
}

// tip is the latest commit that is known of a base, without a fetch. One that is gone has none.
func (s *Service) tip(ctx context.Context, place step.Place, base string) string {
	onGitHub, known := s.sweeping.onGitHub[place.Project.Profile]
	if !known && place.Project.BaseRemote != "" {
		resolved, _ := s.userSettings() // With a mistake in the settings, only github.com counts.
		var err error
		if _, _, onGitHub, err = place.Forge(ctx, resolved.GitHubHosts); err == nil {
			s.sweeping.onGitHub[place.Project.Profile] = onGitHub
		}
	}
	tip, _ := place.Repo().Resolve(ctx, place.BaseRef(base, onGitHub))
	return tip
}

// Radar implements api.Service.
func (s *Service) Radar(ctx context.Context, request api.ProjectRef) ([]board.Card, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return nil, err
	}
	live, err := s.sweep(ctx, project)
	return s.cards(slices.DeleteFunc(live, func(t *ticket.Ticket) bool { return len(t.Sweep.Clashes) == 0 }), err)
}
