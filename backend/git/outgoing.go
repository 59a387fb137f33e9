package git

import (
	"context"
	"io"
	"strconv"
)

// Unpublished lists, up to a limit, the commits in the history of one that no fetched branch of the remotes holds.
func (r Repo) Unpublished(ctx context.Context, commit string, limit int, remotes ...string) ([]string, error) {
	args := []string{"rev-list", "--max-count=" + strconv.Itoa(limit), "--not"}
	for _, remote := range remotes {
		args = append(args, "--remotes="+remote+"/*")
	}
	return r.git(append(args, "--not", noOptions, commit, "--")...).lines(ctx)
}

// Message returns a commit's message.
func (r Repo) Message(ctx context.Context, commit string) (string, error) {
	return r.git("log", "--max-count=1", "--no-show-signature", "--encoding=UTF-8", "--format=%B", noOptions, commit, "--").text(ctx)
}

// CommitPatch is TextPatch for what a commit adds to its first parent, or to nothing.
func (r Repo) CommitPatch(ctx context.Context, commit string, w io.Writer) error {
	parent, err := r.verify(ctx, commit, "^")
	if err != nil {
		if parent, err = r.git("mktree").text(ctx); err != nil {
			return err
		}
	}
	return r.TextPatch(ctx, parent, commit, w)
}

// Replay lays the change between two commits on a third, as a rebase would, without touching a file or a ref. The
// files in conflicts hold markers, with onto's side first.
func (r Repo) Replay(ctx context.Context, from, to, onto string) (tree string, conflicts []string, err error) {
	// Giving both sides the one parent keeps commits that a rewritten base has dropped from coming back.
	sides := []string{onto, to}
	for i, side := range sides {
		if sides[i], err = r.Commit(ctx, NewCommit{Tree: side + "^{tree}", Parents: []string{from}, Message: side}); err != nil {
			return "", nil, err
		}
	}
	return r.MergeTree(ctx, sides[0], sides[1])
}
