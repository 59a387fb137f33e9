package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/fault"
)

// Remote is a named remote. Its URL holds no password or token.
type Remote struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Info describes a repository.
type Info struct {
	Root    string
	GitDir  string
	Remotes []Remote
	// Branch is checked out in Root. It is empty when HEAD is detached.
	Branch     string
	HasCommits bool
	// RootCommit identifies the repository wherever it is moved.
	RootCommit string
}

// Inspect describes the repository that holds the folder. From a linked worktree it finds the main checkout.
func Inspect(ctx context.Context, path string) (Info, error) {
	r, err := locate(ctx, path)
	if err != nil {
		return Info{}, err
	}
	info := Info{Root: r.Root, GitDir: r.GitDir}
	if info.Remotes, err = r.Remotes(ctx); err != nil {
		return Info{}, err
	}
	checkout := Repo{Root: r.Root}
	head, err := checkout.git("symbolic-ref", "--quiet", "HEAD").text(ctx)
	if err != nil && !saidNo(err) {
		return Info{}, err
	}
	info.Branch = strings.TrimPrefix(head, heads)
	info.RootCommit, err = checkout.git("rev-list", "--max-parents=0", "--first-parent", "--ignore-missing", "HEAD", "--").text(ctx)
	info.HasCommits = info.RootCommit != ""
	return info, err
}

func locate(ctx context.Context, path string) (Repo, error) {
	if stat, err := os.Stat(path); err != nil || !stat.IsDir() {
		return Repo{}, fault.New(fault.NotFound, "There is no folder at %s.", path)
	}
	found, err := Repo{Root: path}.git("rev-parse", "--is-bare-repository", "--path-format=absolute",
		"--git-common-dir", "--show-toplevel").lines(ctx)
	switch {
	case fault.Is(err, CodeNotRepository):
		return Repo{}, fault.New(CodeNotRepository, "%s is not in a git repository.", path).WithRemedy("%s", fault.From(err).Remedy)
	case len(found) > 0 && found[0] == "true":
		return Repo{}, fault.New(CodeBare, "%s is a bare repository, which has no files to work on.", path).
			WithRemedy("Clone it, and attach the clone.")
	case len(found) == 2 && filepath.Base(found[1]) == ".git": // inside the git folder
		return locate(ctx, filepath.Dir(found[1]))
	case err != nil:
		return Repo{}, err
	case len(found) != 3:
		return Repo{}, fault.New(CodeMissing, "This version of Git is too old.").WithRemedy("Install Git 2.38 or newer.")
	}
	r := Repo{GitDir: filepath.Clean(found[1]), Root: filepath.Clean(found[2])}
	if main := filepath.Dir(r.GitDir); main != r.Root && filepath.Base(r.GitDir) == ".git" {
		// Where the main repository is bare, the linked worktree is the only checkout there is.
		if top, err := (Repo{Root: main}).git("rev-parse", "--show-toplevel").text(ctx); err == nil {
			r.Root = filepath.Clean(top)
		}
	}
	return r, nil
}

// Remotes lists the remotes in the order they were added. A URL is given as it is configured, unless it is a
// shorthand that only git can expand.
func (r Repo) Remotes(ctx context.Context) ([]Remote, error) {
	settings, err := r.git("config", "-z", "--get-regexp", `^remote\..*\.url$`).fields(ctx)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	remotes := []Remote{}
	for _, setting := range settings {
		key, url, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".url")
		if slices.ContainsFunc(remotes, func(known Remote) bool { return known.Name == name }) {
			continue
		}
		if !strings.Contains(url, "://") && !strings.Contains(url, "@") {
			if url, err = r.git("ls-remote", "--get-url", noOptions, name).text(ctx); err != nil {
				return nil, err
			}
		}
		remotes = append(remotes, Remote{Name: name, URL: withoutCredentials(url)})
	}
	return remotes, nil
}

// Init starts a repository in the folder, if it is in none, and gives it an empty first commit, if it has none.
// Files that are already there stay uncommitted.
func Init(ctx context.Context, path string) error {
	info, err := Inspect(ctx, path)
	if fault.Is(err, CodeNotRepository) {
		created := Repo{Root: path}.git("init", "--quiet").run(ctx)
		info, err = Inspect(ctx, path)
		err = errors.Join(created, err)
	}
	if err != nil || info.HasCommits {
		return err
	}
	r := Repo{Root: info.Root, GitDir: info.GitDir}
	tree, err := r.git("mktree").text(ctx)
	if err != nil {
		return err
	}
	commit, err := r.Commit(ctx, NewCommit{Tree: tree, Message: "Start the repository"})
	if err != nil {
		return err
	}
	return r.git("update-ref", heads+info.Branch, commit, "").run(ctx)
}
