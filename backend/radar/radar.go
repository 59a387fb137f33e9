// Package radar finds the branches that would conflict with each other or with their base. It touches no file and no ref.
package radar

import (
	"context"
	"slices"

	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// mostFiles is how many files a clash lists.
const mostFiles = 20

// Branch is the landed work of one ticket.
type Branch struct {
	Key string
	// From is the commit that the work lies on, and Head its last.
	From, Head string
	// Base names the branch that it is to merge into, and Tip is that branch's latest commit, if it is known.
	Base, Tip string
}

// Radar remembers what git has said about the commits of its last sweep, so that only new ones cost anything.
type Radar struct {
	changed   memo[git.Footprint]
	conflicts memo[[]string]
}

// memo keeps a result for as long as each sweep asks for it.
type memo[T any] struct{ last, now map[[3]string]T }

func (m *memo[T]) turn() { m.last, m.now = m.now, map[[3]string]T{} }

// get remembers a failure as nothing found, since a commit that git cannot read stays so.
func (m *memo[T]) get(ctx context.Context, key [3]string, find func() (T, error)) T {
	value, known := m.now[key]
	if !known {
		value, known = m.last[key]
	}
	if !known {
		value, _ = find()
	}
	if ctx.Err() == nil {
		m.now[key] = value
	}
	return value
}

// Sweep returns the clashes of each branch that has any. Git merges only the pairs that change the same paths.
func (r *Radar) Sweep(ctx context.Context, repo git.Repo, branches []Branch) map[string][]ticket.Clash {
	r.changed.turn()
	r.conflicts.turn()
	changed := func(from, to string) git.Footprint {
		return r.changed.get(ctx, [3]string{from, to}, func() (git.Footprint, error) { return repo.Footprint(ctx, from, to) })
	}
	merge := func(a, b string) []string {
		return r.conflicts.get(ctx, [3]string{min(a, b), max(a, b)}, func() ([]string, error) {
			_, files, err := repo.MergeTree(ctx, a, b)
			return files, err
		})
	}
	found := map[string][]ticket.Clash{}
	for i, a := range branches {
		own := changed(a.From, a.Head)
		if a.Tip != "" && a.Tip != a.From && own.Meets(changed(a.From, a.Tip)) {
			files := r.conflicts.get(ctx, [3]string{a.From, a.Head, a.Tip}, func() ([]string, error) {
				_, files, err := repo.Replay(ctx, a.From, a.Head, a.Tip)
				return files, err
			})
			found[a.Key] = append(clash(a.Base, true, files), found[a.Key]...)
		}
		for _, b := range branches[i+1:] {
			theirs := changed(b.From, b.Head)
			if a.Base != b.Base || !own.Meets(theirs) {
				continue
			}
			// Where the two lie on different commits of the base, the rest are one's conflicts with the base.
			files := slices.DeleteFunc(slices.Clone(merge(a.Head, b.Head)), func(file string) bool {
				return a.From != b.From && (!own.Overlaps(file) || !theirs.Overlaps(file))
			})
			found[a.Key], found[b.Key] = append(found[a.Key], clash(b.Key, false, files)...), append(found[b.Key], clash(a.Key, false, files)...)
		}
	}
	return found
}

func clash(with string, base bool, files []string) []ticket.Clash {
	if len(files) == 0 {
		return nil
	}
	listed := min(len(files), mostFiles)
	return []ticket.Clash{{With: with, Base: base, Files: files[:listed], More: len(files) - listed}}
}
