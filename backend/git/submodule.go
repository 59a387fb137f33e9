package git

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// Submodules are set up here rather than by git submodule, which would work on the files outside the sandbox, write
// to the user's configuration, and download what the user's checkout already has.

// pinnedRef, in a submodule's git folder, is the commit that the app checked out.
const pinnedRef = privateRefs + "pinned"

func (f files) submodule(at string) files {
	admin := filepath.Join(f.admin, "modules", at)
	return files{worktree: f.worktree, dir: filepath.Join(f.dir, at), admin: admin, store: Repo{Root: admin, GitDir: admin}}
}

// name is the folder's path within the worktree.
func (f files) name() string {
	name, _ := filepath.Rel(f.worktree.Site.Worktree, f.dir)
	return filepath.ToSlash(name)
}

// reading lets a submodule's commands see captured objects, which are all kept in the main repository.
func (f files) reading(args ...string) call {
	c := f.outside(args...)
	c.Dir = f.worktree.Repo.GitDir // so that the list of stores needs no quoting
	return c.env("GIT_ALTERNATE_OBJECT_DIRECTORIES", "objects")
}

// gitlinks lists the tree's submodules that have a real folder. It spares most repositories the listing.
func (f files) gitlinks(ctx context.Context, tree string) ([]entry, error) {
	if !disk.Exists(filepath.Join(f.dir, ".gitmodules")) && !disk.Exists(filepath.Join(f.admin, "modules")) {
		return nil, nil
	}
	records, err := f.reading("ls-tree", "-r", "-z", "--full-tree", noOptions, tree).fields(ctx)
	return slices.DeleteFunc(parseTree(records), func(e entry) bool {
		if e.mode != modeSubmodule || !filepath.IsLocal(e.path) {
			return true
		}
		resolved, err := filepath.EvalSymlinks(filepath.Join(f.dir, e.path))
		return err != nil || resolved != filepath.Join(disk.Canonical(f.dir), e.path)
	}), err
}

// replace checks out the target with its submodules. edits holds a tree for each submodule that should differ
// from its commit.
func (f files) replace(ctx context.Context, target string, edits map[string]string) error {
	if err := f.checkout(ctx, target); err != nil {
		return err
	}
	links, err := f.gitlinks(ctx, target)
	if err != nil {
		return err
	}
	for _, link := range links {
		if err := f.replaceSubmodule(ctx, target, link, edits); err != nil {
			return err
		}
	}
	return nil
}

func (f files) replaceSubmodule(ctx context.Context, target string, link entry, edits map[string]string) error {
	sub := f.submodule(link.path)
	edited := edits[sub.name()]
	if err := sub.create(ctx, link); err != nil {
		return err
	}
	if !sub.store.has(ctx, link.object) {
		if err := f.source(ctx, target, link.path).supply(ctx, sub, link.object); err != nil && edited == "" {
			return err
		}
	}
	if !sub.store.has(ctx, link.object) {
		if edited == "" {
			return nil
		}
		return sub.replace(ctx, edited, edits)
	}
	if err := sub.replace(ctx, cmp.Or(edited, link.object), edits); err != nil {
		return err
	}
	refs := "option no-deref\nupdate HEAD " + link.object + "\nupdate " + pinnedRef + " " + link.object + "\n"
	if err := sub.outside("update-ref", "--stdin").fed(refs).run(ctx); err != nil {
		return err
	}
	if err := sub.stage(ctx, link.object); err != nil {
		return err
	}
	return sub.link()
}

func (r Repo) has(ctx context.Context, commit string) bool {
	_, err := r.verify(ctx, commit, "^{commit}")
	return err == nil
}

// create makes a submodule's git folder, if it has none.
func (f files) create(ctx context.Context, link entry) error {
	if disk.Exists(filepath.Join(f.admin, "HEAD")) {
		return nil
	}
	if err := os.MkdirAll(f.admin, 0o777); err != nil {
		return err
	}
	if err := f.outside("init", "--quiet", "--bare", "--template=", "--object-format="+objectFormat(link.object)).run(ctx); err != nil {
		return err
	}
	return f.outside("config", "core.bare", "false").run(ctx)
}

func objectFormat(object string) string {
	const sha1Length = 40
	if len(object) == sha1Length {
		return "sha1"
	}
	return "sha256"
}

// source is where a submodule's commits can be had.
type source struct {
	// local is its git folder in the user's checkout, if the user has set it up.
	local string
	url   string
	// chosen says that the URL is from the user's configuration, and not from a file that an agent could write.
	chosen bool
}

