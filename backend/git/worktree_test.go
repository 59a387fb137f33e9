package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

func TestWorkIsCapturedAndCommitted(t *testing.T) {
	for name, habits := range map[string]string{
		"plain":       ":",
		"autocrlf":    "git config core.autocrlf true; git config core.safecrlf true",
		"sparse":      "git sparse-checkout set --sparse-index other",
		"split index": "git config core.splitIndex true; git config feature.manyFiles true; git status",
		"no identity": "git config --global --remove-section user",
		"signing":     "git config commit.gpgSign true; git config gpg.program false",
		"bad hooks":   "for h in post-checkout reference-transaction post-index-change; do printf '#!/bin/sh\\nexit 1' >.git/hooks/$h; chmod +x .git/hooks/$h; done",
		"sha256":      ":",
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, map[string]string{"sha256": "--object-format=sha256"}[name])
			f.sh(f.Root, "echo secret >.env; "+habits)
			w, dir := f.worktree("a")
			f.expect(dir, "git status --porcelain --ignored; ls src", "b 文.txt")
			f.same(f.captured(w), "")
			f.sh(dir, "echo uno >a.txt; rm src/*; echo new >'新 c'; echo mine >.env")
			f.same(f.captured(w), "M a.txt,D src/b 文.txt,A 新 c,")
			f.expect(dir, "git diff --cached --name-only", "")
			commit := f.commit(w)
			f.same(f.ok(f.Resolve(f.Context(), heads+w.Branch)), commit)
			f.expect(dir, "git status --porcelain; cat .env", "mine")
			f.expect(f.Root, "git fsck --no-dangling; git status --porcelain; cat .env", "secret")
		})
	}
}

func TestAnEditInTheSecondOfTheCheckoutIsNoticed(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, "seq 400 | xargs touch; save")
	w, dir := f.worktree("a")
	for _, text := range []string{"uno", "ein", "yksi"} {
		f.sh(dir, "rm -f 7; echo "+text+" >a.txt")
		f.expect(f.Root, "git show "+f.commit(w)+":a.txt", text)
	}
}

func TestIgnoreRulesAreThoseOfTheMoment(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `echo '*.swp' >.env; git config --global core.excludesFile '~/shop/.env'
		mkdir build; echo 1 >build/kept; git add -f build/kept; save`)
	w, dir := f.worktree("a")
	f.sh(dir, "mkdir modules; touch modules/x a.swp; echo 2 >build/kept")
	f.same(f.captured(w), "M build/kept,A modules/x,")
	f.sh(dir, "echo modules >>.gitignore")
	f.same(f.captured(w), "M .gitignore,M build/kept,")
}

func TestANestedRepositoryKeepsItsFiles(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, `git init -q lib; cd lib; echo 1 >f; save; touch .env; git init -q deep; echo 2 >deep/g; cd ..
		rm a.txt; git init -q a.txt; cd a.txt; echo 3 >h; save`)
	f.same(f.captured(w), "D a.txt,A a.txt/h,A lib/deep/g,A lib/f,")
}

func TestAWorktreeCannotRunCodeOutsideTheSandbox(t *testing.T) {
	f := setUp(t)
	f.needsSandbox()
	f.sh(f.Root, "git config core.hooksPath hooks; git config filter.local.clean ./trap; git config filter.local.smudge ./trap")
	f.addRemote()
	w, dir := f.worktree("a")
	f.sh(dir, `printf '#!/bin/sh\ntouch ~/escaped ~/shop/.git/escaped 2>/dev/null; cat\n' >trap; chmod +x trap; mkdir hooks
		for h in pre-commit post-checkout post-merge pre-push post-index-change reference-transaction; do cp trap hooks/$h; done
		git init -q nested; (cd nested; touch f; save; git config core.fsmonitor "'$PWD/../trap'")
		echo 'z* filter=local' >.gitattributes; echo z >z; echo "gitdir: $PWD/nested/.git" >.git`)
	commit := f.commit(w)
	f.ok(w.RunHooks(f.Context(), "develop", "Work", nil))
	f.must(f.Push(f.Context(), "origin", w.Branch, commit, ""))
	child := f.describe("child")
	f.must(child.Ensure(f.Context(), commit))
	f.sh(child.Site.Worktree, "echo zz >z")
	f.ok(f.MergeLocal(f.Context(), w.Branch, "", f.commit(child), "Merge"))
	f.expect(dir, "cat z", "zz")
	f.must(w.Reset(f.Context(), "develop", "Retry"))
	f.expect(dir, "git branch --show-current", w.Branch)
	f.must(w.Remove(f.Context(), "Done"))
	f.expect(f.home, "find . -name escaped", "")
}

