// Package disk holds the questions about paths, and the replacing and removal of files, that several packages must handle alike.
package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Exists reports whether anything has the name, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Canonical resolves the links in as much of the path as exists.
func Canonical(path string) string {
	path = filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Canonical(parent), filepath.Base(path))
	}
	return path
}

// Same reports whether two paths lead to one place.
func Same(a, b string) bool { return Canonical(a) == Canonical(b) }

// Holds reports whether the path is the folder or lies in it, once links are followed.
func Holds(folder, path string) bool {
	relative, err := filepath.Rel(Canonical(folder), Canonical(path))
	return err == nil && filepath.IsLocal(relative)
}

// RemoveAll also removes read-only folders, such as those of Go's module cache. It follows no link.
func RemoveAll(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	_ = filepath.WalkDir(folder, func(path string, found fs.DirEntry, err error) error {
		if err == nil && found.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(folder)
}
