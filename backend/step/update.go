package step

import (
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// planUpdate returns the change that appends a bead which brings the ticket onto the base as it is now. It is nil if
// the base has not moved.
func (j *Job) planUpdate(ctx context.Context, local bool) (func(flow.Record) error, error) {
	repo, record, base := j.Repo(), j.record(), j.Ticket.Base
	onto := j.Ticket.Footing.Commit
	var err error
	if onto == "" && local {
		onto, err = repo.Resolve(ctx, "refs/heads/"+base)
	} else if onto == "" {
		onto, err = repo.Fetch(ctx, j.Project.BaseRemote, base)
	}
	if err != nil || onto == record.BaseCommit() {
		return nil, err
	}
	_, conflicts, err := repo.Replay(ctx, record.BaseCommit(), record.Head(), onto)
	if err == nil {
		err = repo.SetRef(ctx, j.Refs()+"/bases/"+onto, onto)
	}
	description := "No file conflicts."
	if len(conflicts) > 0 {
		description = lines(firstOf(conflicts))
	}
	return func(r flow.Record) error {
		if err := r.Append(ticket.BaseUpdate, "Update from "+base, description); err != nil {
			return err
		}
		r.State(r.BeadStep(r.Added[len(r.Added)-1].ID)).Onto = onto
		return nil
	}, err
}

// restack brings a built ticket up to date once the ticket under it has changed or merged.
func (j *Job) restack(ctx context.Context) (Outcome, error) {
	_, _, onGitHub, err := j.Forge(ctx, j.config.GitHubHosts)
	var update func(flow.Record) error
	if err == nil {
		update, err = j.planUpdate(ctx, !onGitHub)
	}
	if outcome, passing := j.waitForForge(nil, err); passing {
		return outcome, nil
	}
	return Outcome{Document: artifact.Receipt{}, Apply: update}, err
}

// update lays the ticket's change on its new base, as uncommitted edits. It returns a landing if no file conflicts.
func (j *Job) update(ctx context.Context) (*artifact.Landing, error) {
	record, onto := j.record(), j.state().Onto
	head := record.Head()
	tree, conflicts, err := j.Repo().Replay(ctx, record.BaseCommit(), head, onto)
	if err != nil {
		return nil, err
	}
	fresh := !j.state().Laid || !j.Worktree().Exists()
	if fresh {
		if err = j.startClean(ctx, head); err == nil {
			err = j.lay(ctx, tree, head, "Before updating from the base")
		}
	}
	if err == nil {
		err = j.saveState(func(s *ticket.StepState) {
			s.Laid, s.Conflicts, s.Berth = len(conflicts) > 0, conflicts, &ticket.Berth{Desk: j.Desk, Base: head}
		})
	}
	switch {
	case err != nil:
		return nil, err
	case len(conflicts) == 0:
		summary := fmt.Sprintf("Brought up to date with %s.", j.Ticket.Base)
		return &artifact.Landing{Submission: artifact.Submission{Summary: summary}, Parent: head, Tree: tree}, nil
	case !fresh || slices.ContainsFunc(conflicts, namesDependencies):
		return nil, nil
	}
	// The agent's checks need the dependencies of the new base.
	changes, err := j.Repo().Changes(ctx, head, tree)
	if err == nil && slices.ContainsFunc(paths(changes), namesDependencies) {
		_, err = j.setUp(ctx)
	}
	return nil, err
}
