package git

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/ticket"
)

// Without takes what setup and checks leave behind out of a delivery. It undoes each dropping, the last first, in every
// path that still is as that left it. One that is AddedOnly keeps its edits, unless an earlier one made the file.
func (r Repo) Without(ctx context.Context, tree string, droppings ...ticket.Dropping) (string, error) {
	var pairs [][2]string
	for _, dropping := range droppings {
		pairs = append(pairs, [2]string{dropping.Before, dropping.After}, [2]string{dropping.After, tree})
	}
	diffs, err := r.rawChangesOfTrees(ctx, pairs)
	if err != nil {
		return "", err
	}
	undoable, made := make([][]rawChange, len(droppings)), map[string]bool{}
	for i, dropping := range droppings {
		for _, change := range diffs[2*i] {
			path := change.before.path
			if made[path] = made[path] || change.before.mode == modeAbsent; made[path] || !dropping.AddedOnly {
				undoable[i] = append(undoable[i], change)
			}
		}
	}
	undone := changeSet{}
	for i, changes := range slices.Backward(undoable) {
		since := changeSet{}
		for _, change := range slices.AppendSeq(diffs[2*i+1], maps.Values(undone)) {
			since.add(change)
		}
		touched := footprintOf(slices.Collect(maps.Values(since)))
		for _, change := range changes {
			if !touched.Overlaps(change.before.path) {
				undone.add(rawChange{before: change.after, after: change.before})
			}
		}
	}
	var entries []entry
	for _, change := range undone {
		entries = append(entries, change.after)
	}
	// Removals come first, since a file may take the place of a folder.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.mode, b.mode) })
	return r.editTree(ctx, tree, entries)
}

// changeSet is the net effect of changes that follow one another, by path.
type changeSet map[string]rawChange

func (s changeSet) add(change rawChange) {
	if earlier, found := s[change.after.path]; found {
		change.before = earlier.before
	}
	if s[change.after.path] = change; change.before == change.after {
		delete(s, change.after.path)
	}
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
