// Package radar finds the branches that would conflict with each other or with their base. It touches no file and no ref.
package radar

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// mostFiles is how many files a clash lists.
const mostFiles = 20

// Branch is the landed work of one ticket: as it is now, and as the last sweep saw it.
type Branch struct {
	Key string
	// On is the ticket on whose unmerged commit it stands.
	On          string
	Now, Before ticket.Sweep
}

func (b Branch) moved() bool { return b.Now.Head != b.Before.Head || b.Now.Base != b.Before.Base }

// known is what the last sweep found between the branch and another, or its base.
func (b Branch) known(with string, base bool) []ticket.Clash {
	return slices.DeleteFunc(slices.Clone(b.Before.Clashes), func(clash ticket.Clash) bool { return clash.With != with || clash.Base != base })
}

// Sweep gives each branch its clashes. Git merges only the pairs that change the same paths, and of which one has moved.
func Sweep(ctx context.Context, repo git.Repo, branches []Branch) (err error) {
	s := sweep{repo: repo, footprints: map[[2]string]git.Footprint{}}
	for i := range branches {
		if branches[i].Now.Clashes, err = s.withBase(ctx, branches[i]); err != nil {
			return err
		}
	}
	stacks := stacksOf(branches)
	for i := range branches {
		for k := i + 1; k < len(branches); k++ {
			a, b := &branches[i], &branches[k]
			if stacks[i].base != stacks[k].base || stacks[i].below[b.Key] || stacks[k].below[a.Key] {
				continue
			}
			clashes, err := s.between(ctx, *a, *b)
			if err != nil {
				return err
			}
			for _, clash := range clashes {
				a.Now.Clashes = append(a.Now.Clashes, clash)
				clash.With = a.Key
				b.Now.Clashes = append(b.Now.Clashes, clash)
			}
		}
	}
	return nil
}

// stack is what a branch stands on: other tickets, and under them the base that it will merge into.
type stack struct {
	below map[string]bool
	base  string
}

func stacksOf(branches []Branch) (stacks []stack) {
	byKey := map[string]Branch{}
	for _, branch := range branches {
		byKey[branch.Key] = branch
	}
	for _, branch := range branches {
		below := map[string]bool{}
		for byKey[branch.On].Key != "" && !below[branch.On] {
			below[branch.On], branch = true, byKey[branch.On]
		}
		stacks = append(stacks, stack{below, branch.Now.Base})
	}
	return stacks
}

type sweep struct {
	repo       git.Repo
	footprints map[[2]string]git.Footprint
}

func (s sweep) changed(ctx context.Context, from, to string) (_ git.Footprint, err error) {
	key := [2]string{from, to}
	if _, read := s.footprints[key]; !read {
		s.footprints[key], err = s.repo.Footprint(ctx, from, to)
	}
	return s.footprints[key], err
}

func (s sweep) withBase(ctx context.Context, branch Branch) ([]ticket.Clash, error) {
	now := branch.Now
	if now.Tip == "" || now.Tip == now.From {
		return nil, nil
	} else if !branch.moved() && now.Tip == branch.Before.Tip {
		return branch.known(now.Base, true), nil
	}
	own, err := s.changed(ctx, now.From, now.Head)
	theirs, failed := s.changed(ctx, now.From, now.Tip)
	if err = cmp.Or(err, failed); err != nil || !own.Meets(theirs) {
		return nil, err
	}
	_, files, err := s.repo.Replay(ctx, now.From, now.Head, now.Tip)
	if len(files) == 0 {
		return nil, err
	}
	// A ticket may have started from a remote that is ahead of the local base.
	if behind, err := s.repo.IsAncestor(ctx, now.Tip, now.From); behind || err != nil {
		return nil, err
	}
	return clash(now.Base, true, named(files)), nil
}

// between returns the first branch's clash with the second, if it has one.
func (s sweep) between(ctx context.Context, a, b Branch) ([]ticket.Clash, error) {
	if !a.moved() && !b.moved() {
		return a.known(b.Key, false), nil
	}
	own, err := s.changed(ctx, a.Now.From, a.Now.Head)
	theirs, failed := s.changed(ctx, b.Now.From, b.Now.Head)
	if err = cmp.Or(err, failed); err != nil || !own.Meets(theirs) {
		return nil, err
	}
	files, err := s.conflicts(ctx, a.Now.Head, b.Now.Head)
	oneSided := func(file string) bool { return !own.Overlaps(file) || !theirs.Overlaps(file) }
	if a.Now.From == b.Now.From || !slices.ContainsFunc(files, oneSided) {
		return clash(b.Key, false, files), err
	}
	// The two lie on different commits, so a file that only one has changed was renamed, or conflicts with what the other lies on.
	beneath, err := s.conflicts(ctx, a.Now.Head, b.Now.From)
	more, failed := s.conflicts(ctx, a.Now.From, b.Now.Head)
	files = slices.DeleteFunc(files, func(file string) bool {
		return oneSided(file) && (slices.Contains(beneath, file) || slices.Contains(more, file))
	})
	return clash(b.Key, false, files), cmp.Or(err, failed)
}

func (s sweep) conflicts(ctx context.Context, ours, theirs string) ([]string, error) {
	_, files, err := s.repo.MergeTree(ctx, ours, theirs)
	return named(files), err
}

// named takes off the commit that git appends to a file which has to make way for a folder.
func named(files []string) []string {
	suffix := regexp.MustCompile(`~[0-9a-f]{40,64}$`)
	for i, file := range files {
		files[i] = suffix.ReplaceAllString(file, "")
	}
	return slices.Compact(files)
}

func clash(with string, base bool, files []string) []ticket.Clash {
	if len(files) == 0 {
		return nil
	}
	listed := min(len(files), mostFiles)
	return []ticket.Clash{{With: with, Base: base, Files: files[:listed], More: len(files) - listed}}
}
