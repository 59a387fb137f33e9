package git

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"ropewalk/backend/ticket"
)

func TestDiffsIgnoreTheUsersSettings(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `seq 20 >long; printf 'x\n\ny\n' >'[s]'; echo '* -diff' >.gitattributes; save
		git mv long moved; echo 21 >>moved; printf 'x\n\n-- z' >'[s]'; echo s >s; printf '\0' >bin; rm a.txt; mkdir a.txt; echo in >a.txt/f; save
		for s in diff.noprefix diff.suppressBlankEmpty; do git config $s true; done
		git config color.ui always; git config diff.external false; git config diff.context 0`)
	changes, err := f.Changes(f.Context(), "develop^", "develop")
	f.same(f.ok(fmt.Sprint(changes), err), "[{[s]  modified 1 1 false} {a.txt  deleted 0 1 false} {a.txt/f  added 1 0 false} "+
		"{bin  added 0 0 true} {moved long renamed 1 0 false} {s  added 1 0 false}]")
	var patch strings.Builder
	f.must(f.Patch(f.Context(), "develop^", "develop", &patch))
	if !strings.Contains(patch.String(), "+++ b/s\n@@ -0,0 +1 @@\n+s\n") {
		t.Error(patch.String())
	}
	page := func(file, offset, limit int) string {
		lines, more, err := f.PatchPage(f.Context(), "develop^", "develop", changes[file], offset, limit)
		return f.ok(fmt.Sprint(lines, more), err)
	}
	f.same(page(0, 0, 3), "[{hunk 0 0 @@ -1,3 +1,3 @@ false} {context 1 1 x false} {context 2 2  false}] true")
	f.same(page(0, 3, 3), "[{remove 3 0 y false} {add 0 3 -- z false} {note 0 0 No newline at end of file false}] false")
	f.same(page(1, 1, 9), "[{remove 1 0 one false}] false")
	f.same(page(3, 0, 9), "[{note 0 0 Binary file false}] false")
	f.same(page(4, 4, 9), "[{add 0 21 21 false}] false")
}

func TestAHugeDiffIsPagedInBoundedMemory(t *testing.T) {
	f := setUp(t)
	tree := f.sh(f.Root, `line=$( (head -c 50000000 /dev/zero | tr '\0' x; printf '\nend\n') | git hash-object -w --stdin)
		small=$(echo small | git hash-object -w --stdin)
		(printf '100644 blob %s\thuge\n' $line; seq -f "100644 blob $small	%g" 20000) | git mktree`)
	changes, err := f.Changes(f.Context(), "develop", tree)
	f.same(f.ok(fmt.Sprint(len(changes)), err), "20004")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	lines, _, err := f.PatchPage(f.Context(), "develop", tree, FileChange{Path: "huge"}, 0, 100)
	runtime.ReadMemStats(&after)
	f.must(err)
	if len(lines) != 3 || !lines[1].Cut || lines[2].Text != "end" || after.TotalAlloc-before.TotalAlloc > 5<<20 {
		t.Errorf("%d lines took %d bytes", len(lines), after.TotalAlloc-before.TotalAlloc)
	}
}

func (f *fixture) dropping(commit string, addedOnly bool) ticket.Dropping {
	return ticket.Dropping{Before: f.ok(f.TreeOf(f.Context(), commit+"^")), After: f.ok(f.TreeOf(f.Context(), commit)), AddedOnly: addedOnly}
}

func TestWithoutTakesOutDroppingsAndKeepsWork(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `echo setup | tee a.txt log >lock; rm -r src .gitignore; save Setup; echo work | tee lock src >new; save Work`)
	for addedOnly, want := range map[bool]string{false: ".gitignore a.txt lock new src one", true: "a.txt lock new src setup"} {
		tree := f.ok(f.Without(f.Context(), f.ok(f.TreeOf(f.Context(), "develop")), f.dropping("develop~1", addedOnly)))
		f.expect(f.Root, "echo $(git ls-tree -r --name-only "+tree+"; git show "+tree+":a.txt)", want)
	}
}

func TestAChecksFileStaysOutWhenTheNextRunRewritesIt(t *testing.T) {
	f := setUp(t)
	f.sh(f.Root, `echo 1 > report; save First; echo 2 | tee a.txt > report; save Second; echo 3 > report; save Third`)
	tree := f.ok(f.Without(f.Context(), f.ok(f.TreeOf(f.Context(), "develop")),
		f.dropping("develop~2", true), f.dropping("develop~1", true), f.dropping("develop", true)))
	f.expect(f.Root, "git diff --name-only develop~3 "+tree, "a.txt")
	if _, err := f.Without(f.Context(), tree, ticket.Dropping{Before: strings.Repeat("1", len(tree)), After: tree}); err == nil {
		t.Error("a dropping whose tree is gone was passed over")
	}
}
