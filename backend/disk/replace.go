package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Replace writes a private file whole or not at all, so that a crash or a full disk leaves the earlier one as it was.
func Replace(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	path = Canonical(path) // A file linked from the user's dotfiles stays linked.
	file, err := os.CreateTemp(filepath.Dir(path), ".ropewalk-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// writeInPlace is for a pipe or a device, which must stay what it is.
func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// ReplaceWith is Replace for content that is at hand. It makes the file's folder too.
func ReplaceWith(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Replace(path, func(file io.Writer) error {
		_, err := file.Write(content)
		return err
	})
}
