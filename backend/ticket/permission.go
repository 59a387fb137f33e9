package ticket

import (
	"path/filepath"
	"slices"
)

// Permissions say what an agent may do without asking.
type Permissions string

// The profiles, from the freest. Planning and review are read-only under each.
const (
	Autonomous Permissions = "autonomous"
	// EditsOnly allows edits in the worktree, and the commands of the setup plan.
	EditsOnly  Permissions = "edits"
	Supervised Permissions = "supervised"
)

// Values lists the profiles, from the freest.
func (Permissions) Values() []Permissions { return []Permissions{Autonomous, EditsOnly, Supervised} }

// Stricter returns the profile that allows less.
func (p Permissions) Stricter(other Permissions) Permissions {
	return p.Values()[max(0, slices.Index(p.Values(), p), slices.Index(p.Values(), other))]
}

// ToolKind sorts what an agent asks to do.
type ToolKind string

// The kinds of tool.
const (
	ReadTool    ToolKind = "read"
	EditTool    ToolKind = "edit"
	CommandTool ToolKind = "command"
	OtherTool   ToolKind = "other"
)

// Values lists every kind.
func (ToolKind) Values() []ToolKind { return []ToolKind{ReadTool, EditTool, CommandTool, OtherTool} }

// ToolUse is one call that an agent asks permission for.
type ToolUse struct {
	Kind ToolKind `json:"kind"`
	// Title is the command, or the tool's name. Detail is an edit's diff, or the tool's input.
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Files are what an edit changes: relative to the worktree where they lie in it.
	Files []string `json:"files"`
}

// EditsWorktree reports whether it is an edit that is known to stay in the worktree.
func (u ToolUse) EditsWorktree() bool {
	return u.Kind == EditTool && len(u.Files) > 0 && !slices.ContainsFunc(u.Files, func(file string) bool {
		return !filepath.IsLocal(file) || filepath.Base(file) == ".git"
	})
}

// Grant names what "allow for this ticket" allows: every edit in the worktree, or else exactly this call.
func (u ToolUse) Grant() string {
	if u.EditsWorktree() {
		return "edits"
	}
	return string(u.Kind) + ": " + u.Title + "\n" + u.Detail
}
