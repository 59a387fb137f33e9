package git

import (
	"strings"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// CompareTexts gives every line of two texts that are in no repository, marked as a file's diff is.
func CompareTexts(before, after string) (lines []DiffLine) {
	var old, current int
	for _, part := range diff.Do(before, after) {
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
