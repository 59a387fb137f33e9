package git

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ropewalk/backend/fault"
)

func TestInspectFindsTheMainCheckout(t *testing.T) {
	f := setUp(t)
	first := f.sh(f.Root, `git rev-parse HEAD; git commit -q --allow-empty -m Next; git tag develop; git worktree add -q ../linked
		git remote add upstream https://me:token@example.com/team/shop.git; git remote add origin ex:me/shop
		git config --global url.git@example.com:.insteadOf ex:; git clone -q --bare . ../bare.git`)
	t.Setenv("GIT_DIR", filepath.Join(f.home, "bare.git"))
	want := Info{f.Root, f.GitDir, []Remote{{"upstream", "https://example.com/team/shop.git"}, {"origin", "git@example.com:me/shop"}}, "develop", true, first}
	for _, folder := range []string{"shop", "shop/src", "shop/.git/refs", "linked/src"} {
		info, err := Inspect(f.Context(), filepath.Join(f.home, folder))
		f.same(f.ok(fmt.Sprint(info), err), fmt.Sprint(want))
	}
	for folder, code := range map[string]string{"": CodeNotRepository, "bare.git": CodeBare, "missing": fault.NotFound} {
		_, err := Inspect(f.Context(), filepath.Join(f.home, folder))
		f.refused(err, code, folder)
	}
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	_, err := Inspect(f.Context(), f.Root)
	f.refused(err, CodeOwnership, "safe.directory")
	t.Setenv("PATH", f.home)
	_, err = Inspect(f.Context(), f.Root)
	f.refused(err, CodeMissing, "Install Git")
}

func TestInitCommitsNothingOfTheUsers(t *testing.T) {
	f := setUp(t)
	f.sh(f.home, "git config --global --remove-section user; mkdir empty; git init -q unborn; cd unborn; touch f; git add f")
	for folder, want := range map[string]string{"empty": "1", "unborn": "1\nA  f", "shop": "1"} {
		f.must(Init(f.Context(), filepath.Join(f.home, folder)))
		f.expect(filepath.Join(f.home, folder), "git rev-list --count HEAD; git status --porcelain", want)
	}
}

func TestEveryTitleGetsABranchOfItsOwn(t *testing.T) {
	for _, existing := range []string{"ropewalk", "ropewalk/shop-1/x"} {
		f := setUp(t)
		f.sh(f.Root, "git branch "+existing)
		for _, title := range []string{"修复登录", "🎉🎉", "🎉🎉", "a..b", "a..b", strings.Repeat("x", 300), strings.Repeat("é ", 150), "-f $(x) @{.lock", ""} {
			name := f.ok(f.FreeBranch(f.Context(), "SHOP-1", title))
			f.sh(f.Root, "git branch "+name)
			if len(name) > 64 || !strings.Contains(name, "shop-1") {
				t.Errorf("%q gave %s", title, name)
			}
		}
	}
	f := setUp(t)
	f.same(f.ok(f.FreeBranch(f.Context(), "SHOP-12", "Add a cart")), "ropewalk/shop-12-add-a-cart")
}

func TestReading(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, "mkdir -p src/deep/er; touch src/deep/f src/deep/er/g; save 'Go deeper'")
	files, err := f.ListFiles(f.Context(), "develop", "", "src/deep", "missing")
	f.same(f.ok(strings.Join(files, ","), err), ".gitignore,a.txt,src/deep/f")
	content, err := f.ReadFile(f.Context(), "develop", "src/b 文.txt")
	f.same(f.ok(string(content), err), "two\n")
	_, err = f.ReadFile(f.Context(), "develop", "src")
	f.refused(err, fault.NotFound, "src")
	subjects, err := f.Subjects(f.Context(), "develop", 5)
	f.same(f.ok(strings.Join(subjects, ","), err), "Go deeper,Save")
	for _, rev := range []string{"", "--all", "refs/heads/main", strings.Repeat("1", 40)} {
		_, err = f.Resolve(f.Context(), rev)
		f.refused(err, fault.NotFound, rev)
	}
}

func TestDeleteRefsStaysWithinOneTicket(t *testing.T) {
	f := setUp(t)
	for _, ref := range []string{"refs/ropewalk/1/a", "refs/ropewalk/1/b/c", "refs/ropewalk/12/a"} {
		f.must(f.SetRef(f.Context(), ref, "develop"))
	}
	for _, prefix := range []string{"", "refs/heads", "refs/ropewalk/", "refs/ropewalk/*"} {
		if f.DeleteRefs(f.Context(), prefix) == nil {
			t.Errorf("%q was accepted", prefix)
		}
	}
	f.must(f.DeleteRefs(f.Context(), "refs/ropewalk/1"))
	f.expect(f.Root, "git for-each-ref --format='%(refname)'", "refs/heads/develop\nrefs/ropewalk/12/a")
}

