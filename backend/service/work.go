package service

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"strings"
	"sync"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/runlog"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

const (
	diffPage = 500
	// Git counts the lines of this many files in about 40 ms.
	manyFiles = 2000
)

// Log implements api.Service.
func (s *Service) Log(ctx context.Context, request api.LogRequest) (runlog.Page, error) {
	path, err := s.logPath(ctx, request)
	if err != nil {
		return runlog.Page{}, err
	}
	if request.Preview {
		// A mistake in a settings file must not hide the log.
		resolved, _ := s.userSettings()
		request.MaxText = resolved.LogPreview
	}
	return runlog.Read(path, request.Query)
}

func (s *Service) logPath(ctx context.Context, request api.LogRequest) (string, error) {
	if request.Run == api.SetupRun {
		project, err := s.project(ctx, request.Key)
		return step.Place{Data: s.Data, Project: project}.SetupLog(), err
	}
	place, err := s.placeOf(request.Key)
	if err != nil {
		return "", err
	}
	return place.Log(request.Run), nil
}

// diffCache keeps the files of the latest diff, so that paging through them asks git once.
type diffCache struct {
	sync.Mutex
	from, to string
	files    []git.FileChange
}

// has does not wait for a count that is under way.
func (c *diffCache) has(from, to string) bool {
	if !c.TryLock() {
		return false
	}
	defer c.Unlock()
	return c.from == from && c.to == to
}

func (c *diffCache) changes(ctx context.Context, repo git.Repo, from, to string) ([]git.FileChange, error) {
	c.Lock()
	defer c.Unlock()
	if c.from != from || c.to != to {
		files, err := repo.Changes(ctx, from, to)
		if err != nil {
			return nil, err
		}
		c.from, c.to, c.files = from, to, files
	}
	return c.files, nil
}

// Diff implements api.Service.
func (s *Service) Diff(ctx context.Context, request api.DiffRequest) (diff api.Diff, err error) {
	record, place, err := s.recordAndPlace(request.Key)
	if err != nil || record.BaseCommit() == "" {
		return diff, err
	}
	if err := place.Repo().Missing(); err != nil {
		return diff, err
	}
	diff.GitDir = place.Project.GitDir
	if diff.From, diff.To, err = s.sides(ctx, place, record, request); err != nil {
		return diff, err
	}
	var files []git.FileChange
	if request.Early && !s.diffs.has(diff.From, diff.To) {
		files, err = place.Repo().UncountedChanges(ctx, diff.From, diff.To)
	}
	if diff.Uncounted = len(files) > manyFiles; !diff.Uncounted && err == nil {
		files, err = s.diffs.changes(ctx, place.Repo(), diff.From, diff.To)
	}
	for _, file := range files {
		diff.Added, diff.Removed = diff.Added+file.Added, diff.Removed+file.Removed
	}
	start := min(max(request.Offset, 0), len(files))
	diff.Count, diff.Files = len(files), files[start:min(start+cmp.Or(max(request.Limit, 0), diffPage), len(files))]
	return diff, err
}

// sides picks the two objects to compare. Work in progress is read from the worktree, or a cancelled ticket's last snapshot.
func (s *Service) sides(ctx context.Context, place step.Place, record flow.Record, request api.DiffRequest) (from, to string, err error) {
	from, to = record.BaseCommit(), record.Head()
	switch {
	case request.Snapshot != "":
		if to, err = s.snapshot(ctx, place, request.Snapshot); err == nil {
			from, err = place.Repo().Resolve(ctx, to+"^")
		}
		return from, to, err
	case request.Bead != 0 && !slices.ContainsFunc(record.Beads(), func(bead ticket.Bead) bool { return bead.ID == request.Bead }):
		return "", "", fault.New(fault.NotFound, "%s has no bead %d.", record.Key, request.Bead)
	case request.Bead > 0:
		if landing := record.Landing(request.Bead); landing != nil {
			return landing.Parent, landing.Commit, nil
		}
		berth := record.State(record.BeadStep(request.Bead)).Berth
		if berth == nil || berth.Base == "" {
			return to, to, nil
		}
		from, place.Desk = berth.Base, berth.Desk
	}
	if (record.Phase == ticket.PhaseImplement || record.Hold == ticket.TakenOver) && place.Worktree().Exists() {
		to, err = place.Files(ctx)
	} else if record.Phase == ticket.PhaseCancelled && record.Summary.BeadsDone < record.Summary.Beads {
		var snapshots []git.Snapshot
		if snapshots, err = place.Repo().Snapshots(ctx, place.Refs()); len(snapshots) > 0 {
			to = snapshots[0].Commit
		}
	}
	return from, to, err
}

