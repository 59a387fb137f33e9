package git

import (
	"context"
	"path"
)

// Footprint holds changed files, the folders that hold the ones which now exist, and those that have lost one.
type Footprint struct{ files, folders, vacated map[string]bool }

// Footprint returns what differs between two commits. A renamed file counts under both its names.
func (r Repo) Footprint(ctx context.Context, from, to string) (Footprint, error) {
	changes, err := r.rawChanges(ctx, from, to)
	return footprintOf(changes), err
}

func footprintOf(changes []rawChange) Footprint {
	f := Footprint{files: map[string]bool{}, folders: map[string]bool{}, vacated: map[string]bool{}}
	for _, change := range changes {
		f.files[change.after.path] = true
		for dir := path.Dir(change.after.path); dir != "."; dir = path.Dir(dir) {
			if change.after.mode == modeAbsent {
				f.vacated[dir] = true
			} else {
				f.folders[dir] = true
			}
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

// Meets reports whether two sets of changes touch the same path, or one writes in a folder that the other may have moved.
func (f Footprint) Meets(other Footprint) bool {
	if len(f.files) > len(other.files) {
		f, other = other, f
	}
	return some(f.files, other.Overlaps) ||
		some(f.folders, func(dir string) bool { return other.vacated[dir] }) || some(f.vacated, func(dir string) bool { return other.folders[dir] })
}

func some(paths map[string]bool, matches func(string) bool) bool {
	for name := range paths {
		if matches(name) {
			return true
		}
	}
	return false
}
