package api

import (
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// StageRequest picks one of a ticket's planning documents. Without a topic, it picks the one at hand.
type StageRequest struct {
	Key   string         `json:"key"`
	Topic artifact.Topic `json:"topic"`
}

// Stage is a planning document with all that went into it.
type Stage struct {
	Topic artifact.Topic `json:"topic"`
	// Tracks are its parts in order, such as Draft, Vote, Refine, Coverage and Approve.
	Tracks []Track `json:"tracks"`
	// Members are in seat order, the implementer first. Standard has one, and a document that nobody drafted has none.
	Members []Member           `json:"members"`
	Rubric  []artifact.Measure `json:"rubric"`
	// Tally is set once two or more drafts have been voted on.
	Tally *artifact.Tally `json:"tally"`
	// Current is the document as it stands, and is nil until there is one, or while it is being made anew.
	Current *Version `json:"current"`
	// Versions lists all, oldest first.
	Versions []Version `json:"versions"`
	// Gaps are what coverage still finds missing in the current version.
	Gaps []string `json:"gaps"`
	// Revised are the changes to the criteria since the build began. The document stays as it was approved.
	Revised []ticket.CriterionChange `json:"revised"`
	// Criteria are those that a blueprint's beads refer to.
	Criteria []artifact.Criterion `json:"criteria"`
	// Batch holds the interview's questions to show now, and Settled the earlier ones, which can be changed or restored.
	Batch   []artifact.Exchange `json:"batch"`
	Settled []artifact.Exchange `json:"settled"`
	// Remaining counts the open questions after the batch, as far as they are known.
	Remaining int `json:"remaining"`
	// FullAnswers, for a spec, is the interview with the winner's answers to the skipped questions filled in.
	FullAnswers []artifact.Exchange `json:"full_answers"`
	Approved    bool                `json:"approved"`
	// Locked says why the document cannot be edited now. Redoes says what saving an edit would have done again.
	Locked string `json:"locked"`
	Redoes string `json:"redoes"`
}

// Activity is how far a member, or a part of a stage, has come.
type Activity string

// The activities.
const (
	NotYet   Activity = "waiting"
	Busy     Activity = "running"
	Complete Activity = "done"
	LeftOut  Activity = "left_out"
)

// Values lists every activity.
func (Activity) Values() []Activity { return []Activity{NotYet, Busy, Complete, LeftOut} }

// Track is one part of a stage.
type Track struct {
	Title    string   `json:"title"`
	Activity Activity `json:"activity"`
}

// Member is one seat of the council.
type Member struct {
	Seat     int      `json:"seat"`
	Name     string   `json:"name"`
	Drafting Activity `json:"drafting"`
	Voting   Activity `json:"voting"`
	// Failure says why it was left out.
	Failure string            `json:"failure"`
	Draft   *artifact.Content `json:"draft"`
	// Steps are the names that its runs carry; rejected attempts are among those runs.
	Steps []string `json:"steps"`
}

// Version is one version of a document.
type Version struct {
	// Number counts from 1, as in "v2".
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	artifact.Paper
	Summary string `json:"summary"`
	YAML    string `json:"yaml"`
	// Diff compares its YAML with the version before; for a refined one, with the winning draft.
	Diff []git.DiffLine `json:"diff"`
	// Audit is its coverage pass, if it had one.
	Audit *artifact.Audit `json:"audit"`
}

// SavePaperRequest holds an edit, as YAML or else as Content.
type SavePaperRequest struct {
	StageRequest
	// Number is the version that was edited. An edit of an older one is refused.
	Number    int               `json:"number"`
	YAML      string            `json:"yaml,omitempty"`
	Content   *artifact.Content `json:"content,omitempty"`
	CheckOnly bool              `json:"check_only,omitempty"`
}

// Saved lists an edit's problems. With none, it gives the edit in both forms, so that an editor can switch between them.
type Saved struct {
	Problems artifact.Problems `json:"problems"`
	Content  artifact.Content  `json:"content"`
	YAML     string            `json:"yaml"`
}

// Reply is what the user does with one question: answered, skipped, or open to restore it.
type Reply struct {
	ID       string            `json:"id"`
	Standing artifact.Standing `json:"standing"`
	Answer   []string          `json:"answer"`
}

// AnswersRequest holds replies to the current batch, or changes to earlier answers.
type AnswersRequest struct {
	Key     string  `json:"key"`
	Replies []Reply `json:"replies"`
}

// Prompts lists a project's templates. Problem says what is wrong with one of its own.
type Prompts struct {
	Templates []Prompt     `json:"templates"`
	Problem   *fault.Error `json:"problem"`
}

// Prompt is a template that steps are briefed with.
type Prompt struct {
	Name string `json:"name"`
	// Text is the built-in template. File replaces it for this project, when it exists.
	Text       string `json:"text"`
	File       string `json:"file"`
	Overridden bool   `json:"overridden"`
}
