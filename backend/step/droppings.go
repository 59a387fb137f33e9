package step

import (
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// watchFiles runs the project's own commands, and records what they change so that it stays out of the delivery.
// It captures the tree before them, unless that is given.
func (j *Job) watchFiles(ctx context.Context, before string, addedOnly bool, commands func() error) (after string, err error) {
	if before == "" {
		if before, err = j.Worktree().Capture(ctx); err != nil {
			return "", err
		}
	}
	// The start is saved first, so that commands cut short by a stop or a crash are accounted for by the next job.
	if err := j.save(func(t *ticket.Ticket) { t.Watching = &ticket.Dropping{Before: before, AddedOnly: addedOnly} }); err != nil {
		return "", err
	}
	if err := commands(); err != nil {
		return "", err
	}
	return j.endWatch(ctx)
}

func (j *Job) endWatch(ctx context.Context) (after string, err error) {
	dropping := *j.Ticket.Watching
	if dropping.After, err = j.Worktree().Capture(ctx); err != nil {
		return "", err
	}
	changed := dropping.Before != dropping.After && !slices.Contains(j.Ticket.Droppings, dropping)
	for _, tree := range []string{dropping.Before, dropping.After} {
		if changed && err == nil {
			err = j.Repo().SetRef(ctx, j.Refs()+"/trees/"+tree, tree)
		}
	}
	if err != nil {
		return "", err
	}
	return dropping.After, j.save(func(t *ticket.Ticket) {
		if t.Watching = nil; changed {
			t.Droppings = append(t.Droppings, dropping)
		}
	})
}

// verify runs the checks on the files as captured. It returns the tree to deliver, and whether the checks ran on
// exactly that: one that formats files changes it.
func (j *Job) verify(ctx context.Context, log *runlog.Writer, captured string, checks []ticket.Check) (results artifact.Results, tree string, exact bool, err error) {
	before, err := j.withoutDroppings(ctx, captured)
	if err != nil || len(checks) == 0 {
		return artifact.Results{}, before, true, err
	}
	after, err := j.watchFiles(ctx, captured, true, func() (err error) {
		results, err = j.checks(ctx, log, checks)
		return err
	})
	if err != nil || after == captured {
		return results, before, true, err
	}
	tree, err = j.withoutDroppings(ctx, after)
	return results, tree, tree == before, err
}
