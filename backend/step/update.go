package step

import (
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// BaseRef names the branch that work merges into: the remote's as last fetched where it is delivered to GitHub, else the local one.
func (p Place) BaseRef(base string, onGitHub bool) string {
	if onGitHub {
		return "refs/remotes/" + p.Project.BaseRemote + "/" + base
	}
	return "refs/heads/" + base
}

// planUpdate returns the change that appends a bead which brings the ticket onto the base as it is now. It is nil if
// the base has not moved.
func (j *Job) planUpdate(ctx context.Context, local bool) (func(flow.Record) error, error) {
	repo, record, base := j.Repo(), j.record(), j.Ticket.Base
	onto := j.Ticket.Footing.Commit
	var err error
	if onto == "" && !local {
		_, err = repo.Fetch(ctx, j.Project.BaseRemote, base)
	}
	if onto == "" && err == nil {
		onto, err = repo.Resolve(ctx, j.BaseRef(base, !local))
	}
	if err != nil || onto == record.BaseCommit() {
		return nil, err
	}
	// A ticket may have started from a remote that is ahead of the local base, which then has nothing new.
	if behind, _ := repo.IsAncestor(ctx, onto, record.BaseCommit()); behind && local && j.Ticket.Restacks == 0 {
		return nil, nil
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
		if err := r.AppendBead(ticket.Bead{Cause: ticket.BaseUpdate, Title: "Update from " + base, Description: description, Files: firstOf(conflicts)}); err != nil {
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

// replay lays the ticket's change on its new base, or takes a bead out of it, as uncommitted edits. It returns a landing
// if no file conflicts.
func (j *Job) replay(ctx context.Context) (*artifact.Landing, error) {
	record, bead := j.record(), j.Task.Bead
	head := record.Head()
	from, to, onto := record.BaseCommit(), head, j.state().Onto
	clean := artifact.Landing{Submission: artifact.Submission{Summary: fmt.Sprintf("Brought up to date with %s.", j.Ticket.Base)}, Carries: record.Judged()}
	if bead.Cause == ticket.Revert {
		undone := record.Landing(bead.Of)
		from, to, onto = undone.Commit, undone.Parent, head
		clean = artifact.Landing{Submission: artifact.Submission{Summary: fmt.Sprintf("Took out the changes of bead %d.", bead.Of)}}
	}
	tree, conflicts, err := j.Repo().Replay(ctx, from, to, onto)
	if err != nil {
		return nil, err
	}
	fresh := !j.state().Laid || !j.Worktree().Exists()
	if fresh {
		if err = j.startClean(ctx, head); err == nil {
			err = j.lay(ctx, tree, head, "Before: "+ticket.Shorten(bead.Title, 60))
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
		clean.Parent, clean.Tree = head, tree
		return &clean, nil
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
