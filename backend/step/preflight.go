package step

import (
	"context"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// preflight is the part of readiness that can be judged only once the ticket is planned.
func (j *Job) preflight(ctx context.Context) (Outcome, error) {
	var report artifact.Report
	record := j.record()
	if problems := record.Paper(artifact.OfBlueprint).Check(record.Rules(artifact.OfBlueprint)); record.Drafts(artifact.OfBlueprint) && len(problems) > 0 {
		return Outcome{}, fault.New("unsound_blueprint", "The blueprint no longer fits the ticket.").WithDetail(lines(problems.Lines())).WithRemedy("Edit the blueprint.")
	}
	report.Add("Bead graph", artifact.Pass, "%s, with no cycle and every criterion covered.", ticket.Count(record.Planned(), "bead"))
	var approved []string
	for _, task := range flow.Plan(record) {
		if task.Step == flow.Approve {
			approved = append(approved, artifact.Get[artifact.Approval](j.Artifacts, task.Name).Subject)
		}
	}
	if len(approved) > 0 {
		report.Add("Artifacts", artifact.Pass, "Approved: %s.", strings.ReplaceAll(join(approved), "-", " "))
	}
	if j.Ticket.Answered {
		report.Add("Agent answers", artifact.Pass, "The implementer's agent has handed in a result for this ticket.")
	}
	return Outcome{Document: &report}, j.inspectWorktree(ctx, &report)
}

func (j *Job) inspectWorktree(ctx context.Context, report *artifact.Report) error {
	if other := j.Worktree().OtherOwner(); other != "" {
		return fault.New("worktree_taken", "The branch %s is checked out in %s.", j.Ticket.Branch, other).WithRemedy("Switch that folder to another branch, then retry.")
	}
	report.Add("Owner", artifact.Pass, "No other worktree has its branch.")
	if j.Ticket.Worktree == "" || !j.Worktree().Exists() {
		report.Add("Worktree", artifact.Pass, "A fresh one is made next.")
		return nil
	}
	tree, err := j.Files(ctx)
	if err != nil {
		return err
	}
	changes, err := j.Repo().Changes(ctx, j.desk().At, tree)
	if len(changes) > 0 {
		report.Add("Worktree", artifact.Warning, "It has edits that no bead made: %s.", join(firstOf(paths(changes))))
	} else {
		report.Add("Worktree", artifact.Pass, "It is present and clean.")
	}
	return err
}
