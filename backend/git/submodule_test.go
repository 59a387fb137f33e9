package git

import (
	"path/filepath"
	"testing"
)

// withSubmodules adds vendor/lib, which holds inner, and then takes their origins away.
func withSubmodules(t *testing.T) fixture {
	f := setUp(t)
	f.sh(f.home, `sub() { git -c protocol.file.allow=always submodule -q "$@"; }
		git init -q inner; cd inner; echo deep >d; save; cd ..
		git init -q lib; cd lib; echo test >t; echo other >u; sub add ~/inner inner; save; cd ../shop
		sub add ../lib vendor/lib; sub update --init --recursive; printf '[lfs]\nurl = nowhere\n' >.lfsconfig; save
		rm -rf ~/lib ~/inner`)
	return f
}

func TestSubmoduleEditsSurviveAResetAndARemoval(t *testing.T) {
	f := withSubmodules(t)
	config := f.sh(f.Root, "cat .git/config")
	w, dir := f.worktree("a")
	const show = "cd vendor/lib; cat t u inner/d new 2>/dev/null || true"
	f.expect(dir, "git status --porcelain; "+show, "test\nother\ndeep")
	f.sh(dir, "cd vendor/lib; echo edit >t; echo new >new; echo deeper >inner/d")
	f.same(f.captured(w), "")
	f.must(w.Reset(f.Context(), "develop", "Retry"))
	f.expect(dir, "git status --porcelain; "+show, "test\nother\ndeep")
	snapshot := f.newest(w)
	f.must(w.Remove(f.Context(), "Delete"))
	f.expect(f.Root, "git gc -q --prune=now; git fsck --no-dangling; cat .git/config", config)
	f.must(w.Ensure(f.Context(), "develop"))
	f.must(w.Restore(f.Context(), snapshot.Commit))
	f.expect(dir, show, "edit\nother\ndeeper\nnew")
	f.expect(f.Root, show, "test\nother\ndeep")
}

func TestACommitMadeInASubmoduleKeepsItsFiles(t *testing.T) {
	f := withSubmodules(t)
	w, dir := f.worktree("a")
	f.sh(dir, "cd vendor/lib; echo committed >t; save")
	f.must(w.Remove(f.Context(), "Delete"))
	snapshot := f.newest(w)
	f.must(w.Ensure(f.Context(), "develop"))
	f.must(w.Restore(f.Context(), snapshot.Commit))
	f.expect(dir, "cat vendor/lib/t", "committed")
}

func TestASubmoduleComesAndGoesWithItsCommit(t *testing.T) {
	f := withSubmodules(t)
	w, dir := f.worktree("a")
	f.must(w.Reset(f.Context(), "develop^", "Back"))
	f.expect(dir, "git status --porcelain", "")
	f.must(w.Reset(f.Context(), "develop", "Forth"))
	f.expect(dir, "git status --porcelain; cat vendor/lib/inner/d", "deep")
}

func TestASubmoduleThatCannotBeHadStaysEmpty(t *testing.T) {
	f := withSubmodules(t)
	f.sh(f.Root, "git submodule -q deinit -f --all")
	w, dir := f.worktree("a")
	f.expect(dir, "git status --porcelain; ls vendor/lib; echo note >vendor/lib/note", "")
	f.must(w.Remove(f.Context(), "Delete"))
	f.expect(f.Root, "git show "+f.newest(w).Commit+"^2:note", "note")
}

func TestRelativeSubmoduleURLs(t *testing.T) {
	for base, want := range map[string]string{
		"https://example.com/team/shop.git": "https://example.com/team/lib.git",
		"git@example.com:team/shop.git":     "git@example.com:team/lib.git",
		"/srv/shop/":                        "/srv/lib.git",
	} {
		fixture{T: t}.same(relativeURL(base, "../lib.git"), want)
	}
}

func TestLFSFilesTravel(t *testing.T) {
	f := setUp(t)
	f.needs("git-lfs")
	f.addRemote()
	f.sh(f.Root, `git lfs install; git lfs track '*.bin'; echo old >old.bin; save; git push -q origin develop; rm -r .git/lfs`)
	w, dir := f.worktree("a")
	f.expect(dir, "cat old.bin; echo large >new.bin", "old")
	commit := f.commit(w)
	f.expect(f.Root, "git show "+commit+":new.bin | head -c 7", "version")
	f.must(f.Push(f.Context(), "origin", w.Branch, commit, ""))
	f.expect(f.home, "git clone -q -b ropewalk/a origin.git copy; cat copy/new.bin", "large")
	f.expect(f.Root, "git status --porcelain", "")
}

func TestAPartialCloneFetchesWhatItLacks(t *testing.T) {
	f := setUp(t)
	f.sh(f.addRemote(), `git config uploadpack.allowFilter true; git clone -q --filter=blob:none --sparse "file://$PWD" ~/partial`)
	f.Root = filepath.Join(f.home, "partial")
	f.GitDir = filepath.Join(f.Root, ".git")
	w, dir := f.worktree("a")
	f.expect(dir, "cat src/*; touch new", "two")
	f.same(f.captured(w), "A new,")
}
