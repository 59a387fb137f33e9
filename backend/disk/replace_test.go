package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.json")
	if err := ReplaceWith(path, []byte("earlier")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Replace(path, func(file io.Writer) error {
		_, _ = io.WriteString(file, "half")
		return full
	})
	kept, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, full) || string(kept) != "earlier" || len(files) != 1 {
		t.Errorf("it returned %v, and left %q among %v", err, kept, files)
	}
}
