package step

import (
	"context"
	"sync"
)

// turns holds a one-place queue for each thing that jobs must use one at a time.
var turns sync.Map

// takeTurn waits until nobody else has the named turn.
func takeTurn(ctx context.Context, name string) (release func(), err error) {
	stored, _ := turns.LoadOrStore(name, make(chan struct{}, 1))
	turn, _ := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return sync.OnceFunc(func() { <-turn }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// hold takes a turn until the job's outcome is saved, and then reads what the jobs before it have saved.
func (j *Job) hold(ctx context.Context, name string) error {
	release, err := takeTurn(ctx, j.Data+" "+name)
	if err != nil {
		return err
	}
	j.held = append(j.held, release)
	return j.refresh()
}

func (j *Job) refresh() error {
	record, project, err := j.Engine.Fresh()
	if err == nil {
		*j.Ticket, j.Artifacts, j.Project = *record.Ticket, record.Artifacts, project
	}
	return err
}

// Release gives up the job's turns. The engine calls it once the outcome is saved.
func (j *Job) Release() {
	for _, release := range j.held {
		release()
	}
}
