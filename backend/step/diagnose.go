package step

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// The faults of a regression test.
const (
	codeUnproven = "not_reproduced"
	codeTampered = "test_changed"
)

type diagnosisDraft struct {
	artifact.Diagnosis
	contest
}

// diagnose uses the worktree as scratch space, and leaves it as it began.
func (j *Job) diagnose(ctx context.Context, b brief) (paper artifact.Paper, err error) {
	if err := j.forgetOtherInputs(); err != nil {
		return paper, err
	}
	if kept := j.state().Diagnosed; kept != nil {
		err = json.Unmarshal(kept, &paper)
	} else if paper, err = j.investigate(ctx, b); err == nil {
		kept, _ = json.Marshal(paper) // Plain data always encodes.
		err = j.saveState(func(s *ticket.StepState) { s.Diagnosed = kept })
	}
	if err != nil {
		return paper, err
	}
	return paper, j.reset(ctx, j.record().BaseCommit(), "Diagnosis")
}

// investigate has the agent find the cause and write a test, which counts only once the app has seen it fail.
func (j *Job) investigate(ctx context.Context, b brief) (artifact.Paper, error) {
	reproduction := artifact.Reproduction{Reason: "The agent could not make the bug happen."}
	draft, err := converse(ctx, j, talk[diagnosisDraft]{
		title: "Diagnose", seat: j.Ticket.Settings.Implementer, prompt: "diagnose", brief: b,
		writes: func(ctx context.Context) error { return j.startClean(ctx, j.record().BaseCommit()) },
		check: func(draft diagnosisDraft) artifact.Problems {
			if draft.Requalify != "" {
				return nil
			}
			return artifact.Content{Diagnosis: &draft.Diagnosis}.Check(artifact.Rules{})
		},
		review: func(ctx context.Context, draft diagnosisDraft) (string, error) {
			if draft.Test == nil || draft.Requalify != "" {
				return "", nil
			}
			evidence, err := j.reproduce(ctx, *draft.Test)
			if fault.Is(err, codeUnproven) {
				evidence.Reason = "Its test was rejected. " + fault.From(err).Message
			}
			if reproduction = evidence; fault.Is(err, codeUnproven) && j.state().SentBack >= mostSendBacks {
				return "", nil
			}
			return j.sendBack(err)
		},
	})
	if err == nil && draft.Requalify != "" {
		err = j.requalify(draft.Requalify)
	}
	if reproduction.Commit == "" {
		draft.Test = nil
	}
	return artifact.Paper{Content: artifact.Content{Diagnosis: &draft.Diagnosis}, Origin: artifact.Drafted, Reproduction: &reproduction}, err
}

// reproduce runs the test on the base with nothing but the test's own files changed, and keeps those in a commit.
func (j *Job) reproduce(ctx context.Context, test artifact.RegressionTest) (evidence artifact.Reproduction, err error) {
	base := j.record().BaseCommit()
	tree, err := j.Files(ctx)
	if err != nil {
		return evidence, err
	}
	changes, err := j.Repo().Changes(ctx, base, tree)
	strays := slices.DeleteFunc(paths(changes), func(changed string) bool {
		return slices.ContainsFunc(test.Files, func(file string) bool { return path.Clean(file) == changed })
	})
	if err == nil && len(strays) > 0 {
		err = fault.New(codeUnproven, "Files were changed that are no part of the test: %s.", strings.Join(firstOf(strays), ", "))
	}
	failure := lookFor(strings.TrimSpace(test.FailsWith))
	if err == nil {
		_, err = j.watchFiles(ctx, "", true, func(log *runlog.Writer) (err error) {
			evidence.Result, err = j.command(ctx, log, regressionCheck(test), j.Ticket.Settings.CheckTimeout, failure)
			return err
		})
	}
	if err == nil {
		err = requireFailure(test, evidence.Result, failure.seen)
	}
	if err != nil {
		return evidence, err
	}
	commit, err := j.Repo().Commit(ctx, git.NewCommit{Tree: tree, Parents: []string{base}, Message: j.Ticket.Key + ": regression test"})
	if err == nil {
		evidence.Commit, err = commit, j.Repo().SetRef(ctx, j.Refs()+"/regression/"+commit, commit)
	}
	return evidence, err
}

func regressionCheck(test artifact.RegressionTest) ticket.Check {
	return ticket.Check{Name: "regression test", Command: test.Script()}
}

func requireFailure(test artifact.RegressionTest, result artifact.CommandResult, asDescribed bool) error {
	var why string
	switch {
	case result.Passed:
		return fault.New(codeUnproven, "The test passes before any fix, so it does not show the bug.")
	case result.ExitCode == 126 || result.ExitCode == 127:
		why = "The test's command cannot be run."
	case !asDescribed:
		why = fmt.Sprintf("The test fails, but for another reason: its output does not hold %q.", ticket.Shorten(test.FailsWith, 200))
	default:
		return nil
	}
	return fault.New(codeUnproven, "%s", why).WithDetail(describe(artifact.Results{result}))
}

// layRegressionTest puts the diagnosis's test into the worktree of the bead that fixes the bug, as uncommitted edits.
func (j *Job) layRegressionTest(ctx context.Context, base string) error {
	record := j.record()
	if !j.Task.Bead.Fixes || record.Regression() == nil || j.state().Laid {
		return nil
	}
	tree, _, err := j.Repo().MergeTree(ctx, base, record.Diagnosis().Reproduction.Commit)
	if err == nil {
		err = j.lay(ctx, tree, base, "Before adding the regression test")
	}
	if err != nil {
		return err
	}
	return j.saveState(func(s *ticket.StepState) { s.Laid = true })
}

// guardRegressionTest refuses a tree that has lost a line of the test that the app saw fail. Spacing may differ.
func (j *Job) guardRegressionTest(ctx context.Context, tree string) error {
	record := j.record()
	if record.RegressionOf(j.Task.Bead) == nil && (!record.Fixed() || j.Desk != ticket.OwnDesk) {
		return nil
	}
	commit := record.Diagnosis().Reproduction.Commit
	changes, err := j.Repo().Changes(ctx, record.FirstBase(), commit)
	for _, change := range changes {
		squeezed := func(object string) string {
			text, _ := j.Repo().ReadFile(ctx, object, change.Path) // A file that is not there has no lines.
			return strings.NewReplacer(" ", "", "\t", "", "\r", "").Replace(string(text))
		}
		if losesLine(squeezed(record.FirstBase()), squeezed(commit), squeezed(tree)) {
			return fault.New(codeTampered, "The regression test in %s was changed.", change.Path).
				WithDetail(fmt.Sprintf("git show %s:%s", commit, change.Path))
		}
	}
	return err
}

// losesLine reports whether a line that the test added to a file is gone from it now. A formatter may have wrapped it.
func losesLine(before, test, now string) bool {
	// Whole lines are looked up, since searching for each would take minutes in a large fixture.
	whole, joined := map[string]bool{}, strings.ReplaceAll(now, "\n", "")
	for line := range strings.SplitSeq(before+"\n"+now, "\n") {
		whole[line] = true
	}
	return slices.ContainsFunc(strings.Split(test, "\n"), func(line string) bool {
		return !whole[line] && !strings.Contains(before, line) && !strings.Contains(joined, line)
	})
}
