package api

import (
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/config"
	"ropewalk/backend/ticket"
)

// TicketRef names a ticket by its key, in any letter case.
type TicketRef struct {
	Key string `json:"key"`
}

// Ticket is a card with all that its inspector or workspace shows.
type Ticket struct {
	board.Card
	// Draft is what the user wrote. IsDraft tickets open in the inspector, all others in the workspace.
	Draft   ticket.Draft `json:"draft"`
	IsDraft bool         `json:"is_draft"`
	Follows string       `json:"follows"`
	// Stop says why the ticket waits; the controls whose place is "stop" answer it.
	Stop *ticket.Stop `json:"stop"`
	// Seat is the implementer, once the ticket has started.
	Seat     ticket.Seat     `json:"seat"`
	Rail     []board.Station `json:"rail"`
	BeadList []Bead          `json:"bead_list"`
	// Criteria are what the ticket is accepted by: the spec's, or else the qualification's.
	Criteria  []artifact.Criterion `json:"criteria"`
	Artifacts Artifacts            `json:"artifacts"`
	// Runs and Timeline are oldest first.
	Runs     []ticket.Run   `json:"runs"`
	Timeline []ticket.Event `json:"timeline"`
	// Deadline is when the running agent's attempt times out.
	Deadline time.Time `json:"deadline,omitzero"`
	// Wording is the text that the user has set in place of the app's; its empty fields are still written by the app.
	Wording ticket.Wording `json:"wording"`
	// EditedOnGitHub is the pull request's title and text, when someone has changed them there.
	EditedOnGitHub *ticket.PullText `json:"edited_on_github"`
	// Comments are the line comments that wait to be sent back, and CommentsLock says why they cannot be now.
	Comments     []artifact.Comment `json:"comments"`
	CommentsLock string             `json:"comments_lock"`
	// Steers are the user's messages to its agents, oldest first.
	Steers []ticket.Steer `json:"steers"`
	// Revisable are what a revision starts from: its criteria, or the title of a ticket that has none.
	Revisable []artifact.Criterion `json:"revisable"`
	// Children are the tickets that name it as parent.
	Children []board.Card `json:"children"`
	// SetupAtFault says that editing the setup plan may mend its stop.
	SetupAtFault bool `json:"setup_at_fault"`
	// CanReword says that SetWording is allowed now, and CanRestore that RestoreSnapshot is.
	CanReword  bool      `json:"can_reword"`
	CanRestore bool      `json:"can_restore"`
	CreatedAt  time.Time `json:"created_at"`
}

// Bead is a bead with its attempts.
type Bead struct {
	ticket.Bead
	board.BeadStatus
	// Step is the name that its runs carry.
	Step         string         `json:"step"`
	Progress     board.Progress `json:"progress"`
	Attempt      int            `json:"attempt"`
	FailureNotes []ticket.Note  `json:"failure_notes"`
	UserNotes    []ticket.Note  `json:"user_notes"`
	CommitNotes  []ticket.Note  `json:"commit_notes"`
	// Running says that it is being built now. Worktree is where, and Deadline when its attempt times out.
	Running  bool              `json:"running"`
	Worktree string            `json:"worktree"`
	Deadline time.Time         `json:"deadline,omitzero"`
	Landing  *artifact.Landing `json:"landing"`
	// Usage is that of all its runs.
	Usage ticket.Usage `json:"usage"`
}

// Artifacts holds the latest document of each phase, by the phase's name. Stage gives those of planning.
type Artifacts struct {
	Qualify           *artifact.Qualification `json:"qualify"`
	Readiness         *artifact.Readiness     `json:"readiness"`
	SetupPlan         *artifact.SetupPlan     `json:"setup_plan"`
	Prepare           *artifact.Preparation   `json:"prepare"`
	TestPlan          *artifact.TestPlan      `json:"test_plan"`
	Test              *artifact.TestReport    `json:"test"`
	Result            *artifact.Approval      `json:"result"`
	Review            *artifact.Review        `json:"review"`
	PrepareManualQA   *artifact.Checklist     `json:"prepare_manual_qa"`
	FinalCommit       *artifact.FinalCommit   `json:"final_commit"`
	CreatePullRequest *artifact.Proposal      `json:"create_pull_request"`
	ReviewPullRequest *artifact.Delivery      `json:"review_pull_request"`
	// Operations holds the reports of a carrier, a deployment or a verification, by phase.
	Operations map[string]artifact.Operation `json:"operations"`
	CleanUp    *artifact.Report              `json:"clean_up"`
}

