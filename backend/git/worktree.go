package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// Worktree is one of the app's worktrees. Its folder is Site.Worktree.
type Worktree struct {
	Repo Repo
	// Root is the app's folder of worktrees. Nothing outside it is ever made or removed.
	Root string
	Site sandbox.Site
	// Branch is empty for a detached worktree.
	Branch string
	// Refs is the worktree's folder of private refs, under refs/ropewalk/.
	Refs string
	// Passing worktrees are removed without a snapshot if they are clean, and stand on a commit that a ref reaches.
	Passing bool
}

func (w Worktree) site() sandbox.Site {
	site := w.Site
	site.Checkout, site.GitDir = cmp.Or(site.Checkout, w.Repo.Root), w.Repo.GitDir
	// The app's git is never one that an agent installed.
	site.Tools = ""
	return site
}

// unfinished marks a worktree while its files are being written or removed.
func (f files) unfinished() string { return filepath.Join(f.own(), "unfinished") }

// Exists reports whether the worktree is there and whole.
func (w Worktree) Exists() bool {
	f, err := w.files()
	return err == nil && disk.Exists(f.visibleIndex()) && !disk.Exists(f.unfinished())
}

// Ensure makes the worktree, and its branch at start if that is missing. One that exists keeps its files as they are.
func (w Worktree) Ensure(ctx context.Context, start string) error {
	if err := w.checkPlace(); err != nil {
		return err
	}
	done, err := w.Repo.takeTurn(ctx, w.Site.Worktree)
	if err != nil {
		return err
	}
	defer done()
	if w.admin() == "" || !w.Exists() && !holdsFiles(w.Site.Worktree) {
		if err := w.Repo.whileRegistering(ctx, func() error { return w.register(ctx, start) }); err != nil {
			return err
		}
	}
	f, err := w.files()
	if err != nil {
		return err
	}
	if err := f.link(); err != nil || w.Exists() {
		return err
	}
	head, err := f.head(ctx)
	if err != nil {
		return err
	}
	if holdsFiles(f.dir) && !disk.Exists(f.unfinished()) {
		return f.stage(ctx, head) // git had forgotten the folder, and the files are someone's work
	}
	if err := writeFile(f.unfinished(), ""); err != nil {
		return err
	}
	if holdsFiles(f.dir) {
		if _, err := w.Snapshot(ctx, "Before finishing a half-made worktree"); err != nil {
			return err
		}
	}
	if err := f.replace(ctx, head, nil); err != nil {
		return err
	}
	if err := f.stageCheckout(); err != nil {
		return err
	}
	return os.Remove(f.unfinished())
}

func (f files) head(ctx context.Context) (string, error) {
	return Repo{Root: f.store.Root, GitDir: f.admin}.verify(ctx, "HEAD", "^{commit}")
}

// Capture returns a tree of the files as they are now, without the ignored ones. It changes no file, and nothing
// that git status shows. Edits inside a submodule are not part of it.
func (w Worktree) Capture(ctx context.Context) (string, error) {
	f, err := w.files()
	if err != nil {
		return "", err
	}
	return f.capture(ctx)
}

// Advance moves the branch and the index to the commit, and touches no file.
func (w Worktree) Advance(ctx context.Context, commit string) error {
	f, err := w.files()
	if err != nil {
		return err
	}
	if err := f.stage(ctx, commit); err != nil {
		return err
	}
	return w.moveHead(ctx, f, commit)
}

func (w Worktree) moveHead(ctx context.Context, f files, commit string) error {
	if w.Branch == "" {
		return f.outside("update-ref", "--no-deref", noOptions, "HEAD", commit).run(ctx)
	}
	if err := w.Repo.SetRef(ctx, heads+w.Branch, commit); err != nil {
		return err
	}
	if readLine(filepath.Join(f.admin, "HEAD")) == "ref: "+heads+w.Branch {
		return nil
	}
	return f.outside("symbolic-ref", "HEAD", heads+w.Branch).run(ctx) // the user had switched to another
}

// Reset takes a snapshot, then moves the branch and the files to the commit. Ignored files stay.
func (w Worktree) Reset(ctx context.Context, commit, reason string) error {
	commit, err := w.Repo.verify(ctx, commit, "^{commit}")
	if err != nil {
		return err
	}
	if err := w.overwrite(ctx, commit, nil, reason); err != nil {
		return err
	}
	return w.Advance(ctx, commit)
}

// overwrite replaces the files once a snapshot holds them.
func (w Worktree) overwrite(ctx context.Context, target string, edits map[string]string, reason string) error {
	if err := w.checkPlace(); err != nil {
		return err
	}
	f, err := w.files()
	if err != nil {
		return err
	}
	snapshot, err := w.Snapshot(ctx, reason)
	if err != nil {
		return err
	}
	if err := f.dropSubmodules(ctx, snapshot.Commit, target); err != nil {
		return err
	}
	return errors.Join(f.replace(ctx, target, edits), f.link())
}

// Remove takes a snapshot, then deletes the folder. The branch stays. A missing worktree counts as removed.
func (w Worktree) Remove(ctx context.Context, reason string) error {
	if err := w.checkPlace(); err != nil {
		return err
	}
	done, err := w.Repo.takeTurn(ctx, w.Site.Worktree)
	if err != nil {
		return err
	}
	defer done()
	if disk.Exists(w.Site.Worktree) {
		if err := w.removeFiles(ctx, reason); err != nil {
			return err
		}
	}
	return w.Repo.whileRegistering(ctx, w.unregister)
}

func (w Worktree) removeFiles(ctx context.Context, reason string) error {
	f, err := w.files()
	if err != nil {
		return w.foreign()
	}
	clean := false
	if w.Passing {
		var head string
		if head, err = f.head(ctx); err == nil {
			clean, err = f.isClean(ctx, head)
		}
		clean = clean && w.keeps(ctx, head)
	}
	if err == nil && !clean {
		_, err = w.Snapshot(ctx, reason)
	}
	if err != nil {
		return err
	}
	if err := writeFile(f.unfinished(), ""); err != nil {
		return err
	}
	if err := disk.RemoveAll(f.dir); err != nil {
		return fault.New(CodeFailed, "The worktree could not be removed: %v.", err).
			WithRemedy("Close whatever is using it, or delete it yourself. Its files are in a snapshot.")
	}
	return nil
}
