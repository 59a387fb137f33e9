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
	// Imported says that its artifacts and its branch were made elsewhere, so nothing may act on them.
	Imported bool `json:"imported,omitempty"`
	// Waits holds the blockers and the parent that have not merged.
	Waits   []Wait  `json:"waits,omitempty"`
	Footing Footing `json:"footing,omitzero"`
	// Restacks counts the changes of its footing since it started.
	Restacks int    `json:"restacks,omitempty"`
	Family   Family `json:"family,omitzero"`
	// Deployed is the deployment that released it.
	Deployed string `json:"deployed,omitempty"`

	Phase Phase `json:"phase"`
	Hold  Hold  `json:"hold,omitempty"`
	Stop  *Stop `json:"stop,omitempty"`
	// Running names the steps that have a live attempt.
	Running []string `json:"running,omitempty"`
	// Ready says what sorts of step could start.
	Ready Readiness `json:"ready,omitzero"`
	// PauseAfter is the phase that a Pausing ticket may still finish. Without one, its agents finish only their turn.
	PauseAfter Phase `json:"pause_after,omitempty"`
	// Revisit is the step whose stop the user is working at, so that stopping there again is no news.
	Revisit string `json:"revisit,omitempty"`
	// Opened lists the gates that stop this ticket since the user asked for them, or has been shown them.
	Opened []Gate `json:"opened,omitempty"`
	// Requests holds the user's latest comment on each planning document.
	Requests map[string]Request `json:"requests,omitempty"`
	// Requalified holds the reason for each return to qualification.
	Requalified []string `json:"requalified,omitempty"`
	Settings    Settings `json:"settings,omitzero"`
	Grants      Grants   `json:"grants,omitempty"`
	// Steps holds what each step carries from one attempt to the next.
	Steps  map[string]*StepState `json:"steps,omitempty"`
	Steers []Steer               `json:"steers,omitempty"`
	// Retries counts how often the user pressed Retry while building.
	Retries int `json:"retries,omitempty"`
	// Added holds the beads appended after the blueprint.
	Added     []Bead     `json:"added,omitempty"`
	Revisions []Revision `json:"revisions,omitempty"`
	// Desks are its worktrees.
	Desks map[int]*Desk `json:"desks,omitempty"`
	// OnBase remembers how checks did on the base: nil for one that passed.
	OnBase map[string]*Red `json:"on_base,omitempty"`
	// Redrafts counts the corrections of the setup plan that its failures led to.
	Redrafts int `json:"redrafts,omitempty"`
	// Repins counts how often it started again from a newer base, before any bead was built.
	Repins int `json:"repins,omitempty"`
	// Answered says that an agent has handed in a result for it.
	Answered bool `json:"answered,omitempty"`
	// Wording is the user's own commit message and pull request text.
	Wording Wording `json:"wording,omitzero"`
	Ending  Ending  `json:"ending,omitempty"`

	Branch   string `json:"branch,omitempty"`
	Base     string `json:"base,omitempty"`
	Worktree string `json:"worktree,omitempty"`
	// Pushed holds the commits that the app pushed to the branch, or was about to: the only ones it may replace.
	Pushed  []string `json:"pushed,omitempty"`
	Watch   Watch    `json:"watch,omitzero"`
	Sweep   Sweep    `json:"sweep,omitzero"`
	Lineup  Lineup   `json:"lineup,omitzero"`
	Summary Summary  `json:"summary,omitzero"`
	Usage   Usage    `json:"usage,omitzero"`
	// Raised counts how often the user raised its ceilings, each time by as much again.
	Raised int `json:"raised,omitempty"`
	// Busy is how long its steps have run.
	Busy time.Duration `json:"busy,omitempty"`
	// Waited is how long it has needed the user, without the wait that began at WaitingSince.
	Waited       time.Duration `json:"waited,omitempty"`
	WaitingSince time.Time     `json:"waiting_since,omitzero"`

	Archived   bool      `json:"archived,omitempty"`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
	StartedAt  time.Time `json:"started_at,omitzero"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
}

// Readiness sorts a ticket's ready steps by what they need.
type Readiness struct {
	// Slot steps take a share of the agent budget, and Light ones do not.
	Slot  bool `json:"slot,omitempty"`
	Light bool `json:"light,omitempty"`
	// Ahead estimates, while it needs a slot, how many of its model calls must still wait on one another.
	Ahead int `json:"ahead,omitempty"`
}

// Request asks for a revision of one version of a document. Without a text, it asks to close the gaps.
type Request struct {
	Version int    `json:"version"`
	Text    string `json:"text"`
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
	// Kind and Depth are what qualification settled.
	Kind        Kind   `json:"kind,omitempty"`
	Depth       Depth  `json:"depth,omitempty"`
	Beads       int    `json:"beads,omitempty"`
	BeadsDone   int    `json:"beads_done,omitempty"`
	PullRequest int    `json:"pull_request,omitempty"`
	URL         string `json:"url,omitempty"`
	MarkedReady bool   `json:"marked_ready,omitempty"`
	// Checks counts the checks that passed on the final tree, and Accepted those whose failures the user has accepted.
	Checks   int `json:"checks,omitempty"`
	Accepted int `json:"accepted,omitempty"`
	// QAFailures counts the items that have failed in the latest round of Manual QA.
	QAFailures int `json:"qa_failures,omitempty"`
	// Offered is the commit that other tickets may build on, and MergedAs the base's head after its merge.
	Offered  string `json:"offered,omitempty"`
	MergedAs string `json:"merged_as,omitempty"`
	// Proposed is the commit that waits for the user.
	Proposed string `json:"proposed,omitempty"`
	// Proof counts the readings of its criteria, and Flags what could make green checks mean less.
	Proof  string `json:"proof,omitempty"`
	Flags  int    `json:"flags,omitempty"`
	Merged bool   `json:"merged,omitempty"`
}

// Wording is the text that a delivery carries.
type Wording struct {
	Message string `json:"message"`
	Title   string `json:"title"`
	Body    string `json:"body"`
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

// StopsAt reports whether the lane, the settings or the user have switched an optional gate on.
func (t *Ticket) StopsAt(gate Gate) bool {
	return t.Lane == Manual || slices.Contains(t.Settings.Gates, gate) || slices.Contains(t.Opened, gate)
}

// OpenGate switches a gate on for this ticket.
func (t *Ticket) OpenGate(gate Gate) {
	if !slices.Contains(t.Opened, gate) {
		t.Opened = append(t.Opened, gate)
	}
}

// KnowBase remembers how a check did on the base.
func (t *Ticket) KnowBase(key string, red *Red) {
	if t.OnBase == nil {
		t.OnBase = map[string]*Red{}
	}
	t.OnBase[key] = red
}
