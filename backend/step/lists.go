package step

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

func paths(changes []git.FileChange) (names []string) {
	for _, change := range changes {
		names = append(names, change.Path)
	}
	return names
}

// firstOf cuts a list to what a person would read.
func firstOf(items []string) []string { return ticket.FirstOf(items, 20) }

// among keeps the files that one of the paths names, or that lie in a folder which it names.
func among(files, named []string) []string {
	wanted := map[string]bool{}
	for _, name := range named {
		wanted[path.Clean(filepath.ToSlash(name))] = true
	}
	return slices.DeleteFunc(files, func(file string) bool {
		for file != "." && !wanted[file] {
			file = path.Dir(file)
		}
		return file == "."
	})
}

func lines(items []string) string { return strings.Join(items, "\n") }

func join(items []string) string { return strings.Join(items, ", ") }
