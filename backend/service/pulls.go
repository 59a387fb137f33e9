package service

import (
	"context"
	"log/slog"
	"maps"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/forge"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// The pause between two looks at a pull request grows by half while nothing changes. It starts at a second for each
// that is watched, which keeps all of them together below GitHub's limit of 900 requests a minute.
const (
	shortestPullPause = time.Second
	longestPullPause  = 2 * time.Minute
)

// pullWatch notices what is done on GitHub to the pull requests that tickets rest on.
type pullWatch struct {
	*Service
	// clients are kept by project, since they make the requests conditional and remember a rate limit.
	clients map[int64]*forge.Client
	looks   map[string]look
	// merged holds the tickets that were told of their merge. One that then cannot finish asks the user, and is not told again.
	merged map[string]bool
}

// look says when a pull request is read next.
type look struct {
	pushes int
	pause  time.Duration
	at     time.Time
}

func (s *Service) watchPulls() {
	watch := pullWatch{s, map[int64]*forge.Client{}, map[string]look{}, map[string]bool{}}
	for s.life.Err() == nil {
		seen := s.engine.Feed.Latest()
		next := watch.lookAtAll(s.life)
		if s.reconciling.Swap(false) {
			s.engine.Reconsider()
		}
		select {
		case <-time.After(shortestPullPause):
		case <-s.life.Done():
		}
		if next.IsZero() {
			s.engine.Feed.Wait(s.life, seen)
			continue
		}
		untilNext, cancel := context.WithDeadline(s.life, next)
		s.engine.Feed.Wait(untilNext, seen)
		cancel()
	}
}

// lookAtAll reads the pull requests whose turn has come, one at a time as GitHub asks, and returns the next turn.
func (w pullWatch) lookAtAll(ctx context.Context) (next time.Time) {
	projects, _ := w.openProjects()
	resting, _ := w.store.WithChip(ids(projects), func(chip board.Chip) bool { return chip == board.ReadyToConfirm || chip == board.Waiting }, -1)
	watched := map[string]*ticket.Ticket{}
	for _, t := range resting {
		if engine.Watched(t) && !w.merged[t.Tag] {
			watched[t.Tag] = t
		}
	}
	maps.DeleteFunc(w.looks, func(tag string, _ look) bool { return watched[tag] == nil })
	// A fault that is GitHub's is met once for each project, not once for each ticket.
	faults := map[int64]error{}
	for tag, t := range watched {
		turn := w.looks[tag]
		if turn.pushes != len(t.Pushed) {
			turn = look{pushes: len(t.Pushed)}
		}
		if !time.Now().Before(turn.at) && ctx.Err() == nil {
			if w.lookAt(ctx, t, faults) {
				turn.pause = 0
			}
			turn.pause = max(min(turn.pause*3/2, longestPullPause), time.Duration(len(watched))*shortestPullPause)
			turn.at = time.Now().Add(turn.pause)
		}
		if w.looks[tag] = turn; next.IsZero() || turn.at.Before(next) {
			next = turn.at
		}
	}
	for _, t := range watched {
		if err := faults[t.ProjectID]; err != nil {
			w.markStale(ctx, t, err)
		}
	}
	return next
}

// lookAt reports whether there was news.
func (w pullWatch) lookAt(ctx context.Context, t *ticket.Ticket, faults map[int64]error) bool {
	if faults[t.ProjectID] != nil {
		return false
	}
	client, err := w.client(ctx, t)
	if err != nil {
		faults[t.ProjectID] = err
		return false
	}
	pull, seen, err := client.Survey(ctx, t.Summary.PullRequest)
	switch {
	case fault.Is(err, forge.CodeRateLimit) || fault.Is(err, forge.CodeUnreachable):
		faults[t.ProjectID] = err
	case err != nil:
		// The user may have another token by the next look.
		delete(w.clients, t.ProjectID)
		if w.markStale(ctx, t, err); fault.Is(err, forge.CodeSignIn) {
			faults[t.ProjectID] = err
		}
	case engine.PullDiffers(t, pull, seen):
		if err = w.engine.NoticePull(t.Key, pull, seen); err == nil && pull.Merged {
			w.merged[t.Tag] = true
		}
		return err == nil
	}
	return false
}

func (w pullWatch) markStale(ctx context.Context, t *ticket.Ticket, cause error) {
	if why := fault.From(cause).Message; why != t.Watch.Stale && ctx.Err() == nil {
		if err := w.engine.NoticeStale(t.Key, why); err != nil {
			slog.Debug("a pull request was not marked stale", "ticket", t.Key, "cause", err)
		}
	}
}

func (w pullWatch) client(ctx context.Context, t *ticket.Ticket) (*forge.Client, error) {
	if client := w.clients[t.ProjectID]; client != nil {
		return client, nil
	}
	w.importEnvironment()
	place, err := w.place(t)
	if err != nil {
		return nil, err
	}
	resolved, err := step.Place{Data: w.Data}.Resolve()
	if err == nil {
		w.clients[t.ProjectID], err = place.Connect(ctx, resolved.GitHubHosts)
	}
	return w.clients[t.ProjectID], err
}