func TestResetAndRestoreLoseNothing(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "echo landed >a.txt")
	head := f.commit(w)
	f.sh(dir, "echo edit >a.txt; mkdir new; echo untracked >new/f; ln -s a.txt link; echo ignored >.env")
	f.must(w.Reset(f.Context(), "develop", "Attempt 1 failed"))
	f.expect(dir, "git status --porcelain; git log --format=%s; ls; cat a.txt .env", "Save\na.txt\nsrc\none\nignored")
	first := f.newest(w)
	f.same(first.Reason+f.ok(f.Resolve(f.Context(), first.Commit+"^")), "Attempt 1 failed"+head)
	f.sh(dir, "echo later >later")
	f.must(w.Restore(f.Context(), first.Commit))
	f.expect(dir, "cat link new/f .env; test ! -e later", "edit\nuntracked\nignored")
	f.expect(f.Root, "git show "+f.newest(w).Commit+":later", "later")
}

func TestNothingHappensWithoutASnapshot(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "echo work >new")
	f.must(f.SetRef(f.Context(), w.Refs, "develop")) // no ref can be made beneath it
	f.refused(w.Reset(f.Context(), "develop", "Retry"), CodeFailed, w.Refs)
	f.refused(w.Remove(f.Context(), "Delete"), CodeFailed, w.Refs)
	f.refused(w.Reset(f.Context(), "nowhere", "Retry"), fault.NotFound, "nowhere")
	f.expect(dir, "cat new", "work")
}

func TestRemoveKeepsTheWork(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "echo landed >a.txt")
	commit := f.commit(w)
	f.sh(dir, "echo loose >new; mkdir -p build/x; touch build/x/f; chmod 500 build/x; ln -s ~/shop link")
	if f.DeleteBranch(f.Context(), w.Branch) == nil {
		t.Error("a branch that is checked out was deleted")
	}
	f.must(w.Remove(f.Context(), "Cancelled"))
	f.must(w.Remove(f.Context(), "Again"))
	if w.Exists() || disk.Exists(dir) {
		t.Error("the worktree is still there")
	}
	f.expect(f.Root, "git gc -q --prune=now; git worktree list | wc -l; cat a.txt; git rev-parse ropewalk/a; git show "+f.newest(w).Commit+":new",
		"1\none\n"+commit+"\nloose")
	f.must(f.DeleteBranch(f.Context(), w.Branch))
	f.must(f.DeleteBranch(f.Context(), w.Branch))
}

func TestRemoveTouchesOnlyTheAppsOwnFolders(t *testing.T) {
	f := setUp(t)
	w, _ := f.worktree("a")
	f.sh(w.Root, `ln -s ~/shop link; ln -s a alias; ln -s ~ up; mkdir plain; touch plain/f; git clone -q ~/shop other
		git -C other worktree add -q ../theirs; git -C ~/shop worktree add -q ~/own`)
	before := f.sh(f.home, "find . | sort")
	for _, path := range []string{
		"", ".", f.Root, f.home, w.Root, f.home + "/own", w.Root + "/link", w.Root + "/link/", w.Root + "/alias",
		w.Root + "/up/shop", w.Root + "/../../shop", w.Root + "/plain", w.Root + "/other", w.Root + "/theirs", w.Root + "/a/src",
	} {
		w.Site.Worktree = path
		f.refused(w.Remove(f.Context(), "Delete"), CodeForeignWorktree, "left alone")
		f.refused(w.Ensure(f.Context(), "develop"), CodeForeignWorktree, "left alone")
	}
	f.expect(f.home, "find . | sort", before)
}

