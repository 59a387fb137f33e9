// Package api is the contract between the services and their callers: the window, rope and the control socket.
// The front end's types are generated from it.
package api

import (
	"context"

	"ropewalk/backend/agent"
	"ropewalk/backend/board"
	"ropewalk/backend/insight"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// None is an empty request or answer.
type None struct{}

// Service lists every use case. Each takes one request and gives one answer, both plain JSON.
type Service interface {
	// Changes waits until something changes after the given number, and says what.
	Changes(context.Context, ChangesRequest) (Changes, error)
	// Recall and Remember keep the window's own state, such as half-typed text, across relaunches.
	Recall(context.Context, None) (map[string]string, error)
	Remember(context.Context, Memory) (None, error)

	Projects(context.Context, None) ([]ProjectSummary, error)
	Project(context.Context, ProjectRef) (ProjectSummary, error)
	// InspectFolder says what attaching a folder would do.
	InspectFolder(context.Context, FolderRequest) (Folder, error)
	Attach(context.Context, AttachRequest) (ProjectSummary, error)
	EditProject(context.Context, EditProjectRequest) (ProjectSummary, error)
	// CloseProject stops the project's agents, pauses its tickets and takes it off the rail. Attaching restores it.
	CloseProject(context.Context, ProjectRef) (None, error)
	// Allow settles a foreseen stop for the whole project.
	Allow(context.Context, AllowRequest) (None, error)
	SetupPlan(context.Context, ProjectRef) (SetupPlan, error)
	SaveSetupPlan(context.Context, SaveSetupRequest) (SetupPlan, error)
	// DraftSetupPlan answers when the agent has finished, which can take minutes.
	DraftSetupPlan(context.Context, DraftSetupRequest) (SetupPlan, error)
	// CancelSetupDraft ends the agent that DraftSetupPlan has started.
	CancelSetupDraft(context.Context, ProjectRef) (None, error)
	// ForgetReds drops the user's choices for checks that are red on the base, so that they are asked again.
	ForgetReds(context.Context, ProjectRef) (SetupPlan, error)

	Board(context.Context, BoardRequest) (Board, error)
	// Cards pages through one column; without a column it lists the whole project in order of key.
	Cards(context.Context, CardsRequest) ([]board.Card, error)
	// Card is the part of Ticket that does not grow with the ticket.
	Card(context.Context, TicketRef) (board.Card, error)
	Home(context.Context, HomeRequest) (Home, error)
	Search(context.Context, SearchRequest) ([]Hit, error)
	// ArchiveFinished archives a project's finished tickets, or with Preview only says what it would do.
	ArchiveFinished(context.Context, ArchiveRequest) (Archival, error)

	// Foresee lists the stops that playing the Loop would run into.
	Foresee(context.Context, ForeseeRequest) ([]Foreseen, error)
	SetLoop(context.Context, LoopRequest) (board.Hub, error)
	// ResumeAll re-queues every stopped ticket of a project.
	ResumeAll(context.Context, ProjectRef) ([]board.Card, error)
	// Live counts the work that quitting would interrupt.
	Live(context.Context, None) (Live, error)

	NewTicket(context.Context, NewTicketRequest) (Ticket, error)
	EditDraft(context.Context, EditDraftRequest) (Ticket, error)
	// PreviewDraft says what starting would do to a draft that is still being written.
	PreviewDraft(context.Context, PreviewRequest) (DraftPreview, error)
	AddImage(context.Context, ImageUpload) (ImageRef, error)
	Image(context.Context, ImageRef) (ImageUpload, error)
	SetLane(context.Context, LaneRequest) (Ticket, error)
	SetBlockers(context.Context, BlockersRequest) (Ticket, error)
	// SetWording rewrites the commit message and pull request text of a ticket that is ready to confirm.
	SetWording(context.Context, WordingRequest) (Ticket, error)
	// Remark puts the user's comment on a ticket's timeline. No agent reads it.
	Remark(context.Context, RemarkRequest) (Ticket, error)
	Ticket(context.Context, TicketRef) (Ticket, error)
	// Act does what a control offers. It answers with the ticket afterwards; for follow_up, with the new draft.
	Act(context.Context, ActRequest) (Ticket, error)
	// PreviewRevision says which beads the action revise would touch.
	PreviewRevision(context.Context, RevisionRequest) (RevisionPreview, error)
	// Radar looks now for the project's live branches that would conflict with each other or with their base.
	Radar(context.Context, ProjectRef) ([]board.Card, error)
	// LandAll lines up the project's ready tickets, to be brought up to date, checked and merged one by one.
	LandAll(context.Context, LandRequest) (Lineup, error)
	// OpenWorktree opens a ticket's worktree in the editor, a terminal or the file manager.
	OpenWorktree(context.Context, OpenRequest) (None, error)

	// ProposeTicket files a draft for the user's own agent, always on the Manual lane.
	ProposeTicket(context.Context, PreviewRequest) (Ticket, error)
	Export(context.Context, ExportRequest) (Exported, error)
	// Import adds all of a file, or nothing.
	Import(context.Context, ImportRequest) (Imported, error)
	Issues(context.Context, IssuesRequest) (ticket.IssuePage, error)
	Issue(context.Context, IssueRequest) (ticket.Issue, error)
	SaveLinearKey(context.Context, LinearKey) (None, error)

	// Stage gives one planning document with its council, coverage and versions.
	Stage(context.Context, StageRequest) (Stage, error)
	// SavePaper checks the user's edit of a planning document, and unless it has problems, saves it as a new version.
	SavePaper(context.Context, SavePaperRequest) (Saved, error)
	// AnswerInterview answers, skips or restores questions. The stage that it gives holds the next batch.
	AnswerInterview(context.Context, AnswersRequest) (Stage, error)
	// Prompts lists the prompt templates, each with the file that overrides it for the project.
	Prompts(context.Context, ProjectRef) (Prompts, error)

	Proof(context.Context, TicketRef) (Proof, error)
	SetComment(context.Context, CommentRequest) (Ticket, error)
	SendComments(context.Context, SendCommentsRequest) (Ticket, error)
	ManualQA(context.Context, TicketRef) (ManualQA, error)
	EnterQA(context.Context, QAEntryRequest) (ManualQA, error)
	AddEvidence(context.Context, Evidence) (Evidence, error)
	Evidence(context.Context, Evidence) (Evidence, error)
	// App says whether the project's dev command runs in a ticket's worktree, and SetApp starts or stops it.
	App(context.Context, TicketRef) (App, error)
	SetApp(context.Context, AppRequest) (App, error)

	Insights(context.Context, InsightsRequest) (insight.Charts, error)
	Lessons(context.Context, ProjectRef) (Lessons, error)
	// AcceptLesson accepts an offer, or edits a lesson. DropLesson rejects or removes one.
	AcceptLesson(context.Context, LessonRequest) (Lessons, error)
	DropLesson(context.Context, LessonRequest) (Lessons, error)

	Log(context.Context, LogRequest) (runlog.Page, error)
	Diff(context.Context, DiffRequest) (Diff, error)
	DiffLines(context.Context, DiffLinesRequest) (DiffLines, error)
	Snapshots(context.Context, TicketRef) ([]Snapshot, error)
	// RestoreSnapshot puts a snapshot's files into the worktree of a ticket that the user has taken over.
	// A finished ticket has no worktree, so its snapshot gets a new branch.
	RestoreSnapshot(context.Context, SnapshotRequest) (Restored, error)

	Settings(context.Context, SettingsRequest) (Settings, error)
	SetSetting(context.Context, SetSettingRequest) (Settings, error)
	// Machine reports on git, the sandbox and the installed agents. It starts no agent.
	Machine(context.Context, None) (Machine, error)
	// ProbeAgent starts an agent to learn whether it is signed in, and its models. It takes seconds.
	ProbeAgent(context.Context, AgentRef) (agent.Probe, error)
	// PingAgent sends an agent one short prompt, to learn whether its model answers. It costs a model call.
	PingAgent(context.Context, AgentRef) (Ping, error)
	InstallAgent(context.Context, AgentRef) (Machine, error)
	SaveForgeToken(context.Context, TokenRequest) (None, error)
}
