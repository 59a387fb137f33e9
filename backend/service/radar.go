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

// radars holds each project's radar.
type radars struct {
	sync.Mutex
	of map[int64]*projectRadar
}

type projectRadar struct {
	radar.Radar
	// branches spares reading a ticket's artifacts until another of its beads has landed.
	branches map[build]radar.Branch
	// remotes and onGitHub remember where the project delivers.
	remotes  ticket.Profile
	onGitHub bool
}

type build struct {
	tag          string
	round, beads int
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
	s.radars.Lock()
	defer s.radars.Unlock()
	for _, column := range []ticket.Column{ticket.Build, ticket.Review} {
		tickets, err := s.store.Cards(store.Listing{ProjectID: project.ID, Column: column, Limit: mostBranchesOfColumn})
		if err != nil {
			return nil, err
		}
		live = append(live, slices.DeleteFunc(tickets, func(t *ticket.Ticket) bool { return !t.HasLiveBranch() })...)
	}
	if len(live) == 0 {
		delete(s.radars.of, project.ID)
		return nil, nil
	}
	slices.SortFunc(live, func(a, b *ticket.Ticket) int { return cmp.Compare(a.ID, b.ID) })
	place := step.Place{Data: s.Data, Project: project}
	branches, err := s.branches(ctx, place, live)
	if err != nil {
		return live, err
	}
	found, news := s.radars.of[project.ID].Sweep(ctx, place.Repo(), branches), map[string][]ticket.Clash{}
	for _, t := range live {
		if clashes := found[t.Key]; len(clashes)+len(t.Clashes) > 0 && !reflect.DeepEqual(clashes, t.Clashes) {
			t.Clashes, news[t.Key] = clashes, clashes
		}
	}
	if ctx.Err() != nil || len(news) == 0 {
		return live, ctx.Err()
	}
	return live, s.engine.NoticeClashes(news)
}

func (s *Service) branches(ctx context.Context, place step.Place, live []*ticket.Ticket) (branches []radar.Branch, err error) {
	s.importEnvironment()
	known := s.radars.of[place.Project.ID]
	if known == nil || known.remotes != place.Project.Profile {
		known = &projectRadar{remotes: place.Project.Profile}
		resolved, _ := step.Place{Data: s.Data}.Resolve() // With a mistake in the settings, only github.com counts.
		if _, _, known.onGitHub, err = place.Forge(ctx, resolved.GitHubHosts); err != nil {
			return nil, err
		}
		s.radars.of[place.Project.ID] = known
	}
	kept, tips := map[build]radar.Branch{}, map[string]string{}
	for _, t := range live {
		now := build{t.Tag, len(t.Requalified), t.Summary.BeadsDone}
		branch, unchanged := known.branches[now]
		if !unchanged {
			record, err := s.store.Record(t.Key)
			if err != nil {
				return nil, err
			}
			branch = radar.Branch{Key: t.Key, From: record.BaseCommit(), Head: record.Head()}
		}
		if _, read := tips[t.Base]; !read {
			ref := "refs/heads/" + t.Base
			if known.onGitHub {
				ref = "refs/remotes/" + place.Project.BaseRemote + "/" + t.Base
			}
			tips[t.Base], _ = place.Repo().Resolve(ctx, ref) // A base that is gone conflicts with nothing.
		}
		branch.Base, branch.Tip = t.Base, cmp.Or(t.Footing.Commit, tips[t.Base])
		kept[now], branches = branch, append(branches, branch)
	}
	known.branches = kept
	return branches, nil
}

// Radar implements api.Service.
func (s *Service) Radar(ctx context.Context, request api.ProjectRef) ([]board.Card, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return nil, err
	}
	live, err := s.sweep(ctx, project)
	return s.cards(slices.DeleteFunc(live, func(t *ticket.Ticket) bool { return len(t.Clashes) == 0 }), err)
}
