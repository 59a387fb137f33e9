// Package git works on the user's repository and on the app's worktrees of it.
//
// A worktree's content is untrusted. Commands that read or write its files run in the sandbox (see session.go);
// all others work on objects and refs alone, and may use the user's credentials and signing key.
package git

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"strings"
	"time"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/turn"
)

// The fault codes of this package.
const (
	CodeFailed          = "git_failed"
	CodeMissing         = "git_missing"
	CodeNotRepository   = "not_a_repository"
	CodeBare            = "bare_repository"
	CodeOwnership       = "dubious_ownership"
	CodeLocked          = "git_locked"
	CodeNoIdentity      = "no_identity"
	CodeSigning         = "signing_failed"
	CodeAccess          = "remote_access"
	CodeUnreachable     = "remote_unreachable"
	CodePushRejected    = "push_rejected"
	CodeUncommittedWork = "uncommitted_work"
	CodeConflict        = "conflict"
	CodeForeignWorktree = "foreign_worktree"
	CodeHookFailed      = "hook_failed"
)

// Repo is a repository: the user's checkout, and the git folder that all its worktrees share.
type Repo struct{ Root, GitDir string }

// Missing returns the fault of a repository that has been moved or deleted, or else nil.
func (r Repo) Missing() error {
	if r.GitDir == "" || disk.Exists(r.GitDir) {
		return nil
	}
	return fault.New(fault.NotFound, "The repository is no longer at %s.", r.Root).WithRemedy("Move it back, or attach it where it is now.")
}

// noOptions ends the options, so that no name after it can be taken for one.
const noOptions = "--end-of-options"

// call is one git command.
type call struct {
	sandbox.Command // without Args
	gitDir          string
	config          []string
	args            []string
	input           string
	// seesHooks leaves core.hooksPath as the user set it, for commands that only read it.
	seesHooks bool
}

func (r Repo) git(args ...string) call {
	return call{Command: sandbox.Command{Dir: r.Root}, gitDir: r.GitDir, args: args}
}

func (c call) with(config ...string) call {
	c.config = append(c.config[:len(c.config):len(c.config)], config...)
	return c
}

func (c call) env(name, value string) call {
	env := map[string]string{}
	maps.Copy(env, c.Env)
	env[name] = value
	c.Env = env
	return c
}

func (c call) fed(input string) call {
	c.input = input
	return c
}

func (c call) command() (sandbox.Command, error) {
	program, err := sandbox.LookPath("git")
	if err != nil {
		return sandbox.Command{}, fault.New(CodeMissing, "Git is not installed, or is not on PATH.").
			WithRemedy("Install Git 2.38 or newer.")
	}
	c = c.with("core.fsmonitor=", "gc.auto=0", "maintenance.auto=false", "core.quotePath=false", "core.longpaths=true").
		env("LC_ALL", "C").env("GIT_TERMINAL_PROMPT", "0")
	if !c.seesHooks {
		c = c.with("core.hooksPath=" + os.DevNull)
	}
	command := c.Command
	command.Args = []string{program}
	if c.gitDir != "" {
		command.Args = append(command.Args, "--git-dir="+c.gitDir)
	}
	for _, setting := range c.config {
		command.Args = append(command.Args, "-c", setting)
	}
	command.Args = append(command.Args, c.args...)
	if c.input != "" {
		command.Stdin = strings.NewReader(c.input)
	}
	return command, nil
}

// output returns what the command printed, also when it fails. It waits out another git's lock.
func (c call) output(ctx context.Context) ([]byte, error) {
	const firstPause, lastPause = 10 * time.Millisecond, 2 * time.Second
	for pause := firstPause; ; pause *= 2 {
		command, err := c.command()
		if err != nil {
			return nil, err
		}
		out, err := sandbox.Output(ctx, command)
		if err = c.explain(err); !fault.Is(err, CodeLocked) || pause > lastPause {
			return out, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (c call) run(ctx context.Context) error {
	_, err := c.output(ctx)
	return err
}

func (c call) text(ctx context.Context) (string, error) {
	out, err := c.output(ctx)
	return strings.TrimSuffix(string(out), "\n"), err
}

// fields splits the output at NUL, for commands run with -z.
func (c call) fields(ctx context.Context) ([]string, error) {
	out, err := c.output(ctx)
	return split(string(out), 0), err
}

func (c call) lines(ctx context.Context) ([]string, error) {
	out, err := c.output(ctx)
	return split(string(out), '\n'), err
}

func split(text string, separator rune) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == separator })
}

func (c call) stream(ctx context.Context, w io.Writer) error {
	command, err := c.command()
	if err != nil {
		return err
	}
	command.Stdout = w
	return c.explain(sandbox.Run(ctx, command))
}

// saidNo reports exit status 1, which is how git's questions answer no.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*sandbox.ExitError](err)
	return ok && exit.Code == 1
}

// takeTurn queues the app's own operations that git cannot run side by side. Call the result to end the turn.
func (r Repo) takeTurn(ctx context.Context, operation string) (func(), error) {
	return turn.Take(ctx, r.GitDir+" git "+operation)
}
