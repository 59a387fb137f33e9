package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.Main()
	goleak.VerifyTestMain(m)
}

// fixture is a made-up home that holds a repository, shop, on the branch develop.
type fixture struct {
	*testing.T
	Repo
	home string
}

func setUp(t *testing.T, initOptions ...string) fixture {
	f := fixture{T: t, home: filepath.Join(disk.Canonical(t.TempDir()), "my 家")}
	t.Setenv("HOME", f.home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"} {
		t.Setenv(name, "")
		_ = os.Unsetenv(name)
	}
	f.Root = filepath.Join(f.home, "shop")
	f.GitDir = filepath.Join(f.Root, ".git")
	f.must(os.MkdirAll(f.Root, 0o700))
	f.sh(f.Root, `git config --global user.name Test; git config --global user.email test@example.com
		git config --global init.defaultBranch develop; git init -q `+strings.Join(initOptions, " ")+`
		echo one >a.txt; mkdir src; echo two >'src/b 文.txt'; printf '.env\nbuild/\n' >.gitignore; save`)
	return f
}

// sh runs a script as the user would, with save to commit everything.
func (f fixture) sh(dir, script string) string {
	f.Helper()
	cmd := exec.CommandContext(f.Context(), "sh", "-ec", "save() { git add -A; git commit -qm \"${1:-Save}\"; }\n"+script)
	cmd.Dir = dir
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		f.Fatalf("%s: %v\n%s", script, err, problems.String())
	}
	return strings.TrimSpace(string(out))
}

func (f fixture) expect(dir, script, want string) {
	f.Helper()
	f.same(f.sh(dir, script), want)
}

func (f fixture) same(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got %q, want %q", got, want)
	}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err, "\n", fault.From(err).Detail)
	}
}

func (f fixture) ok(text string, err error) string {
	f.Helper()
	f.must(err)
	return text
}

func (f fixture) refused(err error, code, mention string) {
	f.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), mention) {
		f.Errorf("got %#v, want %s about %q", fault.From(err), code, mention)
	}
}

func (f fixture) describe(name string) Worktree {
	data := filepath.Join(f.home, "data")
	return Worktree{
		Repo: f.Repo, Root: filepath.Join(data, "worktrees"), Branch: "ropewalk/" + name, Refs: "refs/ropewalk/" + name,
		Site: sandbox.Site{
			Worktree: filepath.Join(data, "worktrees", name), Checkout: f.Root, GitDir: f.GitDir, Data: data,
			Temp: filepath.Join(data, "temp", name), Cache: filepath.Join(data, "cache"),
		},
	}
}

func (f fixture) worktree(name string) (Worktree, string) {
	f.Helper()
	w := f.describe(name)
	f.must(w.Ensure(f.Context(), "develop"))
	return w, w.Site.Worktree
}

// commit commits a worktree's files as the app does.
func (f fixture) commit(w Worktree) string {
	f.Helper()
	tree := f.ok(w.Capture(f.Context()))
	commit := f.ok(f.Commit(f.Context(), NewCommit{Tree: tree, Parents: []string{w.Branch}, Message: "Work"}))
	f.must(w.Advance(f.Context(), commit))
	return commit
}

// captured lists how a worktree's files differ from develop.
func (f fixture) captured(w Worktree) string {
	f.Helper()
	return f.sh(f.Root, "git -c core.quotePath=false diff-tree -r --name-status develop "+f.ok(w.Capture(f.Context()))+" | tr '\\t\\n' ' ,'")
}

func (f fixture) newest(w Worktree) Snapshot {
	f.Helper()
	snapshots, err := f.Snapshots(f.Context(), w.Refs)
	f.must(err)
	if len(snapshots) == 0 {
		f.Fatal("there is no snapshot")
	}
	return snapshots[0]
}

func (f fixture) addRemote() string {
	f.sh(f.Root, "git clone -q --bare . ../origin.git; git remote add origin ~/origin.git")
	return filepath.Join(f.home, "origin.git")
}

func (f fixture) needs(program string) {
	if _, err := exec.LookPath(program); err != nil {
		f.Skip(program, "is not installed")
	}
}

func (f fixture) needsSandbox() {
	if sandbox.Detect().Mechanism == sandbox.None {
		f.Skip("there is no sandbox here")
	}
}
