package ticket

import (
	"slices"
	"time"
)

// Ticket is one piece of work, with everything that decides its next move apart from its artifacts.
type Ticket struct {
	ID        int64  `json:"id"`
	ProjectID int64  `json:"project_id"`
	Key       string `json:"key"`
	// Tag is unique across data folders. It names the ticket's folders and private refs.
	Tag string `json:"tag"`
	Draft
	// Follows is the finished ticket that this one follows up.
	Follows string `json:"follows,omitempty"`
	// Waits holds the blockers and the parent that have not merged.
	Waits []Wait `json:"waits,omitempty"`

	Phase Phase `json:"phase"`
	Hold  Hold  `json:"hold,omitempty"`
	Stop  *Stop `json:"stop,omitempty"`
	// Running names the steps that have a live attempt.
	Running []string `json:"running,omitempty"`
	// Light says that the next work needs no agent slot.
	Light    bool     `json:"light,omitempty"`
	Settings Settings `json:"settings,omitzero"`
	Grants   Grants   `json:"grants,omitempty"`
	// Steps holds what each step carries from one attempt to the next.
	Steps map[string]*StepState `json:"steps,omitempty"`
	// Retries counts how often the user pressed Retry while building.
	Retries int `json:"retries,omitempty"`
	// Added holds the beads appended after the blueprint.
	Added []Bead `json:"added,omitempty"`
	// Droppings are the changes that the project's own commands made in the worktree.
	Droppings []Dropping `json:"droppings,omitempty"`
	// Watching is the dropping of the commands that are running, or were cut short.
	Watching *Dropping `json:"watching,omitempty"`
	// Wording is the user's own commit message and pull request text.
	Wording Wording `json:"wording,omitzero"`
	Ending  Ending  `json:"ending,omitempty"`

	Branch   string `json:"branch,omitempty"`
	Base     string `json:"base,omitempty"`
	Worktree string `json:"worktree,omitempty"`
	// Pushed holds the commits that the app pushed to the branch, or was about to: the only ones it may replace.
	Pushed  []string `json:"pushed,omitempty"`
	Summary Summary  `json:"summary,omitzero"`
	Usage   Usage    `json:"usage,omitzero"`
	// Raised counts how often the user raised its ceilings, each time by as much again.
	Raised int `json:"raised,omitempty"`
	// Busy is how long its steps have run.
	Busy time.Duration `json:"busy,omitempty"`

	Archived   bool      `json:"archived,omitempty"`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
	StartedAt  time.Time `json:"started_at,omitzero"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
}

// Wait is a ticket that must merge first.
type Wait struct {
	Key string `json:"key"`
	// Abandoned says that it ended without merging.
	Abandoned bool `json:"abandoned,omitempty"`
}

// Ending is how the user chose to end a ticket.
type Ending string

// The endings.
const (
	EndMerge  Ending = "merge"
	EndOpen   Ending = "open"
	EndCancel Ending = "cancel"
)

// Summary is what a card needs from the artifacts.
type Summary struct {
	Beads       int    `json:"beads,omitempty"`
	BeadsDone   int    `json:"beads_done,omitempty"`
	PullRequest int    `json:"pull_request,omitempty"`
	URL         string `json:"url,omitempty"`
	MarkedReady bool   `json:"marked_ready,omitempty"`
	// Checks counts the checks that passed on the final tree.
	Checks int  `json:"checks,omitempty"`
	Merged bool `json:"merged,omitempty"`
}

// Wording is the text that a delivery carries.
type Wording struct {
	Message string `json:"message"`
	Title   string `json:"title"`
	Body    string `json:"body"`
}

// Dropping is a change between two trees that no agent made.
type Dropping struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// AddedOnly keeps the edits to existing files, since a check may be a formatter.
	AddedOnly bool `json:"added_only,omitempty"`
}

// IsDraft reports whether the ticket has yet to start.
func (t *Ticket) IsDraft() bool { return t.StartedAt.IsZero() && t.Ending == "" }

// IsFinal reports whether the ticket is done or cancelled.
func (t *Ticket) IsFinal() bool { return t.Phase.Column() == Done }

// State returns the step's state for changing.
func (t *Ticket) State(step string) *StepState {
	if t.Steps == nil {
		t.Steps = map[string]*StepState{}
	}
	if t.Steps[step] == nil {
		t.Steps[step] = &StepState{}
	}
	return t.Steps[step]
}

// StopsAt reports whether the lane or the settings switch an optional gate on.
func (t *Ticket) StopsAt(gate Gate) bool {
	return t.Lane == Manual || slices.Contains(t.Settings.Gates, gate)
}
