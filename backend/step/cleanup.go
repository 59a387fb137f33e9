package step

import (
	"context"

	"ropewalk/backend/artifact"
	"ropewalk/backend/disk"
	"ropewalk/backend/flow"
)

// cleanUp never fails a ticket: what it cannot remove safely, it leaves and reports.
func (j *Job) cleanUp(ctx context.Context) (Outcome, error) {
	var report artifact.Report
	j.Runner.Release(j.Ticket.Worktree)
	removed := j.RemoveFiles(ctx, j.setupPlanned(), "Before clean-up")
	if ctx.Err() != nil {
		return Outcome{}, ctx.Err()
	}
	switch {
	case removed != nil:
		report.Add("Worktree", artifact.Warning, "Kept at %s. %v", j.Ticket.Worktree, removed)
	case j.Ticket.Worktree != "":
		report.Add("Worktree", artifact.Pass, "Removed, after a snapshot.")
	}
	if removed == nil {
		j.TidyBranch(ctx, j.record(), &report)
	}
	if number := j.Ticket.Summary.PullRequest; number != 0 && !j.Ticket.Summary.Merged {
		report.Add("Pull request", artifact.Pass, "#%d is left as it is on GitHub.", number)
	}
	report.Add("History", artifact.Pass, "Artifacts, logs and the diff are kept.")
	return Outcome{Document: report, Apply: func(r flow.Record) error {
		if removed == nil {
			r.Worktree, r.Desks = "", nil
		}
		return nil
	}}, nil
}

// RemoveFiles snapshots and removes the ticket's worktrees, then its temporary files.
func (p Place) RemoveFiles(ctx context.Context, plan artifact.SetupPlan, reason string) error {
	if err := p.RemoveDesks(ctx, plan, true, reason); err != nil {
		return err
	}
	return disk.RemoveAll(p.temp())
}

// TidyBranch deletes the ticket's branch only if it holds nothing that the base lacks.
func (p Place) TidyBranch(ctx context.Context, r flow.Record, report *artifact.Report) {
	// A carrier's branch is the user's own, and may be older than the ticket.
	if r.Branch == "" || r.Imported || !r.Kind().Builds() {
		return
	}
	tip, err := p.Repo().Resolve(ctx, "refs/heads/"+r.Branch)
	if err != nil {
		return
	}
	proposal := artifact.Get[artifact.Proposal](r.Artifacts, flow.Propose)
	if merged := r.Summary.Merged && tip == proposal.Commit; !merged && tip != r.BaseCommit() {
		report.Add("Branch", artifact.Pass, "%s is kept, with its unmerged work.", r.Branch)
	} else if err := p.Repo().DeleteBranch(ctx, r.Branch); err != nil {
		report.Add("Branch", artifact.Warning, "%s is kept. %v", r.Branch, err)
	} else {
		report.Add("Branch", artifact.Pass, "%s is deleted, as it holds no unmerged work.", r.Branch)
	}
}
