package git

import (
	"context"
)

// EditedSubmodules names those in which a tracked file differs from the commit that a captured tree gives them. No
// commit of the worktree holds such an edit.
func (w Worktree) EditedSubmodules(ctx context.Context, tree string) ([]string, error) {
	f, err := w.files()
	if err != nil {
		return nil, err
	}
	return f.editedSubmodules(ctx, tree)
}

func (f files) editedSubmodules(ctx context.Context, tree string) (names []string, err error) {
	links, err := f.gitlinks(ctx, tree)
	for _, link := range links {
		sub := f.submodule(link.path)
		if !sub.store.has(ctx, link.object) {
			continue
		}
		captured, err := sub.capture(ctx)
		if err != nil {
			return nil, err
		}
		if err = sub.reading("diff-tree", "-r", "--quiet", "--diff-filter=a", noOptions, link.object, captured).run(ctx); saidNo(err) {
			names = append(names, sub.name())
		} else if err != nil {
			return nil, err
		}
		deeper, err := sub.editedSubmodules(ctx, captured)
		if err != nil {
			return nil, err
		}
		names = append(names, deeper...)
	}
	return names, err
}
