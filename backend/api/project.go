package api

import (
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
}

// LoopRequest plays or pauses a project's Loop.
type LoopRequest struct {
	Project string `json:"project"`
	Playing bool   `json:"playing"`
}