// NewTicketRequest files a draft, and with Start also starts it.
type NewTicketRequest struct {
	Project string       `json:"project"`
	Draft   ticket.Draft `json:"draft"`
	Start   bool         `json:"start"`
}

// EditDraftRequest replaces a draft's text and choices.
type EditDraftRequest struct {
	Key   string       `json:"key"`
	Draft ticket.Draft `json:"draft"`
}

// PreviewRequest holds a draft as it stands in a sheet. Its title may be empty.
type PreviewRequest struct {
	Project string       `json:"project"`
	Draft   ticket.Draft `json:"draft"`
}

// DraftPreview is exactly what starting a draft applies.
type DraftPreview struct {
	// Summary is the Configuration card's one line, and Rows its settings with their sources.
	Summary string       `json:"summary"`
	Rows    []config.Row `json:"rows"`
	// Seat is the implementer, and Interviewer the seat that would hold the interview.
	Seat        ticket.Seat `json:"seat"`
	Interviewer ticket.Seat `json:"interviewer"`
	// Intake says that a draft may start from an issue.
	Intake bool `json:"intake"`
	// CannotStart says why the draft can be filed but not started.
	CannotStart string `json:"cannot_start"`
	// ReleaseCaption says what On release will do to this spec, and GuidanceNote whether the guidance will be read.
	ReleaseCaption string `json:"release_caption"`
	GuidanceNote   string `json:"guidance_note"`
}

// ImageUpload is a pasted image: PNG, JPEG, GIF or WebP.
type ImageUpload struct {
	MIME string `json:"mime"`
	Data []byte `json:"data"`
}

// ImageRef is an image's address in seed text, as in ![pasted image](image:1f2e….png).
type ImageRef struct {
	Address string `json:"address"`
}

// LaneRequest moves a ticket to a lane.
type LaneRequest struct {
	Key  string      `json:"key"`
	Lane ticket.Lane `json:"lane"`
}

// BlockersRequest replaces a ticket's blockers.
type BlockersRequest struct {
	Key       string   `json:"key"`
	BlockedBy []string `json:"blocked_by"`
	// Stack, if given, says whether it stacks on its last blocker.
	Stack *bool `json:"stack,omitempty"`
}

// WordingRequest replaces a delivery's text.
type WordingRequest struct {
	Key string `json:"key"`
	ticket.Wording
}

// RemarkRequest is a comment for a ticket's timeline.
type RemarkRequest struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// ActRequest presses a control.
type ActRequest struct {
	Key    string       `json:"key"`
	Action board.Action `json:"action"`
	// Subject is that of the stop which the user saw. An answer to any other is refused.
	Subject string       `json:"subject,omitempty"`
	Text    string       `json:"text,omitempty"`
	Seat    *ticket.Seat `json:"seat,omitempty"`
	// Step picks the one agent to steer, by the step of its run. Without it, all that are at work hear the message.
	Step string `json:"step,omitempty"`
	// Criteria are all that a revised ticket is to have; a new one has no id. Subject is then that of the preview.
	Criteria []artifact.Criterion `json:"criteria,omitempty"`
}

// Opener is a program that a folder opens in.
type Opener string

// The openers.
const (
	Editor      Opener = "editor"
	Terminal    Opener = "terminal"
	FileManager Opener = "folder"
	// EvidenceFolder is the file manager, at the files of Manual QA in place of the worktree.
	EvidenceFolder Opener = "evidence"
)

// Values lists every opener.
func (Opener) Values() []Opener { return []Opener{Editor, Terminal, FileManager, EvidenceFolder} }

// OpenRequest opens a worktree. Editor falls back on a terminal.
type OpenRequest struct {
	Key  string `json:"key"`
	With Opener `json:"with"`
	// Bead picks the worktree that an unfinished bead has to itself.
	Bead int `json:"bead,omitempty"`
}
