package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// ownFolder, within a worktree's git folder, holds what the app keeps about it.
const ownFolder = "ropewalk"

// files is a folder that git tracks: a worktree, or one of its submodules.
type files struct {
	worktree Worktree
	dir      string
	// admin is the git folder that holds its HEAD and index.
	admin string
	// store holds its objects and remotes.
	store Repo
}

func (f files) own() string { return filepath.Join(f.admin, ownFolder) }

// visibleIndex is the one that git status reads in the folder.
func (f files) visibleIndex() string { return filepath.Join(f.admin, "index") }

// knownIndex lists the files as they were at the last capture or checkout, with their sizes and times.
func (f files) knownIndex() string { return filepath.Join(f.own(), "index") }

// firstWritten has the time at which the first checkout ended.
func (f files) firstWritten() string { return filepath.Join(f.own(), "written") }

// outside returns an unconfined command, which must not be one that reads the files.
func (f files) outside(args ...string) call {
	return Repo{Root: f.store.Root, GitDir: f.admin}.git(args...)
}

// capture starts from the visible index, not from the last capture, so that a file which has since become ignored
// drops out. Only files that differ from it in size or time are read.
func (f files) capture(ctx context.Context) (string, error) {
	tree, err := f.captureBy(ctx, (*session).addAtOnce)
	if errors.Is(err, errNotAtOnce) {
		return f.captureBy(ctx, (*session).addInSteps)
	}
	return tree, err
}

func (f files) captureBy(ctx context.Context, add func(*session, context.Context) (string, error)) (string, error) {
	s, err := f.begin(ctx, f.visibleIndex())
	if err != nil {
		return "", err
	}
	defer s.end()
	if !disk.Exists(s.index()) {
		if err := s.git("read-tree", "HEAD").run(ctx); err != nil && f.dir == f.worktree.Site.Worktree {
			return "", err // a submodule that was never fetched has no HEAD
		}
	}
	if err := s.settleIndex(ctx); err != nil {
		return "", err
	}
	tree, err := add(s, ctx)
	if err != nil {
		return "", err
	}
	if err := s.keepObjects(); err != nil {
		return "", err
	}
	return tree, s.keepIndex(f.knownIndex())
}

var errNotAtOnce = errors.New("the files have to be added in steps")

// addAtOnce starts the sandbox once, since that costs more than the commands do. It leaves nested repositories, and
// the naming of any failure, to addInSteps.
func (s *session) addAtOnce(ctx context.Context) (string, error) {
	const script = "!git ls-files -z --others --killed --exclude-standard && git add --all >&2 && git write-tree --missing-ok"
	alias := filepath.Base(s.scratch) // a random name, since a program on PATH would win over an alias
	out, err := s.git(alias).with("alias." + alias + "=" + script).text(ctx)
	if err != nil || strings.Contains(out, "/\x00") {
		return "", errNotAtOnce
	}
	return out[strings.LastIndexByte(out, 0)+1:], nil
}

func (s *session) addInSteps(ctx context.Context) (string, error) {
	if err := s.openNestedRepositories(ctx); err != nil {
		return "", err
	}
	if err := s.git("add", "--all").run(ctx); err != nil {
		return "", err
	}
	return s.git("write-tree", "--missing-ok").text(ctx)
}

// settleIndex clears git's doubt about files that were written in the same second as the index, as the first
// checkout's are. Git add would store each of them again, which is twenty times slower than comparing them here.
func (s *session) settleIndex(ctx context.Context) error {
	const worthComparing, worthWaiting = 16 << 10, 512 << 10 // about 200 and 6,000 files
	written, err := os.Stat(s.firstWritten())
	if err != nil {
		return nil //nolint:nilerr // The files are not from a checkout of the app's.
	}
	if info, err := os.Stat(s.index()); err == nil && info.Size() > worthComparing && info.ModTime().Unix() <= written.ModTime().Unix() {
		if info.Size() > worthWaiting {
			const clockTick = 10 * time.Millisecond
			time.Sleep(min(time.Second, time.Until(info.ModTime().Truncate(time.Second).Add(time.Second+clockTick))))
		}
		return s.git("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh", "--force-write-index").run(ctx)
	}
	return nil
}

// openNestedRepositories makes git add the files of a nested repository, instead of a link to a commit that nobody
// else has. Git walks into any folder that has an entry in the index, and drops the made-up entry as a deleted file.
func (s *session) openNestedRepositories(ctx context.Context) error {
	opened := map[string]bool{}
	for {
		untracked, err := s.git("ls-files", "-z", "--others", "--killed", "--exclude-standard").fields(ctx)
		if err != nil {
			return err
		}
		var folders []string
		for _, path := range untracked {
			if strings.HasSuffix(path, "/") && !opened[path] {
				opened[path], folders = true, append(folders, path)
			}
		}
		if len(folders) == 0 {
			return nil
		}
		empty, err := s.outside("hash-object", "--stdin").text(ctx)
		if err != nil {
			return err
		}
		var lines strings.Builder
		for _, folder := range folders {
			lines.WriteString(entry{mode: "100644", object: empty, path: folder + ".ropewalk-placeholder"}.indexLine())
		}
		if err := s.git("update-index", "-z", "--index-info").fed(lines.String()).run(ctx); err != nil {
			return err
		}
	}
}

// checkout makes the files those of a commit or tree. It deletes only files that the last capture holds.
func (f files) checkout(ctx context.Context, target string) error {
	s, err := f.begin(ctx, f.knownIndex())
	if err != nil {
		return err
	}
	defer s.end()
	write := s.git("read-tree", "--reset", "-u", noOptions, target).with("checkout.workers=0").env("GIT_NO_LAZY_FETCH", "1")
	write.ReadOnly = false
	if err = write.run(ctx); err != nil && ctx.Err() == nil {
		f.store.download(ctx, target)
		err = write.run(ctx)
	}
	if err != nil {
		return err
	}
	if err = s.keepObjects(); err == nil && !disk.Exists(f.knownIndex()) {
		err = writeFile(f.firstWritten(), "")
	}
	if err != nil {
		return err
	}
	return s.keepIndex(f.knownIndex())
}

// stageCheckout does what stage would right after a checkout of the same commit, without reading any file again.
func (f files) stageCheckout() error {
	next := f.knownIndex() + ".visible"
	if err := copyIndex(f.knownIndex(), next); err != nil {
		return err
	}
	return os.Rename(next, f.visibleIndex())
}

// stage makes the visible index that of the commit, keeping what is known about the files that match it.
func (f files) stage(ctx context.Context, commit string) error {
	s, err := f.begin(ctx, f.knownIndex())
	if err != nil {
		return err
	}
	defer s.end()
	if err := s.git("read-tree", "--reset", "-i", noOptions, commit).run(ctx); err != nil {
		return err
	}
	return s.keepIndex(f.visibleIndex())
}

// link writes the .git file, which is for agents and people: the app never reads it. A folder in its place is
// someone's repository, and stays.
func (f files) link() error {
	path, text := filepath.Join(f.dir, ".git"), "gitdir: "+filepath.ToSlash(f.admin)
	if info, err := os.Lstat(path); err == nil && (info.IsDir() || info.Mode().IsRegular() && readLine(path) == text) {
		return nil
	}
	_ = os.Remove(path) // so as not to write through a link
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fault.New(CodeFailed, "%s could not be written: %v.", path, err)
	}
	if _, err := file.WriteString(text + "\n"); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}
