package git

import (
	"context"
	"path"
)

// Footprint holds changed files, and the folders that hold the ones which now exist.
type Footprint struct{ files, folders map[string]bool }

// Footprint returns what differs between two commits. A renamed file counts under both its names.
func (r Repo) Footprint(ctx context.Context, from, to string) (Footprint, error) {
	changes, err := r.rawChanges(ctx, from, to)
	return footprintOf(changes), err
}

func footprintOf(changes []rawChange) Footprint {
	f := Footprint{files: map[string]bool{}, folders: map[string]bool{}}
	for _, change := range changes {
		f.files[change.after.path] = true
		for dir := path.Dir(change.after.path); dir != "." && change.after.mode != modeAbsent; dir = path.Dir(dir) {
			f.folders[dir] = true
		}
	}
	return f
}

// Overlaps reports whether writing a file at the path would disturb one of the changes.
func (f Footprint) Overlaps(file string) bool {
	for name := file; name != "."; name = path.Dir(name) {
		if f.files[name] {
			return true
		}
	}
	return f.folders[file]
}

// Meets reports whether two sets of changes touch the same path.
func (f Footprint) Meets(other Footprint) bool {
	if len(f.files) > len(other.files) {
		f, other = other, f
	}
	for file := range f.files {
		if other.Overlaps(file) {
			return true
		}
	}
	return false
}
