package step

import (
	"context"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// finalCommit squashes the tested tree into one commit on the base, once hooks, audit and secret scan allow it.
func (j *Job) finalCommit(ctx context.Context) (Outcome, error) {
	repo := j.Repo()
	final := artifact.FinalCommit{Tree: j.tested().Tree}
	var err error
	if final.Wording, err = j.wording(ctx); err != nil {
		return Outcome{}, err
	}
	if err := j.addTrailers(ctx, &final); err != nil {
		return Outcome{}, err
	}
	if err := j.refuseInputs(ctx, final.Tree); fault.Is(err, codeInputDelivered) {
		return j.anotherRound(ticket.CommitFix, "Keep the copied inputs out", fault.From(err))
	} else if err != nil {
		return Outcome{}, err
	}
	if outcome, passed, err := j.applyHookPolicy(ctx, &final); !passed {
		return outcome, err
	}
	changes, err := j.auditFiles(ctx, &final)
	if err != nil {
		return Outcome{}, err
	}
	for _, guard := range []func(context.Context, *artifact.FinalCommit, []git.FileChange) (Outcome, error){j.scanSecrets, j.guardWorkflows} {
		if outcome, err := guard(ctx, &final, changes); err != nil || outcome.Stop != nil {
			return outcome, err
		}
	}
	final.Commit, err = j.squash(ctx, final)
	if err == nil {
		err = repo.SetRef(ctx, j.Refs()+"/final", final.Commit)
	}
	if err == nil {
		err = j.Worktree().Advance(ctx, final.Commit)
	}
	return Outcome{Document: final}, err
}

// squash keeps the last final commit if nothing differs, since a new one would run CI again and dismiss approvals.
func (j *Job) squash(ctx context.Context, final artifact.FinalCommit) (string, error) {
	repo, base := j.Repo(), j.record().BaseCommit()
	if last := artifact.Get[artifact.FinalCommit](j.Artifacts, flow.FinalCommit); last != nil && last.Tree == final.Tree && last.Message == final.Message {
		if parent, _ := repo.Resolve(ctx, last.Commit+"^"); parent == base {
			return last.Commit, nil
		}
	}
	return repo.Commit(ctx, git.NewCommit{Tree: final.Tree, Parents: []string{base}, Message: final.Message, Final: true, SignOff: j.Ticket.Settings.SignOff})
}

// auditFiles sorts the worktree's changes into those that are delivered and those that stay behind.
func (j *Job) auditFiles(ctx context.Context, final *artifact.FinalCommit) ([]git.FileChange, error) {
	changes, err := j.Repo().Changes(ctx, j.record().BaseCommit(), final.Tree)
	if err != nil {
		return nil, err
	}
	final.Add("Files", artifact.Pass, "%s delivered.", ticket.Count(len(changes), "file"))
	present, err := j.Worktree().Capture(ctx)
	if err != nil || present == final.Tree {
		return changes, err
	}
	left, err := j.Repo().Changes(ctx, final.Tree, present)
	final.Add("Local only", artifact.Warning, "Left out, as no bead made them: %s.", strings.Join(firstOf(paths(left)), ", "))
	return changes, err
}

// guardWorkflows stops before a push that would run changed CI code with the repository's secrets.
func (j *Job) guardWorkflows(ctx context.Context, _ *artifact.FinalCommit, changes []git.FileChange) (Outcome, error) {
	workflows := slices.DeleteFunc(paths(changes), func(path string) bool {
		path = strings.ToLower(path)
		return !strings.HasPrefix(path, ".github/workflows/") && !strings.HasPrefix(path, ".github/actions/")
	})
	change := j.record().Judged()
	if len(workflows) == 0 || j.Ticket.Grants.Has(ticket.GateWorkflows, change) {
		return Outcome{}, nil
	}
	if _, _, pushes, err := j.Forge(ctx, j.config.GitHubHosts); err != nil || !pushes {
		return Outcome{}, err
	}
	return gate(ticket.GateWorkflows, change, "CI workflows changed",
		"Once pushed, these run with the repository's secrets. Nothing has been pushed yet.", firstOf(workflows)...)
}
