package step

import (
	"context"
	"slices"
)

// dependenciesConflict says that setup has to wait, since it cannot read a list of dependencies with markers in it.
func (j *Job) dependenciesConflict() bool {
	return slices.ContainsFunc(j.state().Conflicts, namesDependencies)
}

// captureResolved captures a submission's files, after the setup that waited for its conflicts to be resolved.
func (j *Job) captureResolved(ctx context.Context) (string, error) {
	captured, err := j.Worktree().Capture(ctx)
	if err != nil || !j.dependenciesConflict() {
		return captured, err
	}
	if err := j.refuseMarkers(ctx, captured); err != nil {
		return "", err
	}
	if _, err := j.setUp(ctx); err != nil {
		return "", err
	}
	return j.Worktree().Capture(ctx)
}
