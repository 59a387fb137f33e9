package service

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/forge"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// The pause between two looks at GitHub doubles while the same pull requests wait.
const (
	shortestPullPause = time.Second
	longestPullPause  = 2 * time.Minute
)

// pullWatch notices what is done on GitHub to the pull requests that wait for the user.
type pullWatch struct {
	*Service
	// clients are kept by project, since they make the requests conditional and remember a rate limit.
	clients map[int64]*forge.Client
	// merged holds the tickets that were told of their merge. One that then cannot finish asks the user, and is not told again.
	merged map[string]bool
}

func (s *Service) watchPulls() {
	watch := pullWatch{s, map[int64]*forge.Client{}, map[string]bool{}}
	var earlier []string
	for pause := shortestPullPause; s.life.Err() == nil; {
		seen := s.engine.Feed.Latest()
		keys := watch.lookAtAll(s.life)
		if s.reconciling.Swap(false) {
			s.engine.Reconsider()
		}
		if pause = min(2*pause, longestPullPause); len(keys) == 0 || !slices.Equal(keys, earlier) {
			pause = shortestPullPause
		}
		if earlier = keys; len(keys) == 0 {
			s.engine.Feed.Wait(s.life, seen)
		}
		select {
		case <-time.After(pause):
		case <-s.life.Done():
		}
	}
}

// lookAtAll returns the keys of the tickets that it watches. What fails is left for the next look.
func (w pullWatch) lookAtAll(ctx context.Context) (keys []string) {
	projects, _ := w.openProjects()
	ready, _ := w.store.WithChip(ids(projects), func(chip board.Chip) bool { return chip == board.ReadyToConfirm }, -1)
	// An unreachable GitHub is tried once for each project, not once for each ticket.
	failed := map[int64]bool{}
	for _, t := range ready {
		if t.Summary.PullRequest == 0 || w.merged[t.Tag] {
			continue
		}
		if keys = append(keys, t.Key); failed[t.ProjectID] {
			continue
		}
		if err := w.lookAt(ctx, t); err != nil {
			slog.Debug("a pull request was not read", "ticket", t.Key, "cause", err)
			failed[t.ProjectID] = fault.Is(err, forge.CodeUnreachable) || fault.Is(err, forge.CodeSignIn)
			if !fault.Is(err, forge.CodeRateLimit) {
				delete(w.clients, t.ProjectID)
			}
		}
	}
	return keys
}

func (w pullWatch) lookAt(ctx context.Context, t *ticket.Ticket) error {
	if w.clients[t.ProjectID] == nil {
		w.importEnvironment()
		place, err := w.place(t)
		if err != nil {
			return err
		}
		resolved, err := step.Place{Data: w.Data}.Resolve()
		if err != nil {
			return err
		}
		if w.clients[t.ProjectID], err = place.Connect(ctx, resolved.GitHubHosts); err != nil {
			return err
		}
	}
	pull, err := w.clients[t.ProjectID].Get(ctx, t.Summary.PullRequest)
	if err != nil || !engine.PullDiffers(t, pull) {
		return err
	}
	err = w.engine.NoticePull(t.Key, pull)
	w.merged[t.Tag] = pull.Merged && err == nil
	return err
}
