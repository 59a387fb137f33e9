package step

import (
	"context"
	"slices"

	"ropewalk/backend/fault"
)

const codeSubmodule = "submodule_edited"

// refuseSubmoduleEdits keeps the checks from passing on edits that no commit of the ticket can hold.
func (p Place) refuseSubmoduleEdits(ctx context.Context, tree string) error {
	edited, err := p.Worktree().EditedSubmodules(ctx, tree)
	if edited = slices.DeleteFunc(edited, func(name string) bool { return slices.Contains(p.desk().Patched, name) }); len(edited) > 0 {
		return fault.New(codeSubmodule, "The edits in the submodule %s cannot be delivered.", join(edited))
	}
	return err
}

// RefuseUndeliverable tells the user of edits by hand that handing the ticket back would leave behind.
func (p Place) RefuseUndeliverable(ctx context.Context) error {
	tree, err := p.Worktree().Capture(ctx)
	if err == nil {
		err = p.refuseSubmoduleEdits(ctx, tree)
	}
	if fault.Is(err, codeSubmodule) {
		return fault.From(err).WithRemedy("It is another repository. Commit and push them there, or undo them, and hand back again.")
	}
	return err
}
