package api

import (
	"ropewalk/backend/git"
	"ropewalk/backend/runlog"
)

// SetupRun, with a project's key, names the log of the latest DraftSetupPlan.
const SetupRun = -1

// LogRequest picks a page of a run's log.
type LogRequest struct {
	Key string `json:"key"`
	Run int64  `json:"run"`
	runlog.Query
	// Preview cuts each entry to the log preview length of the settings.
	Preview bool `json:"preview,omitempty"`
}

// DiffRequest picks a ticket's net diff, or one bead's, or one snapshot's. The net diff includes work in progress.
type DiffRequest struct {
	Key      string `json:"key"`
	Bead     int    `json:"bead,omitempty"`
	Snapshot string `json:"snapshot,omitempty"`
	// Offset and Limit page the files; a Limit of 0 means 500.
	Offset int `json:"offset,omitempty"`
	Limit  int `json:"limit,omitempty"`
	// Early lets a diff of many files come without its counts of lines, which take a while. It is then Uncounted.
	Early bool `json:"early,omitempty"`
}

// Diff is a page of the files that differ between two git objects, with the totals of all.
type Diff struct {
	From      string           `json:"from"`
	To        string           `json:"to"`
	Count     int              `json:"count"`
	Added     int              `json:"added"`
	Removed   int              `json:"removed"`
	Files     []git.FileChange `json:"files"`
	Uncounted bool             `json:"uncounted,omitempty"`
	// GitDir lets a program on this machine read the objects itself.
	GitDir string `json:"git_dir"`
}

// DiffLinesRequest picks a page of one file of a Diff. A Limit of 0 means 500.
type DiffLinesRequest struct {
	Key    string         `json:"key"`
	From   string         `json:"from"`
	To     string         `json:"to"`
	File   git.FileChange `json:"file"`
	Offset int            `json:"offset,omitempty"`
	Limit  int            `json:"limit,omitempty"`
}

// DiffLines is a page of a file's diff.
type DiffLines struct {
	Lines []git.DiffLine `json:"lines"`
	More  bool           `json:"more"`
}

// Snapshot is a worktree's files as they were before a reset or a removal.
type Snapshot = git.Snapshot

// SnapshotRequest names a snapshot by its commit.
type SnapshotRequest struct {
	Key      string `json:"key"`
	Snapshot string `json:"snapshot"`
}

// Restored names the new branch that holds a snapshot, unless its files went into the worktree.
type Restored struct {
	Branch string `json:"branch,omitempty"`
}