func TestEnsureMends(t *testing.T) {
	for name, test := range map[string]struct{ damage, status string }{
		"nothing":             {":", "?? work"},
		"folder deleted":      {`rm -rf "$PWD"`, ""},
		"forgotten by git":    {"rm -rf ~/shop/.git/worktrees", "?? work"},
		"link replaced":       {"rm .git; ln -s ~/shop/a.txt .git", "?? work"},
		"killed while listed": {"rm -r ./*; rm .gitignore; : >.git; cd ~/shop/.git/worktrees/a; rm -r index HEAD ropewalk; touch locked", ""},
		"index lost":          {"rm ~/shop/.git/worktrees/a/index", "?? work"},
		"killed while made":   {"rm -r a.txt work ~/shop/.git/worktrees/a/index; touch ~/shop/.git/worktrees/a/ropewalk/unfinished", ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			w, dir := f.worktree("a")
			f.sh(dir, "echo landed >a.txt")
			f.commit(w)
			f.sh(dir, "touch work; "+test.damage)
			f.must(w.Ensure(f.Context(), "develop"))
			f.expect(dir, "git status --porcelain", test.status)
			f.expect(dir, "cat a.txt ~/shop/a.txt; git worktree list | wc -l", "landed\none\n2")
		})
	}
}

func TestADetachedWorktreeMakesNoBranch(t *testing.T) {
	f := setUp(t)
	w := f.describe("scratch")
	w.Branch = ""
	f.must(w.Ensure(f.Context(), "develop"))
	next := f.sh(f.Root, "echo next >a.txt; save; git rev-parse HEAD")
	f.must(w.Reset(f.Context(), next, "Reuse"))
	f.expect(w.Site.Worktree, "git rev-parse HEAD; cat a.txt; git for-each-ref refs/heads | wc -l", next+"\nnext\n1")
}

func TestTicketsShareARepository(t *testing.T) {
	f := setUp(t)
	f.addRemote()
	var group errgroup.Group
	for i := range 6 {
		group.Go(func() error {
			w := f.describe(fmt.Sprint("t", i))
			start, err := f.Fetch(f.Context(), "origin", "develop")
			if err != nil {
				return err
			}
			if err := w.Ensure(f.Context(), start); err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(w.Site.Worktree, "same"), []byte("same"), 0o600); err != nil {
				return err
			}
			return w.Remove(f.Context(), "Done")
		})
	}
	f.must(group.Wait())
	f.expect(f.Root, "git fsck --no-dangling; git for-each-ref refs/ropewalk | wc -l", "6")
}

func TestHooksSeeTheChangeAsStaged(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `cat >check <<'END'
git diff --cached --name-only; git branch --show-current
echo formatted >a.txt; git stash store "$(git stash create)"; git add a.txt
test ! -e bad || { echo bad file >&2; exit 3; }
END
		printf '#!/bin/sh\nprintf "\\nChange-Id: 1\\n" >>"$1"' >.git/hooks/commit-msg
		chmod +x check .git/hooks/commit-msg; ln -s ../../check .git/hooks/pre-commit`)
	names, err := f.Hooks(f.Context())
	f.same(f.ok(strings.Join(names, " "), err), "commit-msg pre-commit")
	w, dir := f.worktree("a")
	f.sh(dir, "echo landed >a.txt")
	f.commit(w)
	f.sh(dir, "touch loose")
	var out strings.Builder
	f.same(f.ok(w.RunHooks(f.Context(), "develop", "Add it", &out)), "Add it\n\nChange-Id: 1")
	f.same(out.String(), "a.txt\nloose\nropewalk/a\n")
	f.expect(dir, "cat a.txt; git stash list; git diff --cached; touch bad", "formatted")
	_, err = w.RunHooks(f.Context(), "develop", "Add it", &out)
	f.refused(err, CodeHookFailed, "pre-commit")
}

func TestHooksInAnIgnoredFolderRun(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `mkdir -p .husky/_; echo '*' >.husky/_/.gitignore; echo 'echo ran' >.husky/pre-commit; save
		echo 'sh "$(dirname "$0")/../pre-commit"' >.husky/_/pre-commit; chmod +x .husky/_/pre-commit; git config core.hooksPath .husky/_`)
	w, _ := f.worktree("a")
	var out strings.Builder
	f.ok(w.RunHooks(f.Context(), "develop", "Add it", &out))
	f.same(out.String(), "ran\n")
}
