package api

import (
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// ProjectRef names a project by its key, or by a folder inside it.
type ProjectRef struct {
	Project string `json:"project"`
}

// ProjectSummary is a project on the rail.
type ProjectSummary struct {
	Key string `json:"key"`
	ticket.Profile
	Path     string `json:"path"`
	Playing  bool   `json:"playing"`
	NeedsYou int    `json:"needs_you"`
	// Live counts its running and queued tickets; closing it asks first when there are any.
	Live int `json:"live"`
	// DraftingSince is set while an agent drafts its setup plan on request. Closing it asks first then too.
	DraftingSince time.Time `json:"drafting_since,omitzero"`
	// Offers counts the lessons that are neither accepted nor rejected.
	Offers int `json:"offers"`
}

// FolderRequest names a folder by its absolute path.
type FolderRequest struct {
	Path string `json:"path"`
}

// Folder is what attaching would do, with suggestions for the sheet.
type Folder struct {
	Path string `json:"path"`
	// NeedsStart says that the folder is empty, or its repository has no commit: attaching offers to make the first.
	NeedsStart bool   `json:"needs_start"`
	Key        string `json:"key"`
	ticket.Profile
	// Remotes are confirmed by the user when there are several.
	Remotes []git.Remote `json:"remotes"`
	// Commands lists the commands in the repository's .ropewalk.yaml, which run only once trusted.
	Commands []string `json:"commands"`
	// NeedsPlan says that its settings do not stand in for a setup plan, so attaching offers to draft one.
	NeedsPlan bool `json:"needs_plan"`
	// Attached is the key of the open project that this folder already is.
	Attached string `json:"attached"`
	// Seen is set for a repository that was attached before.
	Seen *Seen `json:"seen"`
}

// Seen is a closed project of the same repository.
type Seen struct {
	Key     string `json:"key"`
	Name    string `json:"name"`
	Tickets int    `json:"tickets"`
}

// Earlier says what becomes of a repository's earlier project.
type Earlier string

// The choices. None touches source or branches.
const (
	// Restore brings back its tickets and settings.
	Restore Earlier = "restore"
	// Clear deletes its tickets, and keeps its key and settings.
	Clear Earlier = "clear"
	// Fresh deletes its tickets and settings.
	Fresh Earlier = "fresh"
)

// Values lists every choice.
func (Earlier) Values() []Earlier { return []Earlier{Restore, Clear, Fresh} }

// AttachRequest attaches a folder. Empty fields take InspectFolder's suggestions.
type AttachRequest struct {
	Path string `json:"path"`
	Key  string `json:"key"`
	ticket.Profile
	Overrides map[string]string `json:"overrides,omitempty"`
	Trust     bool              `json:"trust"`
	// Start makes the repository and its first commit, for a folder that needs it.
	Start   bool    `json:"start"`
	Earlier Earlier `json:"earlier,omitempty"`
}

// EditProjectRequest replaces a project's profile.
type EditProjectRequest struct {
	Project string `json:"project"`
	ticket.Profile
}

// ForeseeRequest asks what would stop the Loop.
type ForeseeRequest struct {
	Project string `json:"project"`
	// Deep also starts the agent, reaches the remote and runs the checks on the base, which can take minutes.
	Deep bool `json:"deep"`
}

// Foreseen is a stop that can be settled before the user walks away.
type Foreseen struct {
	Title  string   `json:"title"`
	Remedy string   `json:"remedy"`
	Items  []string `json:"items"`
	// Button is set when Allow, with this gate and subject, settles it.
	Button  string      `json:"button,omitempty"`
	Gate    ticket.Gate `json:"gate,omitempty"`
	Subject string      `json:"subject,omitempty"`
}

// AllowRequest approves a subject for every ticket of a project.
type AllowRequest struct {
	Project string      `json:"project"`
	Gate    ticket.Gate `json:"gate"`
	Subject string      `json:"subject"`
	// Permissions answers the sandbox's gate, or changes that answer. The default is supervised.
	Permissions ticket.Permissions `json:"permissions,omitempty"`
}

// LoopRequest plays or pauses a project's Loop.
type LoopRequest struct {
	Project string `json:"project"`
	Playing bool   `json:"playing"`
}

// SetupPlan is how a project's worktrees are readied and checked.
type SetupPlan struct {
	// Current is what a ticket would get now. FromSettings says that setup and checks in the settings stand in for a plan.
	Current      artifact.SetupDraft `json:"current"`
	YAML         string              `json:"yaml"`
	FromSettings bool                `json:"from_settings"`
	// Versions are the project's own plans, oldest first. An edit or a new draft names how many there were.
	Versions []SetupVersion `json:"versions"`
	// Unapproved are the items that Allow, with the setup gate and Subject, approves.
	Unapproved []string `json:"unapproved"`
	Subject    string   `json:"subject"`
	// Fresh holds the same items, each in its own part of the plan.
	Fresh ticket.Commands `json:"fresh"`
	// Hooks names the repository's active git hooks.
	Hooks []string `json:"hooks"`
	// Reds are the user's choices for checks that are red on the base.
	Reds []ticket.Red `json:"reds"`
	// Problems are those of an edit that was not saved.
	Problems artifact.Problems `json:"problems"`
}

// SetupVersion is one version of a setup plan, with what changed in it.
type SetupVersion struct {
	ticket.PlanVersion
	Number int            `json:"number"`
	Diff   []git.DiffLine `json:"diff"`
}

// SaveSetupRequest holds an edit of a setup plan, as YAML or else as Plan.
type SaveSetupRequest struct {
	Project string `json:"project"`
	// Number is the version that was edited, or 0 for the first.
	Number    int                  `json:"number"`
	YAML      string               `json:"yaml,omitempty"`
	Plan      *artifact.SetupDraft `json:"plan,omitempty"`
	CheckOnly bool                 `json:"check_only,omitempty"`
}

// DraftSetupRequest has an agent draft a project's setup plan now.
type DraftSetupRequest struct {
	Project    string `json:"project"`
	Commentary string `json:"commentary"`
}
