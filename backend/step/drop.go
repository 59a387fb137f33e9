package step

import (
	"context"

	"ropewalk/backend/artifact"
)

// drop lands a bead that a revision has left nothing to do. What it had begun goes into a snapshot.
func (j *Job) drop(ctx context.Context) (Outcome, error) {
	if err := j.hold(ctx, "landing "+j.Ticket.Tag); err != nil {
		return Outcome{}, err
	}
	head := j.record().Head()
	tree, err := j.Repo().TreeOf(ctx, head)
	if err == nil && j.state().Berth.Base != "" && j.Worktree().Exists() {
		err = j.reset(ctx, head, "Before dropping a bead")
	}
	return Outcome{Document: artifact.Landing{
		Submission: artifact.Submission{Summary: "Dropped, as its criteria were removed."},
		Parent:     head, Commit: head, Tree: tree, Order: j.Ticket.Summary.BeadsDone + 1,
	}}, err
}
