package git

import (
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/disk"
)

// readLine returns a small file without its last line ending, or "" if it cannot be read.
func readLine(path string) string {
	text, _ := os.ReadFile(path)
	return strings.TrimRight(string(text), "\r\n")
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// holdsFiles reports whether a folder has anything in it but .git.
func holdsFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) > 1 || len(entries) == 1 && entries[0].Name() != ".git"
}

// inside reports whether path lies strictly within the folder, once links are followed.
func inside(path, folder string) bool {
	return disk.Holds(folder, path) && !disk.Same(path, folder)
}
