package step

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
)

// largestInputs bounds what is copied into each worktree, in bytes.
const largestInputs = 250 << 20

// copyInputs copies the approved ignored files from the user's checkout. It follows no link on either side, so an edit
// never reaches the original. It returns the inputs that the checkout does not have.
func (p Place) copyInputs(ctx context.Context, inputs []string) (missing []string, err error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	from, fromErr := os.OpenRoot(p.Project.Path)
	to, toErr := os.OpenRoot(p.Folder())
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, err
	}
	defer from.Close()
	defer to.Close()
	room := int64(largestInputs)
	for _, input := range inputs {
		input = path.Clean(filepath.ToSlash(input))
		info, err := from.Lstat(input)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, input)
			continue
		case err != nil:
		case !artifact.IsInput(input) || info.Mode()&fs.ModeSymlink != 0:
			err = errors.New("it is a link, or not one of the project's files")
		case !p.Repo().Ignores(ctx, input):
			err = errors.New("git does not ignore it, so it could be committed")
		default:
			err = fs.WalkDir(from.FS(), input, func(name string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() {
					return err
				}
				return copyFile(from, to, name, &room)
			})
		}
		if err != nil {
			return nil, fault.New("input_refused", "The input %s cannot be copied: %v.", input, err).WithRemedy("Change the inputs of the setup plan, then retry.")
		}
	}
	return missing, nil
}

func copyFile(from, to *os.Root, name string, room *int64) error {
	source, err := from.Open(name)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if *room -= info.Size(); *room < 0 {
		return errors.New("the inputs are past the limit of 250 MB")
	}
	if err := errors.Join(to.MkdirAll(path.Dir(name), 0o700), to.RemoveAll(name)); err != nil {
		return err
	}
	target, err := to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

const codeInputDelivered = "input_delivered"

// refuseInputs refuses a tree that holds a copied input, as it would once the ignore file has lost its line.
func (j *Job) refuseInputs(ctx context.Context, tree string) error {
	inputs := j.commands().Inputs
	if len(inputs) == 0 {
		return nil
	}
	changes, err := j.Repo().Changes(ctx, j.record().BaseCommit(), tree)
	if files := among(paths(changes), inputs); len(files) > 0 {
		return fault.New(codeInputDelivered, "%s was copied from the owner's checkout, and must stay ignored by git.", files[0]).
			WithDetail("Have git ignore " + files[0] + " again.")
	}
	return err
}
