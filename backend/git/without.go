package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/ticket"
)

// Without takes what setup and checks leave behind out of a delivery. It undoes each dropping, the last first, in every
// path that still is as that left it. One that is AddedOnly keeps its edits, unless an earlier one made the file.
func (r Repo) Without(ctx context.Context, tree string, droppings ...ticket.Dropping) (string, error) {
	undoable, made := make([][]entry, len(droppings)), map[string]bool{}
	for i, dropping := range droppings {
		changes, err := r.rawChanges(ctx, dropping.Before, dropping.After)
		if err != nil {
			return "", err
		}
		for _, change := range changes {
			path := change.before.path
			if made[path] = made[path] || change.before.mode == modeAbsent; made[path] || !dropping.AddedOnly {
				undoable[i] = append(undoable[i], change.before)
			}
		}
	}
	for i, dropping := range slices.Backward(droppings) {
		work, err := r.rawChanges(ctx, dropping.After, tree)
		if err != nil {
			return "", err
		}
		touched := footprintOf(work)
		if tree, err = r.editTree(ctx, tree, slices.DeleteFunc(undoable[i], func(e entry) bool { return touched.Overlaps(e.path) })); err != nil {
			return "", err
		}
	}
	return tree, nil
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
