package step

import (
	"context"
	"slices"

	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// watchFiles runs the project's own commands, and records what they change so that it stays out of the delivery.
// It captures the tree before them, unless that is given.
func (j *Job) watchFiles(ctx context.Context, before string, addedOnly bool, commands func(*runlog.Writer) error) (after string, err error) {
	log, err := j.openLog()
	if err == nil {
		err = j.startWatch(ctx, before, addedOnly)
	}
	if err == nil {
		err = commands(log)
	}
	if err != nil {
		return "", err
	}
	return j.endWatch(ctx)
}

// startWatch saves the start first, so that commands cut short by a stop or a crash are accounted for by the next job.
func (j *Job) startWatch(ctx context.Context, before string, addedOnly bool) (err error) {
	if before == "" {
		if before, err = j.Worktree().Capture(ctx); err != nil {
			return err
		}
	}
	return j.saveDesk(func(desk *ticket.Desk) { desk.Watching = &ticket.Dropping{Before: before, AddedOnly: addedOnly} })
}

func (j *Job) endWatch(ctx context.Context) (after string, err error) {
	dropping := *j.desk().Watching
	if dropping.After, err = j.Worktree().Capture(ctx); err != nil {
		return "", err
	}
	changed := dropping.Before != dropping.After && !slices.Contains(j.desk().Droppings, dropping)
	for _, tree := range []string{dropping.Before, dropping.After} {
		if changed && err == nil {
			err = j.Repo().SetRef(ctx, j.Refs()+"/trees/"+tree, tree)
		}
	}
	if err != nil {
		return "", err
	}
	return dropping.After, j.saveDesk(func(desk *ticket.Desk) {
		if desk.Watching = nil; changed {
			desk.AddDropping(dropping)
		}
	})
}