func (f files) source(ctx context.Context, target, at string) source {
	declared, _ := f.reading("config", "-z", "--list", "--blob", target+":.gitmodules").fields(ctx)
	settings, section := map[string]string{}, ""
	for _, setting := range declared {
		key, value, _ := strings.Cut(setting, "\n")
		if settings[key] = value; value == at && strings.HasSuffix(key, ".path") {
			section = strings.TrimSuffix(key, "path")
		}
	}
	var s source
	theirs := Repo{Root: filepath.Join(f.worktree.Repo.Root, f.name())}
	if folder := filepath.Join(theirs.Root, at); disk.Exists(filepath.Join(folder, ".git")) {
		s.local, _ = Repo{Root: folder}.git("rev-parse", "--absolute-git-dir").text(ctx)
	}
	if section == "" || settings[section+"update"] == "none" {
		return s
	}
	s.url = theirs.setting(ctx, "path", section+"url")
	if s.chosen = s.url != ""; !s.chosen {
		s.url = settings[section+"url"]
	}
	if strings.HasPrefix(s.url, "../") || strings.HasPrefix(s.url, "./") {
		s.url = relativeURL(cmp.Or(f.store.setting(ctx, "path", "remote.origin.url"), theirs.Root), s.url)
	}
	return s
}

func relativeURL(base, relative string) string {
	if scheme, rest, found := strings.Cut(base, "://"); found {
		host, at, _ := strings.Cut(rest, "/")
		return scheme + "://" + host + path.Join("/", at, relative)
	}
	host := strings.IndexByte(base, ':') + 1
	return base[:host] + path.Join(filepath.ToSlash(base[host:]), relative)
}

// supply fetches the commit. A submodule that the user does without may stay empty here too.
func (s source) supply(ctx context.Context, sub files, commit string) error {
	if s.url != "" {
		if err := sub.outside("config", "--", "remote.origin.url", s.url).run(ctx); err != nil {
			return err
		}
	}
	var err error
	for _, attempt := range [][]string{
		{s.local, commit}, {s.url, commit}, {s.url, "+" + heads + "*:" + remoteHeads + "origin/*"},
	} {
		if attempt[0] == "" {
			continue
		}
		fetch := sub.store.fetch("--update-shallow", noOptions, attempt[0], attempt[1])
		if attempt[0] != s.local && !s.chosen {
			fetch = fetch.env("GIT_PROTOCOL_FROM_USER", "0")
		}
		if err = fetch.run(ctx); err == nil && sub.store.has(ctx, commit) {
			return nil
		}
	}
	if s.local == "" {
		slog.Warn("a submodule stays empty", "path", sub.name(), "error", err)
		return ctx.Err()
	}
	failed := fault.New(CodeFailed, "Commit %.12s of the submodule %s could not be fetched.", commit, sub.name()).
		WithRemedy("Run git submodule update in your checkout, then try again.")
	if err != nil {
		failed = failed.WithDetail(fault.From(err).Detail)
	}
	return failed
}

// dropSubmodules removes those that the target lacks. Git would leave their files behind, to be captured as new.
func (f files) dropSubmodules(ctx context.Context, current, target string) error {
	links, err := f.gitlinks(ctx, current)
	if err != nil || len(links) == 0 {
		return err
	}
	kept, err := f.gitlinks(ctx, target)
	for _, link := range links {
		if err == nil && !slices.ContainsFunc(kept, func(e entry) bool { return e.path == link.path }) {
			err = disk.RemoveAll(filepath.Join(f.dir, link.path))
		}
	}
	return err
}

// submoduleEdits captures each submodule that differs from its commit, and returns the trees by path. All their
// objects are copied into the main repository, because a submodule's git folder goes with the worktree.
func (f files) submoduleEdits(ctx context.Context, tree string) (map[string]string, error) {
	links, err := f.gitlinks(ctx, tree)
	if err != nil {
		return nil, err
	}
	edits := map[string]string{}
	for _, link := range links {
		sub := f.submodule(link.path)
		if !holdsFiles(sub.dir) {
			continue
		}
		if err := sub.create(ctx, link); err != nil {
			return nil, err
		}
		captured, err := sub.capture(ctx)
		if err != nil {
			return nil, err
		}
		if pinned, _ := sub.store.TreeOf(ctx, pinnedRef); captured != pinned {
			edits[sub.name()] = captured
			pack := filepath.Join(f.worktree.Repo.GitDir, "objects", "pack", "pack")
			if err := sub.reading("pack-objects", "--quiet", "--revs", pack).fed(captured + "\n").run(ctx); err != nil {
				return nil, err
			}
		}
		deeper, err := sub.submoduleEdits(ctx, captured)
		if err != nil {
			return nil, err
		}
		maps.Copy(edits, deeper)
	}
	return edits, nil
}
