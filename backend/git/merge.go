package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// CodeMoved refuses a merge into a branch that has moved since the caller looked.
const CodeMoved = "base_moved"

// MergeLocal merges a commit into a local branch, and returns the branch's new head. Where the branch is checked
// out, the files follow, and uncommitted work in other files stays as it is. Merging twice is harmless.
// With a tip, it refuses a branch that is no longer there.
func (r Repo) MergeLocal(ctx context.Context, base, tip, commit, message string) (string, error) {
	done, err := r.takeTurn(ctx, "merge")
	if err != nil {
		return "", err
	}
	defer done()
	head, err := r.Resolve(ctx, heads+base)
	if err != nil {
		return "", err
	}
	if tip != "" && head != tip {
		return "", fault.New(CodeMoved, "%s has moved.", base)
	}
	merged, err := r.mergeCommit(ctx, base, head, commit, message)
	if err != nil || merged == head {
		return merged, err
	}
	// Stopping halfway would leave the user's files between two commits.
	if err := r.moveBranch(context.WithoutCancel(ctx), base, head, merged); err != nil {
		return "", err
	}
	return merged, nil
}

func (r Repo) mergeCommit(ctx context.Context, base, head, commit, message string) (string, error) {
	if contained, err := r.IsAncestor(ctx, commit, head); err != nil || contained {
		return head, err
	}
	if ahead, err := r.IsAncestor(ctx, head, commit); err != nil {
		return "", err
	} else if ahead {
		return r.Resolve(ctx, commit)
	}
	tree, conflicts, err := r.MergeTree(ctx, head, commit)
	if err != nil {
		return "", err
	}
	if len(conflicts) > 0 {
		return "", fault.New(CodeConflict, "The change conflicts with %s in %s.", base, nameFiles(conflicts)).
			WithRemedy("On %s, run `git merge %.12s` and resolve the conflict. Then merge here again, to finish.", base, commit)
	}
	return r.Commit(ctx, NewCommit{Tree: tree, Parents: []string{head, commit}, Message: message, Final: true})
}

// MergeTree merges two commits without touching a file or a ref. The files in conflicts hold conflict markers.
func (r Repo) MergeTree(ctx context.Context, ours, theirs string) (tree string, conflicts []string, err error) {
	fields, err := r.git("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", noOptions, ours, theirs).fields(ctx)
	if err != nil && (!saidNo(err) || len(fields) < 2) {
		return "", nil, err
	}
	return fields[0], fields[1:], nil
}

func (r Repo) moveBranch(ctx context.Context, branch, from, to string) error {
	folder, err := r.checkoutOf(ctx, branch)
	if err != nil {
		return err
	}
	if folder == "" {
		return r.git("update-ref", "-m", "merge by Ropewalk", heads+branch, to, from).run(ctx)
	}
	w := Worktree{Repo: r, Branch: branch, Site: sandbox.Site{Worktree: folder}}
	if admin := w.admin(); admin != "" && disk.Exists(filepath.Join(admin, ownFolder)) {
		return w.fastForward(ctx, from, to)
	}
	err = Repo{Root: folder}.git("merge", "--ff-only", "--quiet", "--no-overwrite-ignore", "--no-autostash",
		"--no-verify-signatures", "--no-squash", to).with("submodule.recurse=false").online().run(ctx)
	if !fault.Is(err, CodeFailed) {
		return err
	}
	said := fault.From(err).Detail
	var files []string
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, "\t") {
			files = append(files, strings.TrimSpace(line))
		}
	}
	switch {
	case len(files) > 0:
		return uncommittedWork(folder, files)
	case strings.Contains(said, "unmerged files") || strings.Contains(said, "not concluded"):
		return unfinishedWork(branch)
	}
	return err
}

// checkoutOf returns the folder where a branch is checked out, if any.
func (r Repo) checkoutOf(ctx context.Context, branch string) (string, error) {
	for _, admin := range append(r.admins(), r.GitDir) {
		for _, rebase := range []string{"rebase-merge", "rebase-apply"} {
			if readLine(filepath.Join(admin, rebase, "head-name")) == heads+branch {
				return "", unfinishedWork(branch)
			}
		}
	}
	folder, err := r.git("for-each-ref", "--format=%(worktreepath)", heads+branch).text(ctx)
	if folder != "" && disk.Same(folder, r.GitDir) { // how git names a checkout whose git folder is elsewhere
		folder = r.Root
	}
	if !disk.Exists(folder) {
		return "", err
	}
	return folder, err
}

// fastForward moves one of the app's own worktrees, whose files git may only touch in the sandbox.
func (w Worktree) fastForward(ctx context.Context, from, to string) error {
	tree, err := w.Capture(ctx)
	if err != nil {
		return err
	}
	edits, err := w.Repo.rawChanges(ctx, from, tree)
	if err != nil {
		return err
	}
	incoming, err := w.Repo.rawChanges(ctx, from, to)
	if err != nil {
		return err
	}
	edited := footprintOf(edits)
	var inTheWay []string
	var entries []entry
	for _, change := range incoming {
		info, err := os.Lstat(filepath.Join(w.Site.Worktree, change.after.path))
		if edited.Overlaps(change.after.path) || change.before.mode == modeAbsent && err == nil && !info.IsDir() {
			inTheWay = append(inTheWay, change.after.path)
		}
		entries = append(entries, change.after)
	}
	if len(inTheWay) > 0 {
		return uncommittedWork(w.Site.Worktree, inTheWay)
	}
	if tree, err = w.Repo.editTree(ctx, tree, entries); err != nil {
		return err
	}
	files, err := w.files()
	if err != nil {
		return err
	}
	if err := files.checkout(ctx, tree); err != nil {
		return err
	}
	return w.Advance(ctx, to)
}

func uncommittedWork(folder string, files []string) error {
	return fault.New(CodeUncommittedWork, "Merging would overwrite uncommitted work in %s: %s.", folder, nameFiles(files)).
		WithRemedy("Commit, stash or move it, then merge again.")
}

func unfinishedWork(branch string) error {
	return fault.New(CodeUncommittedWork, "A merge, rebase or cherry-pick is under way on %s.", branch).
		WithRemedy("Finish or abort it, then merge again.")
}

func nameFiles(files []string) string { return strings.Join(ticket.FirstOf(files, 10), ", ") }
