package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Without returns the tree with the changes from before to after undone, in every path that still is as it was in
// after. With addedOnly it only drops new files. It takes what setup and checks leave behind out of a delivery.
func (r Repo) Without(ctx context.Context, tree, before, after string, addedOnly bool) (string, error) {
	if before == after {
		return tree, nil
	}
	droppings, err := r.rawChanges(ctx, before, after)
	if err != nil {
		return "", err
	}
	work, err := r.rawChanges(ctx, after, tree)
	if err != nil {
		return "", err
	}
	touched := footprintOf(work)
	var undo []entry
	for _, change := range droppings {
		if !touched.Overlaps(change.before.path) && (!addedOnly || change.before.mode == modeAbsent) {
			undo = append(undo, change.before)
		}
	}
	return r.editTree(ctx, tree, undo)
}

// editTree sets the entries in a tree. One whose mode is modeAbsent is removed.
func (r Repo) editTree(ctx context.Context, tree string, entries []entry) (string, error) {
	if len(entries) == 0 {
		return tree, nil
	}
	scratch, err := os.MkdirTemp("", "ropewalk-index-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	git := func(args ...string) call {
		return r.git(args...).plainIndex().env("GIT_INDEX_FILE", filepath.Join(scratch, "index"))
	}
	var lines strings.Builder
	for _, e := range entries {
		lines.WriteString(e.indexLine())
	}
	if err := git("read-tree", noOptions, tree).run(ctx); err != nil {
		return "", err
	}
	if err := git("update-index", "-z", "--index-info").fed(lines.String()).run(ctx); err != nil {
		return "", err
	}
	return git("write-tree", "--missing-ok").text(ctx)
}

// Overlay returns the tree of a commit with only these files as they are in another tree.
func (r Repo) Overlay(ctx context.Context, base, from string, files []string) (string, error) {
	tree, err := r.TreeOf(ctx, base)
	if err != nil {
		return "", err
	}
	changes, err := r.rawChanges(ctx, tree, from)
	if err != nil {
		return "", err
	}
	wanted := map[string]bool{}
	for _, file := range files {
		wanted[file] = true
	}
	var entries []entry
	for _, change := range changes {
		if wanted[change.after.path] {
			entries = append(entries, change.after)
		}
	}
	return r.editTree(ctx, tree, entries)
}
