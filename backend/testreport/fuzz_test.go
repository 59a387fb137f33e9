package testreport

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func FuzzOutputReadsAlikeInAnyPieces(f *testing.F) {
	files, _ := filepath.Glob("testdata/*")
	for _, file := range files {
		output, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(output, uint8(7))
	}
	f.Fuzz(func(t *testing.T, output []byte, size uint8) {
		whole, pieces := NewReader(), NewReader()
		_, _ = whole.Write(output)
		for piece := range slices.Chunk(output, int(size)+1) {
			_, _ = pieces.Write(piece)
		}
		if !maps.Equal(whole.Tests(), pieces.Tests()) {
			t.Errorf("whole %v, in pieces %v", whole.Tests(), pieces.Tests())
		}
	})
}
