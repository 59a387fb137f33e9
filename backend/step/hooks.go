package step

import (
	"context"
	"io"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// applyHookPolicy reports whether the commit may go ahead.
func (j *Job) applyHookPolicy(ctx context.Context, final *artifact.FinalCommit) (_ Outcome, passed bool, err error) {
	plan, policy := artifact.Get[artifact.SetupPlan](j.Artifacts, flow.SetupPlan), j.Ticket.Settings.GitHooks
	if err := j.ready(ctx, j.record().Head()); err != nil {
		return Outcome{}, false, err
	}
	validate, actual := policy == ticket.HooksValidate && len(plan.HookChecks) > 0, policy == ticket.HooksRun && len(plan.Hooks) > 0
	if !validate && !actual {
		if len(plan.Hooks) > 0 && policy == ticket.HooksValidate {
			final.Add("Git hooks", artifact.Warning, "Not run: %s. Name hook_checks to stand in for them, or set git_hooks to run.", strings.Join(plan.Hooks, ", "))
		}
		return Outcome{}, true, nil
	}
	before, err := j.Files(ctx)
	if err != nil {
		return Outcome{}, false, err
	}
	results, err := j.runHooks(ctx, final, plan, actual)
	if err != nil {
		return Outcome{}, false, err
	}
	after, err := j.Files(ctx)
	var outcome Outcome
	switch red := results.Red(); {
	case err != nil:
	case after != before:
		// What hooks rewrite is tested before it is delivered. Many fail just because they rewrote something.
		outcome, err = j.anotherRound(ticket.ToolEdits, "Edits made by the git hooks", fault.New("files_keep_changing", "The git hooks rewrote files."))
	case len(red) > 0:
		outcome, err = j.anotherRound(ticket.CommitFix, "Satisfy the commit checks",
			fault.New(git.CodeHookFailed, "The commit checks failed: %s.", red.Names()).WithDetail(describe(red)))
	default:
		final.Add("Git hooks", artifact.Pass, "Passed: %s.", results.Names())
		return Outcome{}, true, nil
	}
	return outcome, false, err
}

func (j *Job) runHooks(ctx context.Context, final *artifact.FinalCommit, plan *artifact.SetupPlan, actual bool) (results artifact.Results, err error) {
	limit := j.Ticket.Settings.CheckTimeout
	_, err = j.watchFiles(ctx, "", true, func(log *runlog.Writer) (err error) {
		if !actual {
			results, err = j.inOrder(ctx, log, plan.HookChecks, limit)
			return err
		}
		result, err := logged(ctx, log, ticket.Check{Name: "git hooks", Command: "git hooks"}, limit, func(ctx context.Context, out io.Writer) error {
			message, err := j.Worktree().RunHooks(ctx, j.record().BaseCommit(), final.Message, out)
			if fault.Is(err, git.CodeHookFailed) {
				return &sandbox.ExitError{Code: 1}
			} else if err == nil {
				final.Message = message
			}
			return err
		})
		results = artifact.Results{result}
		return err
	})
	return results, err
}
