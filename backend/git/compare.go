package git

import (
	"strings"
	"time"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// CompareTexts gives every line of two texts that are in no repository, marked as a file's diff is. Where they
// have so little in common that the shortest diff is slow to find, it settles for a longer one.
func CompareTexts(before, after string) (lines []DiffLine) {
	var old, current int
	for _, part := range diff.DoWithTimeout(before, after, time.Second) {
		for text := range strings.Lines(part.Text) {
			line := DiffLine{Kind: LineContext, Text: strings.TrimSuffix(text, "\n")}
			if part.Type != diffmatchpatch.DiffInsert {
				old++
				line.Old = old
			} else {
				line.Kind = LineAdd
			}
			if part.Type != diffmatchpatch.DiffDelete {
				current++
				line.New = current
			} else {
				line.Kind = LineRemove
			}
			lines = append(lines, line)
		}
	}
	return lines
}
