package git

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"ropewalk/backend/fault"
)

// Subjects returns the first lines of the n newest commits up to the given one, merges aside.
func (r Repo) Subjects(ctx context.Context, commit string, n int) ([]string, error) {
	return r.git("log", "--no-merges", "--no-show-signature", "--encoding=UTF-8", "--format=%s",
		"--max-count="+strconv.Itoa(n), noOptions, commit, "--").lines(ctx)
}

// ReadFile returns a file as a commit or tree stores it.
func (r Repo) ReadFile(ctx context.Context, commit, file string) ([]byte, error) {
	content, err := r.git("cat-file", noOptions, "blob", commit+":"+file).output(ctx)
	if fault.Is(err, CodeFailed) {
		return nil, fault.New(fault.NotFound, "There is no file %s in %s.", file, commit).WithDetail(fault.From(err).Detail)
	}
	return content, err
}

// ListFiles returns the full paths of the files directly in the folders. The root is "", and the default.
func (r Repo) ListFiles(ctx context.Context, commit string, dirs ...string) ([]string, error) {
	var folders []string
	for _, dir := range dirs {
		folders = append(folders, path.Clean(dir)+"/")
	}
	entries, err := r.listTree(ctx, slices.Concat([]string{noOptions, commit}, folders)...)
	var files []string
	for _, e := range entries {
		if e.mode != modeFolder && e.mode != modeSubmodule && (len(dirs) == 0 || slices.Contains(folders, path.Dir(e.path)+"/")) {
			files = append(files, e.path)
		}
	}
	return files, err
}

const (
	modeAbsent    = "000000"
	modeFolder    = "040000"
	modeSubmodule = "160000"
)

type entry struct{ mode, object, path string }

// indexLine is the entry as update-index -z --index-info reads it.
func (e entry) indexLine() string { return e.mode + " " + e.object + "\t" + e.path + "\x00" }

func (r Repo) listTree(ctx context.Context, args ...string) ([]entry, error) {
	records, err := r.git(append([]string{"ls-tree", "-z", "--full-tree"}, args...)...).
		env("GIT_LITERAL_PATHSPECS", "1").fields(ctx)
	return parseTree(records), err
}

func parseTree(records []string) []entry {
	var entries []entry
	for _, record := range records {
		about, name, _ := strings.Cut(record, "\t")
		if words := strings.Fields(about); len(words) == 3 {
			entries = append(entries, entry{mode: words[0], object: words[2], path: name})
		}
	}
	return entries
}
