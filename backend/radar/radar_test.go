package radar

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// history holds the tags old and new, two commits of the base, and gives a commit of a script's edits on any other.
func history(t *testing.T) (git.Repo, func(on, script string) string) {
	t.Helper()
	root := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	commit := func(script string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script+"; git add -A; git commit -q --allow-empty -m Edit; git rev-parse HEAD")
		cmd.Dir = root
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	commit("git init -q -b trunk; git config user.name Test; git config user.email test@example.com; mkdir src; seq 20 > src/a; echo b > b; echo c > c")
	commit("git tag old; echo newer > b")
	commit("git tag new")
	return git.Repo{Root: root, GitDir: filepath.Join(root, ".git")}, func(on, script string) string {
		return commit("git checkout -q --detach " + on + "; " + script)
	}
}

func swept(t *testing.T, repo git.Repo, branches ...Branch) (found string) {
	t.Helper()
	if err := Sweep(t.Context(), repo, branches); err != nil {
		t.Fatal(err)
	}
	for _, branch := range branches {
		for _, clash := range branch.Now.Clashes {
			found += fmt.Sprint(branch.Key, "/", clash.With, clash.Files)
		}
	}
	return found
}

func TestBranchesOnDifferentCommitsOfTheBase(t *testing.T) {
	repo, commit := history(t)
	for _, c := range []struct{ name, older, newer, want string }{
		{"a renamed file", "sed -i s/^1$/x/ src/a", "git mv src/a d; sed -i s/^1$/y/ d", "A/B[d]B/A[d]"},
		{"a file and a folder", "echo e > e", "mkdir e; echo f > e/f", "A/B[e]B/A[e]"},
		{"a moved folder", "echo g > src/g", "git mv src lib", "A/B[lib/g]B/A[lib/g]"},
		{"a conflict with the base alone", "echo mine > b; sed -i s/^1$/x/ src/a", "sed -i s/^20$/y/ src/a", ""},
	} {
		a := Branch{Key: "A", Now: ticket.Sweep{From: "old", Head: commit("old", c.older), Base: "trunk"}}
		b := Branch{Key: "B", Now: ticket.Sweep{From: "new", Head: commit("new", c.newer), Base: "trunk"}}
		if got := swept(t, repo, a, b); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestStackedBranchMeetsOthersButNotItsFooting(t *testing.T) {
	repo, commit := history(t)
	squashed := commit("new", "echo one > d; git commit -q --allow-empty -m Final")
	got := swept(t, repo,
		Branch{Key: "A", Now: ticket.Sweep{From: "new", Head: commit("new", "echo one > d"), Base: "trunk"}},
		Branch{Key: "B", On: "A", Now: ticket.Sweep{From: squashed, Head: commit(squashed, "echo two > d; echo red > c"), Base: "a"}},
		Branch{Key: "C", Now: ticket.Sweep{From: "new", Head: commit("new", "echo blue > c"), Base: "trunk"}})
	if want := "B/C[c]C/B[c]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBaseThatIsBehindIsNoConflict(t *testing.T) {
	repo, commit := history(t)
	ahead := Branch{Key: "A", Now: ticket.Sweep{From: "new", Head: commit("new", "echo mine > b"), Base: "trunk", Tip: "old"}}
	if got := swept(t, repo, ahead); got != "" {
		t.Errorf("got %q", got)
	}
}
