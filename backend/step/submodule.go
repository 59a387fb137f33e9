package step

import (
	"context"
	"slices"

	"ropewalk/backend/fault"
)

const codeSubmodule = "submodule_edited"

// refuseSubmoduleEdits keeps the checks from passing on edits that no commit of the ticket can hold.
func (j *Job) refuseSubmoduleEdits(ctx context.Context, tree string) error {
	edited, err := j.Worktree().EditedSubmodules(ctx, tree)
	if edited = slices.DeleteFunc(edited, func(name string) bool { return slices.Contains(j.desk().Patched, name) }); len(edited) > 0 {
		return fault.New(codeSubmodule, "The edits in the submodule %s cannot be delivered.", join(edited))
	}
	return err
}
