package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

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

// canonical resolves the links in as much of the path as exists.
func canonical(path string) string {
	path = filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(canonical(parent), filepath.Base(path))
	}
	return path
}

func samePath(a, b string) bool { return canonical(a) == canonical(b) }

// inside reports whether path lies strictly within the folder, once links are followed.
func inside(path, folder string) bool {
	relative, err := filepath.Rel(canonical(folder), canonical(path))
	return err == nil && relative != "." && filepath.IsLocal(relative)
}

// removeAll also removes read-only folders, which some package managers leave. It follows no link.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, found fs.DirEntry, err error) error {
		if err == nil && found.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
