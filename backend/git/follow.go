package git

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"ropewalk/backend/disk"
)

// Follow moves the branch and the files to a commit, as a checkout does: files that git does not track stay. A
// worktree that differs from its head in any way, or whose head no ref would reach afterwards, is snapshotted first.
func (w Worktree) Follow(ctx context.Context, commit, reason string) error {
	if err := w.checkPlace(); err != nil {
		return err
	}
	f, err := w.files()
	if err != nil {
		return err
	}
	if commit, err = w.Repo.verify(ctx, commit, "^{commit}"); err != nil {
		return err
	}
	head, err := f.head(ctx)
	if err != nil {
		return err
	}
	kept := sync.OnceValue(func() bool {
		onward, _ := w.Repo.IsAncestor(ctx, head, commit)
		return onward || w.keeps(ctx, head)
	})
	if f.switchIfClean(ctx, head, commit, kept) {
		return w.finishMove(ctx, f, commit)
	}
	clean, err := f.isClean(ctx, head)
	if err == nil && (!clean || !kept()) {
		_, err = w.Snapshot(ctx, reason)
	}
	if err == nil {
		err = f.dropSubmodules(ctx, head, commit)
	}
	if err == nil && !clean {
		// A checkout deletes what the known index holds, which must be the tracked files alone.
		if err = f.stage(ctx, head); err == nil {
			err = copyIndex(f.visibleIndex(), f.knownIndex())
		}
	}
	if err == nil {
		err = f.replace(ctx, commit, nil)
	}
	if err != nil {
		return err
	}
	return w.finishMove(ctx, f, commit)
}

func (w Worktree) finishMove(ctx context.Context, f files, commit string) error {
	if err := errors.Join(f.link(), f.stageCheckout()); err != nil {
		return err
	}
	return w.moveHead(ctx, f, commit)
}

// switchIfClean is the usual case at half the cost: it looks at each file once, and writes only those that differ
// between the commits. It leaves submodules, and any failure, to the long way.
func (f files) switchIfClean(ctx context.Context, head, commit string, kept func() bool) bool {
	if disk.Exists(filepath.Join(f.admin, "modules")) || f.store.Has(ctx, commit, ".gitmodules") {
		return false
	}
	s, err := f.begin(ctx, f.visibleIndex())
	if err != nil {
		return false
	}
	defer s.end()
	changes, err := s.git("status", "--porcelain", "--untracked-files=normal", "--no-renames", "--ignore-submodules=dirty").text(ctx)
	if err != nil || changes != "" || !kept() {
		return false
	}
	write := s.git("read-tree", "-m", "-u", noOptions, head, commit).with("checkout.workers=0").env("GIT_NO_LAZY_FETCH", "1")
	write.ReadOnly = false
	return write.run(ctx) == nil && s.keepObjects() == nil && s.keepIndex(f.knownIndex()) == nil
}

// keeps reports whether the head is reached by a ref other than the worktree's own branch. It reads every ref.
func (w Worktree) keeps(ctx context.Context, head string) bool {
	lost, err := w.Repo.git("rev-list", "-1", head, "--not", "--glob="+w.Refs+"/*", "--remotes", "--exclude="+w.Branch, "--branches", "--").text(ctx)
	return err == nil && lost == ""
}

func (f files) isClean(ctx context.Context, head string) (bool, error) {
	tree, err := f.capture(ctx)
	if err != nil {
		return false, err
	}
	if committed, err := f.store.TreeOf(ctx, head); err != nil || committed != tree {
		return false, err
	}
	edits, err := f.submoduleEdits(ctx, tree)
	return len(edits) == 0, err
}

// OtherOwner returns the folder of another worktree that has this one's branch checked out, if there is one.
func (w Worktree) OtherOwner() string {
	own := w.admin()
	for _, admin := range append(w.Repo.admins(), w.Repo.GitDir) {
		if admin == own || readLine(filepath.Join(admin, "HEAD")) != "ref: "+heads+w.Branch {
			continue
		}
		if admin == w.Repo.GitDir {
			return w.Repo.Root
		}
		return listedFolder(admin)
	}
	return ""
}

// Has reports whether a commit or tree holds a file or a folder.
func (r Repo) Has(ctx context.Context, object, file string) bool {
	entries, err := r.listTree(ctx, noOptions, object, path.Clean(filepath.ToSlash(file)))
	return err == nil && len(entries) > 0
}

// Ignores reports whether git ignores a path of the user's checkout.
func (r Repo) Ignores(ctx context.Context, file string) bool {
	return Repo{Root: r.Root}.git("check-ignore", "--quiet", "--", "./"+file).run(ctx) == nil
}

// IgnoredFiles names what git ignores in the user's checkout, a whole folder as one entry.
func (r Repo) IgnoredFiles(ctx context.Context) ([]string, error) {
	return listIgnored(ctx, Repo{Root: r.Root}.git)
}

// IgnoredFiles names what git ignores in the worktree, a whole folder as one entry.
func (w Worktree) IgnoredFiles(ctx context.Context) ([]string, error) {
	f, err := w.files()
	if err != nil {
		return nil, err
	}
	s, err := f.begin(ctx, f.visibleIndex())
	if err != nil {
		return nil, err
	}
	defer s.end()
	return listIgnored(ctx, s.git)
}

func listIgnored(ctx context.Context, git func(...string) call) ([]string, error) {
	names, err := git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").fields(ctx)
	for i, name := range names {
		names[i] = strings.ToValidUTF8(name, "?")
	}
	return names, err
}