// DiffLines implements api.Service.
func (s *Service) DiffLines(ctx context.Context, request api.DiffLinesRequest) (page api.DiffLines, err error) {
	place, err := s.placeOf(request.Key)
	if err != nil {
		return page, err
	}
	if _, err := hex.DecodeString(request.From + request.To); err != nil {
		return page, fault.New(fault.Invalid, "A diff's sides are the object names that Diff gave.")
	}
	page.Lines, page.More, err = place.Repo().PatchPage(ctx, request.From, request.To, request.File, max(request.Offset, 0), cmp.Or(max(request.Limit, 0), diffPage))
	return page, err
}

// Snapshots implements api.Service.
func (s *Service) Snapshots(ctx context.Context, request api.TicketRef) ([]api.Snapshot, error) {
	place, err := s.placeOf(request.Key)
	if err != nil {
		return nil, err
	}
	return place.Repo().Snapshots(ctx, place.Refs())
}

// snapshot finds one of the ticket's own snapshots by the start of its commit.
func (s *Service) snapshot(ctx context.Context, place step.Place, name string) (string, error) {
	snapshots, err := place.Repo().Snapshots(ctx, place.Refs())
	at := slices.IndexFunc(snapshots, func(snapshot git.Snapshot) bool { return len(name) >= 4 && strings.HasPrefix(snapshot.Commit, name) })
	if err != nil || at < 0 {
		return "", cmp.Or(err, error(fault.New(fault.NotFound, "%s has no snapshot %q.", place.Ticket.Key, name)))
	}
	return snapshots[at].Commit, nil
}

// RestoreSnapshot implements api.Service.
func (s *Service) RestoreSnapshot(ctx context.Context, request api.SnapshotRequest) (api.Restored, error) {
	takenOver := func(t *ticket.Ticket) error {
		if t.Hold == ticket.TakenOver {
			return nil
		}
		return fault.New(fault.Refused, "Only the files of a ticket that you have taken over can be restored.").WithRemedy("Stop %s and take it over first.", t.Key)
	}
	place, err := s.placeOf(request.Key)
	if err == nil && place.Ticket.IsFinal() {
		return s.restoreAsBranch(ctx, place, request.Snapshot)
	}
	if err == nil {
		err = takenOver(place.Ticket)
	}
	if err != nil {
		return api.Restored{}, err
	}
	return api.Restored{}, s.engine.Reserve(request.Key, func(record flow.Record) error {
		commit, err := s.snapshot(ctx, place, request.Snapshot)
		if err := cmp.Or(err, takenOver(record.Ticket)); err != nil {
			return err
		}
		return place.Worktree().Restore(ctx, commit)
	})
}

func (s *Service) restoreAsBranch(ctx context.Context, place step.Place, snapshot string) (restored api.Restored, err error) {
	commit, err := s.snapshot(ctx, place, snapshot)
	if err == nil {
		restored.Branch, err = place.Repo().FreeBranch(ctx, place.Ticket.Key, "snapshot "+commit[:7])
	}
	if err != nil {
		return api.Restored{}, err
	}
	return restored, place.Repo().SetRef(ctx, "refs/heads/"+restored.Branch, commit)
}
