package github

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	gogit "github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
)

// repository is a bare repository, named OWNER/NAME.
type repository struct{ fullName, dir string }

func (s *Server) repository(fullName string) repository {
	return repository{fullName, filepath.Join(s.root, filepath.Clean("/"+fullName)+".git")}
}

func (r repository) exists() bool {
	_, err := os.Stat(r.dir)
	return err == nil
}

func (r repository) rules() Rules {
	var rules Rules
	if err := readJSON(strings.TrimSuffix(r.dir, ".git")+".json", &rules); err != nil {
		slog.Error("unreadable rules", "repository", r.fullName, "error", err)
	}
	if len(rules.MergeMethods) == 0 {
		rules.MergeMethods = []string{"squash", "merge", "rebase"}
	}
	return rules
}

func (s *Server) getRepository(_ *http.Request, repo repository) reply {
	body := padded(repo.shape(), 0, "network_count subscribers_count")
	body["has_discussions"], body["permissions"] = false, object{"admin": false, "pull": true, "push": !repo.rules().ReadOnly}
	return ok(body)
}

// gitEnvironment keeps the developer's own git configuration out of the server.
func gitEnvironment() []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=GitHub", "GIT_AUTHOR_EMAIL=noreply@example.com",
		"GIT_COMMITTER_NAME=GitHub", "GIT_COMMITTER_EMAIL=noreply@example.com",
	}
}

func git(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(context.Background(), "git", args...)
	command.Dir, command.Env, command.Stderr = dir, gitEnvironment(), &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}

// ref starts no process, since every request looks at every open pull request's branches.
func (r repository) ref(name plumbing.ReferenceName) *plumbing.Reference {
	if opened, err := gogit.PlainOpen(r.dir); err == nil {
		if found, err := opened.Reference(name, false); err == nil {
			return found
		}
	}
	return nil
}

// tip is the commit of a branch, or "".
func (r repository) tip(branch string) string {
	if found := r.ref(plumbing.NewBranchReferenceName(branch)); found != nil {
		return found.Hash().String()
	}
	return ""
}

func (r repository) defaultBranch() string {
	if found := r.ref(plumbing.HEAD); found != nil {
		return found.Target().Short()
	}
	return ""
}

// merged makes the commit that merging would put on the base, without moving the base. A conflict is an error.
func (r repository) merged(method, base, head, message string) (string, error) {
	tree, err := git(r.dir, "merge-tree", "--write-tree", base, head)
	switch {
	case err != nil:
		return "", err
	case method == "squash":
		return git(r.dir, "commit-tree", tree, "-m", message, "-p", base)
	case method == "merge":
		return git(r.dir, "commit-tree", tree, "-m", message, "-p", base, "-p", head)
	}
	scratch := r.dir + ".rebase"
	if _, err := git(r.dir, "worktree", "add", "--detach", scratch, head); err != nil {
		return "", err
	}
	defer func() { _, _ = git(r.dir, "worktree", "remove", "--force", scratch) }()
	if _, err := git(scratch, "rebase", "--force-rebase", base); err != nil {
		return "", err
	}
	return git(scratch, "rev-parse", "HEAD")
}

func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	program, err := exec.LookPath("git")
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	// CGI cannot take the chunked body of a large push.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	env := append(gitEnvironment(), "GIT_PROJECT_ROOT="+s.root, "GIT_HTTP_EXPORT_ALL=1")
	if name, _, _ := strings.Cut(r.URL.Path, ".git/"); !s.repository(name).rules().ReadOnly {
		env = append(env, "REMOTE_USER=git") // http-backend lets any named user push.
	}
	(&cgi.Handler{Path: program, Args: []string{"http-backend"}, Dir: s.root, Env: env}).ServeHTTP(w, r)
	if strings.HasSuffix(r.URL.Path, "/git-receive-pack") {
		if err := s.change(func() {}); err != nil {
			slog.Error("pull requests not saved", "error", err)
		}
	}
}
