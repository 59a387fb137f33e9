package board

import (
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Action is something that the user can do to a ticket. Each is also a command of rope.
type Action string

// The actions.
const (
	Start          Action = "start"
	Play           Action = "play"
	Pause          Action = "pause"
	Stop           Action = "stop"
	Resume         Action = "resume"
	Requeue        Action = "requeue"
	TakeOver       Action = "take_over"
	HandBack       Action = "hand_back"
	Approve        Action = "approve"
	RunAuto        Action = "run_auto"
	AddToLoop      Action = "add_to_loop"
	WithReview     Action = "with_review"
	WithoutReview  Action = "without_review"
	FixGaps        Action = "fix_gaps"
	Recommended    Action = "recommended"
	SkipAll        Action = "skip_all"
	Unproven       Action = "continue_unproven"
	Regenerate     Action = "regenerate"
	FixRed         Action = "fix_red"
	AcceptRed      Action = "accept_red"
	SubmitQA       Action = "submit_qa"
	SubmitCombined Action = "submit_qa_combined"
	SkipQA         Action = "skip_qa"
	AllowOnce      Action = "allow"
	AllowAlways    Action = "allow_for_ticket"
	Deny           Action = "deny"
	AllowEdits     Action = "allow_edits"
	Unconfined     Action = "run_unconfined"
	Overrule       Action = "overrule"
	RequestChanges Action = "request_changes"
	Answer         Action = "answer"
	Steer          Action = "steer"
	Revise         Action = "revise"
	Retry          Action = "retry"
	Continue       Action = "continue"
	Raise          Action = "raise"
	Merge          Action = "merge"
	Repair         Action = "repair"
	LeaveLine      Action = "do_not_land"
	MarkReady      Action = "mark_ready"
	Finish         Action = "finish"
	FollowUp       Action = "follow_up"
	Archive        Action = "archive"
	Unarchive      Action = "unarchive"
	Cancel         Action = "cancel"
	Delete         Action = "delete"
)

// Values lists every action.
func (Action) Values() []Action {
	return []Action{
		Start, Play, Pause, Stop, Resume, Requeue, TakeOver, HandBack, Approve, RunAuto, AddToLoop, WithReview, WithoutReview,
		FixGaps, Recommended, SkipAll, Unproven, Regenerate, FixRed, AcceptRed,
		SubmitQA, SubmitCombined, SkipQA, AllowOnce, AllowAlways, Deny, AllowEdits, Unconfined,
		Overrule, RequestChanges, Answer, Steer, Revise, Retry, Continue,
		Raise, Merge, Repair, LeaveLine, MarkReady, Finish, FollowUp, Archive, Unarchive, Cancel, Delete,
	}
}

// Place is where a control is drawn. The workspace draws them all.
type Place string

// The places.
const (
	// OnCard controls are always on the card; OnHover ones appear on hover or focus.
	OnCard  Place = "card"
	OnHover Place = "hover"
	// AtStop controls answer the ticket's stop, beside its explanation.
	AtStop Place = "stop"
	InMenu Place = "menu"
	// AtFoot controls are drawn only at the foot of the workspace.
	AtFoot Place = "foot"
)

// Values lists every place.
func (Place) Values() []Place { return []Place{OnCard, OnHover, AtStop, InMenu, AtFoot} }

// Input is what a control asks for before it acts.
type Input string

// The inputs.
const (
	NoInput       Input = ""
	TextInput     Input = "text"
	SeatInput     Input = "seat"
	CriteriaInput Input = "criteria"
)

// Values lists every input.
func (Input) Values() []Input { return []Input{NoInput, TextInput, SeatInput, CriteriaInput} }

// Control is a button. A ticket's first control outside the menu is its primary one.
type Control struct {
	Action Action `json:"action"`
	Label  string `json:"label"`
	// Hint says what it will do.
	Hint  string `json:"hint"`
	Place Place  `json:"place"`
	Input Input  `json:"input,omitempty"`
	// Confirm is the question to ask first, for what cannot be undone.
	Confirm string `json:"confirm,omitempty"`
	// Disabled says why it cannot be used now.
	Disabled string `json:"disabled,omitempty"`
}

// Command is the action's name on the command line.
func (a Action) Command() string { return strings.ReplaceAll(string(a), "_", "-") }

// Allow refuses an action that the ticket does not offer now, and says what it does offer.
func Allow(t *ticket.Ticket, playing bool, action Action) error {
	var offered []string
	for _, control := range Controls(t, playing) {
		switch {
		case control.Action == action && control.Disabled != "":
			return fault.New(fault.Refused, "%s", control.Disabled)
		// Playing any draft starts it without opening its interview.
		case control.Action == action || control.Action == Start && action == Play:
			return nil
		case control.Disabled == "":
			offered = append(offered, control.Action.Command())
		}
	}
	state := ticket.Capital(string(ChipOf(t, playing)))
	if t.IsFinal() || t.IsDraft() {
		state = t.Phase.Title()
	}
	return fault.New(fault.Refused, "%s reads %s, so it does not offer %s.", t.Key, state, action.Command()).
		WithRemedy("It offers: %s.", strings.Join(slices.Compact(offered), ", "))
}
