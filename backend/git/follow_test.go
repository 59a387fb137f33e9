package git

import (
	"fmt"
	"strings"
	"testing"

	"ropewalk/backend/fault"
)

// later commits a script's edits on develop, and returns that commit.
func (f fixture) later(script string) string {
	return f.sh(f.Root, script+"; save; git rev-parse HEAD")
}

func (f fixture) snapshots(w Worktree) string {
	snapshots, err := f.Snapshots(f.Context(), w.Refs)
	f.must(err)
	return fmt.Sprint(len(snapshots))
}

func TestFollowMovesACleanWorktreeWithoutASnapshot(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "mkdir build; echo made >build/out")
	commit := f.later("echo uno >a.txt; chmod +x a.txt; rm -r src; echo file >src; echo new >c.txt")
	f.must(w.Follow(f.Context(), commit, "Moving"))
	f.expect(dir, "test -x a.txt; echo $(cat a.txt src c.txt build/out); git status --porcelain", "uno file new made")
	f.expect(f.Root, "git rev-parse ropewalk/a", commit)
	f.same(f.snapshots(w), "0")

	f.must(w.Follow(f.Context(), commit+"^", "Back"))
	f.expect(dir, "echo $(ls) $(cat a.txt src/*); git status --porcelain", "a.txt build src one two")
}

func TestFollowKeepsUntrackedFilesAndSnapshotsWhatItOverwrites(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "echo edited >a.txt; rm src/*; echo loose >loose.txt; echo mine >c.txt; echo staged >d.txt; git add d.txt")
	f.must(w.Follow(f.Context(), f.later("echo theirs >c.txt"), "Moving"))
	f.expect(dir, "echo $(cat a.txt src/* loose.txt c.txt d.txt)", "one two loose theirs staged")
	snapshot := f.newest(w)
	f.same(snapshot.Reason, "Moving")
	f.expect(f.Root, strings.ReplaceAll("echo $(git show @:a.txt @:c.txt)", "@", snapshot.Commit), "edited mine")
}

func TestFollowKeepsACommitThatWasMadeByHand(t *testing.T) {
	f := setUp(t)
	w := f.describe("a")
	w.Branch, w.Passing = "", true
	f.must(w.Ensure(f.Context(), "develop"))
	mine := f.sh(w.Site.Worktree, "echo mine >mine.txt; save; git rev-parse HEAD")
	commit := f.later("echo uno >a.txt")
	f.must(w.Follow(f.Context(), commit, "Moving"))
	f.expect(w.Site.Worktree, "git rev-parse HEAD; git branch --list 'ropewalk/*'", commit)
	f.expect(f.Root, "git for-each-ref --contains "+mine+" | wc -l | tr -d ' '", "1")
}

func TestFollowTakesSubmodulesAlong(t *testing.T) {
	f := setUp(t)
	f.sh(f.home, "git init -q lib; cd lib; echo v1 >lib.txt; save")
	first := f.later("git -c protocol.file.allow=always submodule -q add ../lib")
	w, dir := f.worktree("a")
	edited := func() string {
		names, err := w.EditedSubmodules(f.Context(), f.ok(w.Capture(f.Context())))
		return f.ok(strings.Join(names, ","), err)
	}
	f.sh(dir, "echo cached >lib/cache")
	f.same(edited(), "")
	f.sh(dir, "echo edited >lib/lib.txt")
	f.same(edited(), "lib")

	f.must(w.Follow(f.Context(), f.later("(cd lib; echo v2 >lib.txt; save)"), "Moving"))
	f.expect(dir, "cat lib/lib.txt", "v2")
	f.same(edited(), "")
	f.expect(f.Root, "git show "+f.newest(w).Commit+"^2:lib.txt", "edited")
	f.must(w.Follow(f.Context(), first+"^", "Back"))
	f.expect(dir, "echo $(ls); git status --porcelain", "a.txt src")
}

func TestFollowChangesNothingWhenItCannotGoOn(t *testing.T) {
	f := setUp(t)
	w, dir := f.worktree("a")
	f.sh(dir, "echo edited >a.txt")
	commit := f.later("echo uno >a.txt")
	f.refused(w.Follow(f.Context(), strings.Repeat("1", 40), "Moving"), fault.NotFound, "")
	w.Refs = "refs/heads/public"
	if w.Follow(f.Context(), commit, "Moving") == nil {
		t.Error("it moved without a snapshot")
	}
	w.Site.Worktree = f.Root
	f.refused(w.Follow(f.Context(), commit, "Moving"), CodeForeignWorktree, "left alone")
	f.expect(dir, "cat a.txt", "edited")
}
