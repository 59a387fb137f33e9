package step

import (
	"context"

	"ropewalk/backend/turn"
)

// hold takes a turn until the job's outcome is saved, and then reads what the jobs before it have saved.
func (j *Job) hold(ctx context.Context, name string) error {
	release, err := turn.Take(ctx, j.Data+" "+name)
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
