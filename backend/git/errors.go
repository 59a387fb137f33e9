package git

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// causes turn git's words into the user's. The first that matches wins.
var causes = []struct {
	code    string
	signs   []string
	message string
	remedy  string
}{
	{
		CodeOwnership,
		[]string{"dubious ownership", "unsafe repository"},
		"Git will not use this repository, because it belongs to another user.",
		"If you trust it, run git config --global --add safe.directory with its path.",
	},
	{
		CodeNotRepository,
		[]string{"fatal: not a git repository"},
		"This folder is not in a git repository.", "Choose a repository, or run `git init` there and commit its files.",
	},
	{
		CodeLocked,
		[]string{".lock': File exists", "but expected", "could not lock config file"},
		"Another git command is using the repository.",
		"Try again. If none is running, delete the .lock file that the details name.",
	},
	{
		CodeNoIdentity,
		[]string{"identity unknown", "auto-detection is disabled", "empty ident name"},
		"Git does not know your name and email.",
		"Set them with git config --global user.name and git config --global user.email.",
	},
	{
		CodeAccess,
		[]string{
			"Authentication failed", "could not read Username", "could not read Password",
			"Permission denied (", "Permission to ", "Repository not found", "returned error: 401", "returned error: 403",
		},
		"The remote did not let you in.",
		"Check that git can reach it from a terminal without asking for a password, and that you have the right.",
	},
	{
		CodeAccess,
		[]string{"Host key verification failed"},
		"SSH does not recognise the remote's host key.", "Run git fetch once in a terminal, and check the key.",
	},
	{
		CodeUnreachable,
		[]string{"unable to access 'http", "Could not read from remote repository", "Could not resolve host"},
		"The remote could not be reached.", "Check the network and the remote's address.",
	},
	{
		CodeFailed,
		[]string{"git-lfs: not found", "git-lfs: command not found", "'lfs' is not a git command"},
		"This repository needs Git LFS, which is not installed.", "Install Git LFS.",
	},
	{
		CodeFailed,
		[]string{"usage: git merge-tree", "unknown rev --write-tree"},
		"This version of Git cannot merge without a checkout.", "Install Git 2.38 or newer.",
	},
	{
		fault.NotFound,
		[]string{"couldn't find remote ref"},
		"The remote has no such branch.", "Check the project's base branch.",
	},
}

func (c call) explain(err error) error {
	exit, ok := errors.AsType[*sandbox.ExitError](err)
	if !ok {
		return err
	}
	said := withoutCredentials(strings.TrimSpace(exit.Stderr))
	for _, cause := range causes {
		if slices.ContainsFunc(cause.signs, func(sign string) bool { return strings.Contains(said, sign) }) {
			return failure{&fault.Error{Code: cause.code, Message: cause.message, Remedy: cause.remedy, Detail: said}, exit}
		}
	}
	return failure{fault.New(CodeFailed, "git %s failed: %s.", c.args[0], reason(said)).WithDetail(said), exit}
}

// failure reads as a fault, and keeps the exit status for callers in this package.
type failure struct {
	fault *fault.Error
	exit  *sandbox.ExitError
}

func (f failure) Error() string   { return f.fault.Error() }
func (f failure) Unwrap() []error { return []error{f.fault, f.exit} }

// reason picks the line of git's output that names the cause.
func reason(said string) string {
	lines := split(said, '\n')
	for _, line := range lines {
		for _, prefix := range []string{"fatal: ", "error: "} {
			if rest, found := strings.CutPrefix(line, prefix); found {
				return strings.TrimRight(rest, ".:\r")
			}
		}
	}
	if len(lines) == 0 {
		return "it gave no reason"
	}
	return strings.TrimRight(lines[len(lines)-1], ".:\r")
}

func withoutCredentials(text string) string {
	return regexp.MustCompile(`(https?://)[^/@\s]+@`).ReplaceAllString(text, "$1")
}
