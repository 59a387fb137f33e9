package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// makeFolders creates what a confined command may write, since it could not create that itself.
func (c Command) makeFolders() error {
	if c.Site == nil {
		return nil
	}
	folders := []string{c.Site.Temp, c.Site.Cache}
	if c.Site.Installs {
		folders = append(folders, c.Site.Tools)
	}
	for _, state := range c.States {
		if !disk.Exists(state.Path) && !namesFile(state.Path) {
			folders = append(folders, state.Path)
		}
	}
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return fault.New(fault.Refused, "The folder %s could not be made: %v.", folder, errors.Unwrap(err))
		}
	}
	return nil
}

func namesFile(path string) bool {
	name := filepath.Base(path)
	return name == ".env" || strings.Contains(strings.TrimPrefix(name, "."), ".")
}
