package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// session runs git on a worktree's files. Those files can make git run code, through a filter or a nested
// repository, so it runs in the sandbox with the git folder pinned and read-only. It writes to an index and an
// object store of its own, and the app takes from them what it wants to keep.
type session struct {
	files
	scratch            string
	readable, writable []string
}

// begin starts a session whose index is a copy of the first of the given ones that exists.
func (f files) begin(ctx context.Context, indexes ...string) (*session, error) {
	if err := os.MkdirAll(f.own(), 0o700); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(f.own(), "session-")
	if err != nil {
		return nil, err
	}
	s := &session{files: f, scratch: scratch}
	stores := filepath.Join(f.store.GitDir, "objects") + "\n" + filepath.Join(f.worktree.Repo.GitDir, "objects") + "\n"
	err = errors.Join(writeFile(filepath.Join(s.objects(), "info", "alternates"), stores), s.findNeeds(ctx))
	for _, index := range indexes {
		if err == nil && disk.Exists(index) {
			err = copyIndex(index, s.index())
			break
		}
	}
	if err != nil {
		s.end()
		return nil, err
	}
	return s, nil
}

func (s *session) end()            { _ = disk.RemoveAll(s.scratch) }
func (s *session) index() string   { return filepath.Join(s.scratch, "index") }
func (s *session) objects() string { return filepath.Join(s.scratch, "objects") }

// findNeeds lists the files that git's configuration draws on. They may be in a hidden place, such as a checkout
// of dotfiles, and git would pass over a missing ignore file in silence.
func (s *session) findNeeds(ctx context.Context) error {
	fields, err := s.outside("config", "--list", "-z", "--show-origin").fields(ctx)
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir()
	defaults := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	needs := map[string]bool{filepath.Join(defaults, "ignore"): true, filepath.Join(defaults, "attributes"): true}
	settings := map[string]string{}
	for ; len(fields) >= 2; fields = fields[2:] {
		if file, found := strings.CutPrefix(fields[0], "file:"); found {
			needs[absolute(s.store.Root, file)] = true
		}
		key, value, _ := strings.Cut(fields[1], "\n")
		if rest, found := strings.CutPrefix(value, "~/"); found {
			value = filepath.Join(home, rest)
		}
		settings[key] = value
	}
	s.readable = []string{settings["core.excludesfile"], settings["core.attributesfile"]}
	for file := range needs {
		s.readable = append(s.readable, file)
	}
	objects := filepath.Join(s.store.GitDir, "objects")
	for _, store := range split(readLine(filepath.Join(objects, "info", "alternates")), '\n') {
		s.readable = append(s.readable, absolute(objects, store))
	}
	if settings["filter.lfs.clean"]+settings["filter.lfs.process"] == "" {
		return nil
	}
	s.writable = []string{s.store.lfsFolder(settings["lfs.storage"])}
	return os.MkdirAll(s.writable[0], 0o777)
}

// plainIndex keeps an index whole, in one file, and honest about every path.
func (c call) plainIndex() call {
	return c.with("core.sparseCheckout=false", "index.sparse=false", "core.splitIndex=false",
		"core.untrackedCache=false", "core.ignoreStat=false", "submodule.recurse=false")
}

// git returns a confined command that cannot write the files.
func (s *session) git(args ...string) call {
	site := s.worktree.site()
	// An agent can write to the site's cache, and the site's PATH may lead there.
	site.Temp, site.Cache, site.Env = s.scratch, "", nil
	command := sandbox.Command{Site: &site, Dir: s.dir, ReadOnly: true, Readable: s.readable, Writable: s.writable}
	return call{Command: command, gitDir: s.admin, args: args}.plainIndex().with("core.safecrlf=false").
		env("GIT_WORK_TREE", s.dir).env("GIT_INDEX_FILE", s.index()).env("GIT_OBJECT_DIRECTORY", s.objects())
}

// keepObjects moves the session's new objects into the repository. It never replaces one.
func (s *session) keepObjects() error {
	return filepath.WalkDir(s.objects(), func(path string, found fs.DirEntry, err error) error {
		if err != nil || !found.Type().IsRegular() {
			return err
		}
		folder := filepath.Base(filepath.Dir(path))
		target := filepath.Join(s.worktree.Repo.GitDir, "objects", folder, found.Name())
		if len(folder) != 2 && folder != "pack" || disk.Exists(target) {
			return nil
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		return os.Rename(path, target)
	})
}

func (s *session) keepIndex(as string) error {
	if info, err := os.Lstat(s.index()); err != nil || !info.Mode().IsRegular() {
		return fault.New(CodeFailed, "Git left no index for %s.", s.dir)
	}
	return os.Rename(s.index(), as)
}

// copyIndex keeps the time of the index, by which git knows which files might have changed unnoticed.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, content, 0o666), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
