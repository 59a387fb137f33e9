package ticket

import "time"

// Cause is why a bead exists.
type Cause string

// The causes.
const (
	Planned Cause = "planned"
	// TestFix mends a red whole-ticket test.
	TestFix Cause = "test_fix"
	// Requested carries out the changes that the user asked for.
	Requested Cause = "requested"
	// ReviewFix mends what the review found.
	ReviewFix Cause = "review_fix"
	// QAFix mends what failed Manual QA.
	QAFix Cause = "qa_fix"
	// CommitFix mends what the git hooks refused.
	CommitFix Cause = "commit_fix"
	// CIFix mends a pull request's red CI, and CommentFix answers its reviewers.
	CIFix      Cause = "ci_fix"
	CommentFix Cause = "comment_fix"
	// BaseUpdate brings the change onto a newer base. It needs its agent only for a conflict.
	BaseUpdate Cause = "base_update"
	// Redo, Revert and NewCriterion carry out a revision. A revert needs its agent only for a conflict.
	Redo         Cause = "redo"
	Revert       Cause = "revert"
	NewCriterion Cause = "new_criterion"
	// HandedBack lands the user's own edits, with no agent.
	HandedBack Cause = "handed_back"
	// ToolEdits lands what git hooks or checks rewrote, with no agent.
	ToolEdits Cause = "tool_edits"
)

// Values lists every cause.
func (Cause) Values() []Cause {
	return []Cause{Planned, TestFix, Requested, ReviewFix, QAFix, CommitFix, CIFix, CommentFix, BaseUpdate, Redo, Revert, NewCriterion, HandedBack, ToolEdits}
}

// NeedsAgent reports whether the bead's edits are still to be made.
func (c Cause) NeedsAgent() bool { return c != HandedBack && c != ToolEdits }

// Replays reports whether git makes the bead's edits, and its agent only resolves their conflicts.
func (c Cause) Replays() bool { return c == BaseUpdate || c == Revert }

// Bead is one small task.
type Bead struct {
	ID    int    `json:"id" yaml:"id" jsonschema:"A number from 1, unique in the blueprint."`
	Title string `json:"title" yaml:"title"`
	// Description is empty when the ticket itself is the bead.
	Description    string   `json:"description" yaml:"description" jsonschema:"What to build, for an implementer who sees only this bead and the spec."`
	Criteria       []string `json:"criteria" yaml:"criteria,flow" jsonschema:"The ids of the acceptance criteria that it serves."`
	Guidance       string   `json:"guidance,omitempty" yaml:"guidance,omitempty" jsonschema:"Existing code to follow or reuse, and traps to avoid."`
	After          []int    `json:"after" yaml:"after,flow" jsonschema:"The ids of the beads whose work it needs."`
	Checks         []string `json:"checks" yaml:"checks" jsonschema:"Shell commands, run from the repository's root, that pass only once this bead is done."`
	NoChecksReason string   `json:"no_checks_reason,omitempty" yaml:"no_checks_reason,omitempty" jsonschema:"Only when no command can check it: why."`
	Fixes          bool     `json:"fixes,omitempty" yaml:"fixes,omitempty" jsonschema:"For a bug: true on the one bead that makes the regression test pass."`
	Files          []string `json:"files,omitempty" yaml:"files,omitempty" jsonschema:"Leave out: expansion adds the target files."`
	Labels         []string `json:"labels,omitempty" yaml:"labels,omitempty,flow" jsonschema:"Leave out: expansion adds the labels."`
	// Evidence names the files that the user attached to a failure in Manual QA.
	Evidence []string `json:"evidence,omitempty" yaml:"-" jsonschema:"-"`
	// Cause is empty in a blueprint.
	Cause Cause `json:"cause,omitempty" yaml:"-" jsonschema:"-"`
	// Of is the bead that this one redoes or reverts.
	Of int `json:"of,omitempty" yaml:"-" jsonschema:"-"`
	// Fate is what the latest revision that touched it did, and Revision its number. Retired are the checks that it took away.
	Fate     Fate     `json:"fate,omitempty" yaml:"-" jsonschema:"-"`
	Revision int      `json:"revision,omitempty" yaml:"-" jsonschema:"-"`
	Retired  []string `json:"retired,omitempty" yaml:"-" jsonschema:"-"`
}

// Note is one entry of an append-only list that later attempts read.
type Note struct {
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

// StepState is what a step carries from one attempt to the next. Its counts survive a restart.
type StepState struct {
	// Inputs is the hash of the inputs that the conversation began with.
	Inputs string `json:"inputs,omitempty"`
	// Seat takes the step in place of its own, after a retry on another seat.
	Seat Seat `json:"seat,omitzero"`
	// Extra counts the rounds that Retry has allowed beyond the cap.
	Extra        int    `json:"extra,omitempty"`
	FailureNotes []Note `json:"failure_notes,omitempty"`
	UserNotes    []Note `json:"user_notes,omitempty"`
	CommitNotes  []Note `json:"commit_notes,omitempty"`
	Berth        *Berth `json:"berth,omitempty"`
	// Onto is the commit that an update bead makes the ticket's base.
	Onto string `json:"onto,omitempty"`
	// Begun is the turn, counted as Extra is from 1, in which a command was started that must not be repeated unasked.
	Begun int `json:"begun,omitempty"`
	// Failed counts failed attempts since the user last pressed Retry.
	Failed int `json:"failed,omitempty"`
	// Waiting is a stop that is shown once the ticket's earlier one is answered.
	Waiting *Stop `json:"waiting,omitempty"`
	Trying
}

// Trying is the part of a step's state that ends with the attempt.
type Trying struct {
	// Spoiled says that the worktree holds a failed attempt, to be snapshotted and reset before the next.
	Spoiled bool `json:"spoiled,omitempty"`
	// Laid says that the worktree has been given the regression test or a new base, and Conflicts names the files given with markers.
	Laid      bool     `json:"laid,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
	// Session and FollowUp continue the conversation.
	Session  string `json:"session,omitempty"`
	FollowUp string `json:"follow_up,omitempty"`
	// SentBack counts how often the result went back to its agent.
	SentBack int `json:"sent_back,omitempty"`
	// Submitted is an accepted result that the step has yet to act on. Spared says that it waits for the user's choice.
	Submitted []byte `json:"submitted,omitempty"`
	Spared    bool   `json:"spared,omitempty"`
	// Diagnosed is a finished diagnosis, kept while the scratch files that prove it are cleared away.
	Diagnosed []byte `json:"diagnosed,omitempty"`
	// Fallback counts the fallback seats that have taken the step over since its own seat was last tried.
	Fallback int `json:"fallback,omitempty"`
	// Waits counts faults in a row that were waited out.
	Waits int `json:"waits,omitempty"`
}

// Attempt is the number of the current attempt, from 1.
func (s *StepState) Attempt() int { return len(s.FailureNotes) + 1 }

// Fail ends the current attempt with a note, so that the next starts clean.
func (s *StepState) Fail(note string, at time.Time) {
	s.Failed, s.FailureNotes, s.Trying = s.Failed+1, append(s.FailureNotes, Note{note, at}), Trying{Spoiled: true}
}

// SendBack refuses the result. The prompt is kept until the next one, so that no interruption loses it.
func (s *StepState) SendBack(prompt string) {
	s.SentBack, s.FollowUp, s.Submitted, s.Spared, s.Waits = s.SentBack+1, prompt, nil, false, 0
}

// Finish keeps only the step's history.
func (s *StepState) Finish() { s.Seat, s.Berth, s.Failed, s.Trying = Seat{}, nil, 0, Trying{} }
