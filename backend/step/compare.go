package step

import (
	"context"
	"path"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/git"
	"ropewalk/backend/testreport"
	"ropewalk/backend/ticket"
)

// compare runs a check on the base with only its test files laid over it. If that could show something, it runs it on
// the change once more, for the names of the tests that pass there.
func (j *Job) compare(ctx context.Context, evidence *artifact.Evidence, check ticket.Check, touched []string, changes []git.FileChange) (err error) {
	without, err := j.runWithout(ctx, check, touched, "Without the change: the base, with only this check's test files.")
	if evidence.Without = without; err != nil {
		return err
	}
	red := !without.Passed && !without.TimedOut
	if left := j.unnamedTestFiles(ctx, *without, touched, changes); red && len(left) > 0 {
		// The check may be red only because a file of its own is missing.
		again, err := j.runWithout(ctx, check, slices.Concat(touched, left), "Without the change, and with the test files that the check does not name.")
		switch {
		case err != nil:
			return err
		case again.Passed:
			evidence.Without, evidence.Reason = again, "It passes without the change too, given these files that it does not name: "+join(firstOf(left))+"."
			return nil
		case slices.ContainsFunc(without.Failures, func(name string) bool { return again.Tests[name] == testreport.Passed }):
			evidence.Without = again
		}
	}
	untouched := len(touched) == 0 && len(evidence.TestFiles) > 0
	var with artifact.CommandResult
	if red || without.Passed && !without.RanNone && evidence.Preserves && untouched {
		if with, evidence.Reason, err = j.runWith(ctx, check); err != nil || evidence.Reason != "" {
			return err
		}
	}
	if evidence.Read(with, untouched); evidence.Reading == artifact.Preserved {
		if file := j.editedTestFile(ctx, with, changes); file != "" {
			evidence.Reading, evidence.Reason = artifact.PassingOnly, "It passes on both, but the change edits its tests, in "+file+"."
		}
	}
	return nil
}

func (j *Job) runWithout(ctx context.Context, check ticket.Check, files []string, note string) (result *artifact.CommandResult, err error) {
	base := j.record().BaseCommit()
	tree, err := j.Repo().Overlay(ctx, base, j.tested().Tree, files)
	if err != nil {
		return nil, err
	}
	err = j.atBase(ctx, func(desk *Job) error {
		laid, err := j.Repo().Commit(ctx, git.NewCommit{Tree: tree, Parents: []string{base}, Message: "The base, with tests"})
		if err == nil {
			err = desk.moveTo(ctx, laid)
		}
		if err == nil {
			result, err = desk.runOnce(ctx, check, note)
		}
		return err
	})
	return result, err
}

// runWith runs a check on the change. A doubt says why its result cannot be relied on.
func (j *Job) runWith(ctx context.Context, check ticket.Check) (_ artifact.CommandResult, doubt string, err error) {
	desk, head := j, j.record().Head()
	var extra []string
	if err = j.ready(ctx, head); err == nil {
		extra, err = j.extraIgnoredFiles(ctx)
	}
	// What an agent has left in ignored files is no part of the commit, so it must not be what makes a test pass.
	if err == nil && len(extra) > 0 {
		desk = j.atDesk(ticket.CleanDesk)
		err = desk.ready(ctx, head)
	}
	var with *artifact.CommandResult
	if err == nil {
		with, err = desk.runOnce(ctx, check, "With the change.")
	}
	switch {
	case err != nil:
		return artifact.CommandResult{}, "", err
	case !with.Passed && len(extra) > 0:
		return *with, "It fails in a fresh worktree of the change, which lacks these files that git ignores: " + join(firstOf(extra)) + ".", nil
	case !with.Passed || with.Flaky:
		return *with, "It is flaky with the change.", nil
	}
	// What passed must be what is delivered.
	if now, err := desk.Files(ctx); err != nil || now != j.tested().Tree {
		return *with, "The worktree no longer holds exactly the change.", err
	}
	return *with, "", nil
}

// extraIgnoredFiles are those in the ticket's worktree that setup and checks have not made on the base too.
func (j *Job) extraIgnoredFiles(ctx context.Context) ([]string, error) {
	own, err := j.Worktree().IgnoredFiles(ctx)
	if err != nil || len(own) == 0 {
		return nil, err
	}
	onBase, err := j.atDesk(ticket.BaseDesk).Worktree().IgnoredFiles(ctx)
	slices.Sort(onBase)
	return slices.DeleteFunc(own, func(file string) bool {
		_, found := slices.BinarySearch(onBase, file)
		return found
	}), err
}

// unnamedTestFiles are the changed files that a check may need, though it does not name them: fixtures, helpers, and
// new scripts in its command. Other tests count only if none of its own gave a verdict.
func (j *Job) unnamedTestFiles(ctx context.Context, without artifact.CommandResult, named []string, changes []git.FileChange) (files []string) {
	gaveVerdict := len(without.Tests.Having(testreport.Failed)) > 0
	for _, change := range changes {
		switch file := change.Path; {
		case without.Passed || slices.Contains(named, file) || change.Status == git.Deleted:
		case change.Status == git.Added && isScript(file) && mentions(without.Command, file),
			looksLikeTest(file) && (!gaveVerdict || len(files) >= mostCompared || len(j.testsIn(ctx, j.tested().Tree, file)) == 0):
			files = append(files, file)
		}
	}
	return files
}

// editedTestFile returns a file of the base's tests that the change edits and the check runs, whichever it names.
func (j *Job) editedTestFile(ctx context.Context, with artifact.CommandResult, changes []git.FileChange) string {
	ran := strings.Join(with.Tests.Having(testreport.Passed), "\n") + "\n"
	for _, change := range changes {
		if change.Status == git.Added || !looksLikeTest(change.Path) {
			continue
		}
		if mentions(with.Command, change.Path) || slices.ContainsFunc(j.testsIn(ctx, j.tested().Tree, change.Path), func(name string) bool {
			return strings.Contains(ran, name+"\n")
		}) {
			return change.Path
		}
	}
	return ""
}

func (j *Job) testsIn(ctx context.Context, tree, file string) []string {
	if !testPatterns().source.MatchString(file) {
		return nil
	}
	text, _ := j.Repo().ReadFile(ctx, tree, file) // A file that is not there has no tests.
	return declaredTests(string(text))
}

func isScript(file string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl"}, path.Ext(file))
}

func shellWords(command string) []string {
	return strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()'\"=", r) })
}

func mentions(command, file string) bool {
	return slices.ContainsFunc(shellWords(command), func(word string) bool { return path.Clean(word) == file })
}