func TestALockIsWaitedOut(t *testing.T) {
	f := setUp(t)
	trace, lock := filepath.Join(f.home, "trace"), filepath.Join(f.GitDir, "refs/heads/b.lock")
	f.must(writeFile(lock, ""))
	t.Setenv("GIT_TRACE", trace)
	result := make(chan error, 1)
	go func() { result <- f.SetRef(f.Context(), "refs/heads/b", "develop") }()
	for len(result) == 0 && strings.Count(readLine(trace), "update-ref") < 2 {
		f.sh(f.Root, ":")
	}
	f.must(os.Remove(lock))
	f.must(<-result)
}

func TestAFinalCommitIsTheUsers(t *testing.T) {
	f := setUp(t)
	f.needs("ssh-keygen")
	final := NewCommit{Tree: f.ok(f.TreeOf(f.Context(), "develop")), Message: "# Fix\r\n\r\n---\nWhy", Final: true, SignOff: true}
	f.sh(f.Root, `ssh-keygen -q -t ed25519 -N '' -f ~/key; git config gpg.format ssh; git config user.signingKey '~/key.pub'
		git config commit.gpgSign true`)
	commit := f.ok(f.Commit(f.Context(), final))
	f.expect(f.Root, "git cat-file commit "+commit+" | grep -c gpgsig; git log -1 --format=%B "+commit,
		"1\n# Fix\n\n---\nWhy\n\nSigned-off-by: Test <test@example.com>")
	open := f.SigningMayPrompt(f.Context())
	f.sh(f.Root, "ssh-keygen -q -p -a 1 -P '' -N locked -f ~/key")
	if open || !f.SigningMayPrompt(f.Context()) {
		t.Error("only the locked key prompts")
	}
	f.sh(f.Root, "git config user.signingKey '~/missing'")
	_, err := f.Commit(f.Context(), final)
	f.refused(err, CodeSigning, "signed")
	f.sh(f.Root, "git config --global --remove-section user")
	final.SignOff = false
	_, err = f.Commit(f.Context(), final)
	f.refused(err, CodeNoIdentity, "user.email")
}

func TestTheDefaultBranchIsNeverAssumed(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, "git branch main")
	origin := f.addRemote()
	f.same(f.ok(f.DefaultBranch(f.Context(), "origin")), "develop")
	newer := f.sh(origin, "c=$(git commit-tree -m Newer develop^{tree}); git update-ref refs/heads/develop $c; echo $c")
	f.same(f.ok(f.Fetch(f.Context(), "origin", "develop")), newer)
	_, err := f.Fetch(f.Context(), "origin", "gone")
	f.refused(err, fault.NotFound, "gone")
	f.must(os.RemoveAll(origin))
	f.same(f.ok(f.DefaultBranch(f.Context(), "origin")), "")
	f.sh(f.Root, "git remote set-head origin develop")
	f.same(f.ok(f.DefaultBranch(f.Context(), "origin")), "develop")
	f.refused(f.CanPush(f.Context(), "origin"), CodeUnreachable, "address")
}

func TestARemoteThatWantsAPasswordIsNotWaitedFor(t *testing.T) {
	f := setUp(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	t.Setenv("GIT_ASKPASS", "")
	t.Setenv("no_proxy", "*")
	f.sh(f.Root, "git remote add origin "+server.URL+"/shop.git")
	f.refused(f.CanPush(f.Context(), "origin"), CodeAccess, "password")
}

func TestPushHoldsToItsLease(t *testing.T) {
	f := setUp(t)
	origin := f.addRemote()
	first := f.sh(f.Root, "git rev-parse HEAD")
	second := f.sh(f.Root, "git commit -q --amend -m Other; git tag -am v1 v1; git config push.followTags true; git rev-parse HEAD")
	push := func(commit, lease string) error { return f.Push(f.Context(), "origin", "work", commit, lease) }
	f.must(f.CanPush(f.Context(), "origin"))
	f.must(push(first, ""))
	f.must(push(first, ""))
	f.refused(push(second, ""), CodePushRejected, "Someone else")
	f.refused(push("", first), fault.NotFound, "")
	f.must(push(second, first))
	f.must(push(second, first))
	f.sh(origin, "printf '#!/bin/sh\\nexit 1' >hooks/pre-receive; chmod +x hooks/pre-receive")
	f.refused(push(first, second), CodePushRejected, "hook declined")
	f.expect(origin, "git rev-parse work; git for-each-ref | wc -l", second+"\n2")
}
