package git

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func FuzzAPatchPagesAlikeInAnyPieces(f *testing.F) {
	f.Add([]byte("diff --git a/a b/a\nnew mode 100755\n@@ -1,2 +1,2 @@ f\n a\n-b\r\n+é\n\\ No newline at end of file\nBinary files a and b differ\n"), uint8(2))
	f.Fuzz(func(t *testing.T, patch []byte, size uint8) {
		whole, pieces := &page{limit: len(patch)}, &page{limit: len(patch), skip: 1}
		_, _ = whole.Write(patch)
		for piece := range slices.Chunk(patch, int(size)+1) {
			_, _ = pieces.Write(piece)
		}
		if !slices.Equal(whole.lines[min(1, len(whole.lines)):], pieces.lines) ||
			slices.ContainsFunc(whole.lines, func(line DiffLine) bool { return !utf8.ValidString(line.Text) }) {
			t.Errorf("whole %+v, in pieces %+v", whole.lines, pieces.lines)
		}
	})
}

func FuzzAnyFileNameSurvivesGitsRecords(f *testing.F) {
	f.Add(":odd\tname", "R100 b")
	f.Fuzz(func(t *testing.T, before, after string) {
		changes, rest := parseRaw([]string{":100644 100644 a b R90", before, after, ":000000 100644 0 c A", before, "1\t0\tx"})
		if len(changes) != 2 || changes[0].before.path != before || changes[0].after.path != after || changes[1].after.path != before || len(rest) != 1 {
			t.Errorf("got %+v and %q", changes, rest)
		}
		if entries := parseTree([]string{"100644 blob a\t" + before}); len(entries) != 1 || entries[0].path != before {
			t.Errorf("got %+v", entries)
		}
	})
}
