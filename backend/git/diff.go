package git

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ropewalk/backend/fault"
)

// The statuses of a FileChange.
const (
	Added    = "added"
	Modified = "modified"
	Deleted  = "deleted"
	Renamed  = "renamed"
)

// FileChange is one file of a diff.
type FileChange struct {
	Path string `json:"path"`
	// OldPath is set for a rename.
	OldPath string `json:"old_path"`
	Status  string `json:"status"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Binary  bool   `json:"binary"`
}

// diff compares two commits or trees.
func (r Repo) diff(from, to string, options ...string) call {
	return r.diffTree(slices.Concat(options, []string{noOptions, from, to, "--"})...)
}

// diffTree runs away from the checkout and its index, because an attribute there could pass text off as binary, and so
// keep it from review and from the secret scan.
func (r Repo) diffTree(args ...string) call {
	c := r.git(append([]string{"diff-tree", "-r", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", "-l1000"}, args...)...).
		with("diff.suppressBlankEmpty=false", "core.attributesFile="+os.DevNull).
		env("GIT_INDEX_FILE", filepath.Join(r.GitDir, "no-index")).env("GIT_WORK_TREE", r.GitDir)
	c.Dir = r.GitDir
	return c
}

// Changes lists the files that differ between two commits or trees.
func (r Repo) Changes(ctx context.Context, from, to string) ([]FileChange, error) {
	changes, counts, err := r.listChanges(ctx, from, to, "--numstat")
	for i := range changes {
		file := &changes[i]
		added, rest, _ := strings.Cut(counts[0], "\t")
		removed, _, _ := strings.Cut(rest, "\t")
		file.Binary = added == "-"
		file.Added, _ = strconv.Atoi(added)
		file.Removed, _ = strconv.Atoi(removed)
		if counts = counts[1:]; file.Status == Renamed {
			counts = counts[2:]
		}
	}
	return changes, err
}

// UncountedChanges is Changes without the counts of lines, for which git has to read every file.
func (r Repo) UncountedChanges(ctx context.Context, from, to string) ([]FileChange, error) {
	changes, _, err := r.listChanges(ctx, from, to)
	return changes, err
}

func (r Repo) listChanges(ctx context.Context, from, to string, options ...string) (changes []FileChange, rest []string, err error) {
	fields, err := r.diff(from, to, append(options, "-z", "-M", "--raw")...).fields(ctx)
	if err != nil {
		return nil, nil, err
	}
	raw, rest := parseRaw(fields)
	changes = make([]FileChange, len(raw))
	for i, change := range raw {
		file := FileChange{Path: change.after.path, Status: Modified}
		switch {
		case change.before.path != change.after.path:
			file.Status, file.OldPath = Renamed, change.before.path
		case change.before.mode == modeAbsent:
			file.Status = Added
		case change.after.mode == modeAbsent:
			file.Status = Deleted
		}
		changes[i] = file
	}
	return changes, rest, nil
}

// Patch writes the unified diff between two commits or trees.
func (r Repo) Patch(ctx context.Context, from, to string, w io.Writer) error {
	return r.diff(from, to, "-p", "-M").stream(ctx, w)
}

// TextPatch is Patch with binary files taken as text, so that a stray zero byte hides nothing from a scan.
func (r Repo) TextPatch(ctx context.Context, from, to string, w io.Writer) error {
	return r.diff(from, to, "-p", "-M", "--text").stream(ctx, w)
}

type rawChange struct{ before, after entry }

// rawChanges treats a rename as a deletion and an addition.
func (r Repo) rawChanges(ctx context.Context, from, to string) ([]rawChange, error) {
	fields, err := r.diff(from, to, "-z", "--raw").fields(ctx)
	if err != nil {
		return nil, err
	}
	changes, _ := parseRaw(fields)
	return changes, nil
}

// rawChangesOfTrees is rawChanges for each pair of trees, in one process.
func (r Repo) rawChangesOfTrees(ctx context.Context, pairs [][2]string) (diffs [][]rawChange, err error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	var lines []string
	for _, pair := range pairs {
		lines = append(lines, pair[0]+" "+pair[1]+"\n")
	}
	fields, err := r.diffTree("-z", "--raw", "--stdin").fed(strings.Join(lines, "")).fields(ctx)
	if err != nil {
		return nil, err
	}
	// Git repeats each line, without a NUL, before its changes. It passes over one that names a missing tree.
	for _, line := range lines {
		if len(fields) == 0 || !strings.HasPrefix(fields[0], line) {
			return nil, fault.New(CodeFailed, "Git could not compare the trees %s.", strings.TrimSpace(line))
		}
		if fields[0] = fields[0][len(line):]; fields[0] == "" {
			fields = fields[1:]
		}
		var changes []rawChange
		changes, fields = parseRaw(fields)
		diffs = append(diffs, changes)
	}
	return diffs, nil
}

// parseRaw reads records of ":mode mode object object status", each followed by a path, or two for a rename.
func parseRaw(fields []string) (changes []rawChange, rest []string) {
	for len(fields) > 0 && fields[0][0] == ':' {
		words := strings.Fields(fields[0][1:])
		last := 1
		if words[4][0] == 'R' {
			last = 2
		}
		changes = append(changes, rawChange{entry{words[0], words[2], fields[1]}, entry{words[1], words[3], fields[last]}})
		fields = fields[last+1:]
	}
	return changes, fields
}
