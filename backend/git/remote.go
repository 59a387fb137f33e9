package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ropewalk/backend/fault"
)

// askLimit bounds questions to a remote that transfer nothing. Every ticket waits behind a fetch, and git never gives
// up on an SSH connection that has gone quiet, so a fetch has a limit too.
const (
	askLimit   = 15 * time.Second
	fetchLimit = 20 * time.Minute
)

// within gives a remote some time to do something.
func within(ctx context.Context, limit time.Duration, remote string, do func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := do(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return fault.New(CodeUnreachable, "The remote %s did not answer in %v.", remote, limit)
	}
	return err
}

// online makes a command fail where it would wait for a person, or for a connection that has gone quiet.
func (c call) online() call {
	return c.with("credential.interactive=false", "core.askPass=", "http.lowSpeedLimit=1", "http.lowSpeedTime=300").
		env("GCM_INTERACTIVE", "never").env("SSH_ASKPASS_REQUIRE", "never").env("SSH_ASKPASS", "")
}

// DefaultBranch asks the remote for its default branch, and falls back on what was last fetched. It is empty if
// neither knows.
func (r Repo) DefaultBranch(ctx context.Context, remote string) (string, error) {
	if remote == "" {
		return "", nil
	}
	asking, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	answer, _ := r.git("ls-remote", "--symref", noOptions, remote, "HEAD").online().lines(asking)
	for _, line := range answer {
		if ref, found := strings.CutPrefix(line, "ref: "+heads); found && strings.HasSuffix(ref, "\tHEAD") {
			return strings.TrimSuffix(ref, "\tHEAD"), nil
		}
	}
	tracking := remoteHeads + remote + "/"
	ref, err := r.git("symbolic-ref", "--quiet", tracking+"HEAD").text(ctx)
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimPrefix(ref, tracking), err
}

// Fetch brings a remote's branch up to date, and returns its commit.
func (r Repo) Fetch(ctx context.Context, remote, branch string) (string, error) {
	tracking := remoteHeads + remote + "/" + branch
	if err := checkRef(tracking); err != nil {
		return "", err
	}
	done, err := r.takeTurn(ctx, "fetch "+remote)
	if err != nil {
		return "", err
	}
	defer done()
	// Fetch reads every worktree's HEAD, and trips over one that is being registered.
	fetch := func() error {
		return within(ctx, fetchLimit, remote, r.fetch("--refmap=", noOptions, remote, "+"+heads+branch+":"+tracking).run)
	}
	if err = fetch(); fault.Is(err, CodeFailed) && strings.Contains(fault.From(err).Detail, "worktrees/") {
		err = r.whileRegistering(ctx, fetch)
	}
	if fault.Is(err, fault.NotFound) {
		return "", fault.New(fault.NotFound, "The remote %s has no branch %s.", remote, branch)
	}
	if err != nil {
		return "", err
	}
	return r.Resolve(ctx, tracking)
}

func (r Repo) fetch(args ...string) call {
	options := []string{"fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules"}
	return r.git(append(options, args...)...).online()
}

// Push sets a remote's branch to the commit, if the branch is still at lease. An empty lease means that the branch
// must not exist. Pushing what is already there succeeds.
func (r Repo) Push(ctx context.Context, remote, branch, commit, lease string) error {
	if err := checkRef(heads + branch); err != nil {
		return err
	}
	commit, err := r.verify(ctx, commit, "^{commit}") // an empty one would delete the branch
	if err != nil {
		return err
	}
	// LFS uploads from a hook, and hooks are off.
	if stored, _ := os.ReadDir(filepath.Join(r.lfsFolder(r.setting(ctx, "path", "lfs.storage")), "objects")); len(stored) > 0 {
		if err := r.git("lfs", "push", "--", remote, commit).online().run(ctx); err != nil {
			return err
		}
	}
	report, err := r.push(remote, "--force-with-lease="+heads+branch+":"+lease, commit+":"+heads+branch).text(ctx)
	_, refusal, refused := strings.Cut(report, "rejected] ")
	switch {
	case err == nil || !refused:
		return err
	case strings.HasPrefix(refusal, "(stale info)"):
		return fault.New(CodePushRejected, "Someone else has changed the branch %s on %s, so nothing was pushed.", branch, remote).
			WithRemedy("Look at their commits, then bring them in or delete that branch.")
	}
	refusal, _, _ = strings.Cut(refusal, "\n")
	return fault.New(CodePushRejected, "The remote %s refused the branch %s %s.", remote, branch, refusal).
		WithDetail(fault.From(err).Detail)
}

// CanPush finds out whether the remote would take a push, without sending one.
func (r Repo) CanPush(ctx context.Context, remote string) error {
	return within(ctx, askLimit, remote, r.push(remote, "--dry-run", "+HEAD:"+heads+"ropewalk-push-check").run)
}

func (r Repo) push(remote, option, refspec string) call {
	return r.git("push", "--porcelain", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", option,
		noOptions, remote, refspec).online()
}

// lfsFolder is where LFS keeps files, given the lfs.storage setting.
func (r Repo) lfsFolder(storage string) string {
	if storage == "" {
		storage = "lfs"
	}
	return absolute(r.GitDir, storage)
}

// download gets the contents that a checkout of the commit lacks: a partial clone's, and LFS files. The checkout
// itself is confined, and has no credentials. Failures are left for it to report.
func (r Repo) download(ctx context.Context, commit string) {
	if nothing, err := r.git("mktree").text(ctx); err == nil {
		_ = r.diff(nothing, commit, "--shortstat").online().run(ctx) // a diff fetches all that it needs in one batch
	}
	remotes, _ := r.Remotes(ctx)
	for _, remote := range remotes {
		if r.git("lfs", "fetch", "--", remote.Name, commit).online().run(ctx) == nil {
			return
		}
	}
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
