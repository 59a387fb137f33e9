package git

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Snapshot is a worktree's files at one moment. Its commit's first parent is the head that it was taken on. Each
// further parent holds the files of an edited submodule, and has the submodule's path as its message.
type Snapshot struct {
	Ref    string    `json:"ref"`
	Commit string    `json:"commit"`
	Reason string    `json:"reason"`
	At     time.Time `json:"at"`
}

// Snapshot saves every file that is not ignored under a private ref.
func (w Worktree) Snapshot(ctx context.Context, reason string) (Snapshot, error) {
	if err := checkPrivate(w.Refs); err != nil {
		return Snapshot{}, err
	}
	f, err := w.files()
	if err != nil {
		return Snapshot{}, err
	}
	commit, err := f.commitAll(ctx, reason)
	if err != nil {
		return Snapshot{}, err
	}
	now := time.Now().UnixNano()
	s := Snapshot{Ref: fmt.Sprintf("%s/%d", path.Join(w.Refs, "snapshots"), now), Commit: commit, Reason: reason, At: time.Unix(0, now)}
	return s, w.Repo.git("update-ref", s.Ref, commit, "").run(ctx)
}

func (f files) commitAll(ctx context.Context, message string) (string, error) {
	head, err := f.head(ctx)
	if err != nil {
		return "", err
	}
	tree, err := f.capture(ctx)
	if err != nil {
		return "", err
	}
	edits, err := f.submoduleEdits(ctx, tree)
	if err != nil {
		return "", err
	}
	parents := []string{head}
	for name, edited := range edits {
		commit, err := f.store.Commit(ctx, NewCommit{Tree: edited, Message: name})
		if err != nil {
			return "", err
		}
		parents = append(parents, commit)
	}
	return f.store.Commit(ctx, NewCommit{Tree: tree, Parents: parents, Message: message})
}

// Restore takes a snapshot, then brings back the files of an earlier one. The branch stays where it is.
func (w Worktree) Restore(ctx context.Context, snapshotCommit string) error {
	commit, err := w.Repo.verify(ctx, snapshotCommit, "^{commit}")
	if err != nil {
		return err
	}
	parents, err := w.Repo.git("log", "--no-walk=unsorted", "--no-show-signature", "--encoding=UTF-8", "--format=%T %s",
		commit+"^@", "--").lines(ctx)
	if err != nil {
		return err
	}
	edits := map[string]string{}
	for _, parent := range parents[min(1, len(parents)):] {
		tree, name, _ := strings.Cut(parent, " ")
		edits[name] = tree
	}
	return w.overwrite(ctx, commit, edits, "Before restoring a snapshot")
}

// Snapshots lists those anywhere under a folder of private refs, newest first.
func (r Repo) Snapshots(ctx context.Context, refs string) ([]Snapshot, error) {
	lines, err := r.git("for-each-ref", "--format=%(refname) %(objectname) %(subject)", noOptions, refs).lines(ctx)
	snapshots := []Snapshot{}
	for _, line := range lines {
		words := strings.SplitN(line, " ", 3)
		folder, stamp := path.Split(words[0])
		if at, err := strconv.ParseInt(stamp, 10, 64); err == nil && strings.HasSuffix(folder, "/snapshots/") {
			snapshots = append(snapshots, Snapshot{Ref: words[0], Commit: words[1], Reason: words[2], At: time.Unix(0, at)})
		}
	}
	slices.SortFunc(snapshots, func(a, b Snapshot) int { return b.At.Compare(a.At) })
	return snapshots, err
}
