package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// registering is the turn for adding and removing worktrees: git fails when it meets one that is half listed.
const registering = "register"

func (r Repo) whileRegistering(ctx context.Context, change func() error) error {
	done, err := r.takeTurn(ctx, registering)
	if err != nil {
		return err
	}
	defer done()
	return change()
}

// admins lists the git folders of the linked worktrees.
func (r Repo) admins() []string {
	parent := filepath.Join(r.GitDir, "worktrees")
	entries, _ := os.ReadDir(parent)
	folders := make([]string, len(entries))
	for i, found := range entries {
		folders[i] = filepath.Join(parent, found.Name())
	}
	return folders
}

// admin finds the worktree's git folder from the repository's side, since the .git file may have been replaced.
func (w Worktree) admin() string {
	wanted := disk.Canonical(w.Site.Worktree)
	lists := func(admin string) bool {
		listed := listedFolder(admin)
		return filepath.Base(listed) == filepath.Base(wanted) && disk.Canonical(listed) == wanted
	}
	// Git names it after the worktree where it can, which spares reading all the others.
	if usual := filepath.Join(w.Repo.GitDir, "worktrees", filepath.Base(wanted)); lists(usual) {
		return usual
	}
	admins := w.Repo.admins()
	if at := slices.IndexFunc(admins, lists); at >= 0 {
		return admins[at]
	}
	return ""
}

// listedFolder is the worktree that a git folder belongs to.
func listedFolder(admin string) string {
	return filepath.Dir(absolute(admin, readLine(filepath.Join(admin, "gitdir"))))
}

func (w Worktree) files() (files, error) {
	admin := w.admin()
	if info, err := os.Lstat(w.Site.Worktree); err != nil || !info.IsDir() || admin == "" {
		return files{}, fault.New(fault.NotFound, "There is no worktree at %s.", w.Site.Worktree)
	}
	return files{worktree: w, dir: w.Site.Worktree, admin: admin, store: w.Repo}, nil
}

// checkPlace proves that the path is the app's to change, whatever was recorded.
func (w Worktree) checkPlace() error {
	dir := w.Site.Worktree
	info, err := os.Lstat(filepath.Clean(dir))
	isOther := err == nil && !info.IsDir()
	holdsRepository := disk.Same(w.Repo.Root, dir) || inside(w.Repo.Root, dir) || inside(w.Repo.GitDir, dir)
	if !filepath.IsAbs(dir) || !filepath.IsAbs(w.Root) || !inside(dir, w.Root) || isOther || holdsRepository {
		return w.foreign()
	}
	return nil
}

func (w Worktree) foreign() error {
	return fault.New(CodeForeignWorktree, "%q is not a worktree that Ropewalk made for this repository, so it was left alone.",
		w.Site.Worktree)
}

// register lists the folder as a worktree, without writing its files.
func (w Worktree) register(ctx context.Context, start string) error {
	dir := w.Site.Worktree
	if w.admin() != "" {
		_ = os.Remove(filepath.Join(dir, ".git")) // all that is left of an attempt that was cut short
	}
	orphan := w.isOrphan()
	if !orphan && (holdsFiles(dir) || disk.Exists(filepath.Join(dir, ".git"))) {
		return w.foreign()
	}
	checkout, err := w.startingPoint(ctx, start)
	if err != nil {
		return err
	}
	if err := errors.Join(w.unregister(), os.MkdirAll(filepath.Dir(dir), 0o700)); err != nil {
		return err
	}
	add := func(at string) error {
		args := append([]string{"worktree", "add", "--quiet", "--no-checkout", at}, checkout...)
		return w.Repo.git(args...).plainIndex().run(ctx)
	}
	if !orphan {
		return add(dir)
	}
	// Git only adds an empty folder, so add one beside it and point the listing at the real one.
	standIn := w
	if standIn.Site.Worktree, err = os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+"-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(standIn.Site.Worktree) }()
	if err := add(standIn.Site.Worktree); err != nil {
		return err
	}
	admin := standIn.admin()
	if admin == "" {
		return w.foreign()
	}
	return writeFile(filepath.Join(admin, "gitdir"), filepath.ToSlash(filepath.Join(disk.Canonical(dir), ".git"))+"\n")
}

// isOrphan reports whether the folder was a worktree that git no longer lists.
func (w Worktree) isOrphan() bool {
	link := filepath.Join(w.Site.Worktree, ".git")
	if info, err := os.Lstat(link); err != nil || !info.Mode().IsRegular() {
		return false
	}
	admin, linked := strings.CutPrefix(readLine(link), "gitdir: ")
	admin = absolute(w.Site.Worktree, admin)
	return linked && (!disk.Exists(admin) || inside(admin, w.Repo.GitDir))
}

// startingPoint creates the branch if it is missing, and returns the arguments that check it out.
func (w Worktree) startingPoint(ctx context.Context, start string) ([]string, error) {
	if w.Branch != "" {
		if err := checkRef(heads + w.Branch); err != nil {
			return nil, err
		}
		if _, err := w.Repo.Resolve(ctx, heads+w.Branch); !fault.Is(err, fault.NotFound) {
			return []string{w.Branch}, err
		}
	}
	commit, err := w.Repo.verify(ctx, start, "^{commit}")
	if err != nil || w.Branch == "" {
		return []string{"--detach", commit}, err
	}
	return []string{w.Branch}, w.Repo.git("update-ref", heads+w.Branch, commit, "").run(ctx)
}

// unregister forgets this worktree alone. Pruning would also forget the user's on a disk that is not mounted.
func (w Worktree) unregister() error {
	if admin := w.admin(); admin != "" {
		return disk.RemoveAll(admin)
	}
	// A crash while it was being listed or forgotten leaves a folder of its name that leads nowhere.
	if rest := filepath.Join(w.Repo.GitDir, "worktrees", filepath.Base(w.Site.Worktree)); readLine(filepath.Join(rest, "gitdir")) == "" {
		return disk.RemoveAll(rest)
	}
	return nil
}
