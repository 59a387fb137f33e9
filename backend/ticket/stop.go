package ticket

import (
	"time"

	"ropewalk/backend/fault"
)

// Hold says whether a started ticket may move, and if not, who holds it.
type Hold string

// The holds.
const (
	// Released tickets move whatever the Loop does.
	Released Hold = "released"
	// Enrolled tickets move while the Loop plays.
	Enrolled Hold = "enrolled"
	// Parked tickets wait for their first push in the Auto or Manual lane.
	Parked Hold = "parked"
	// Pausing tickets become Paused when their phase ends.
	Pausing   Hold = "pausing"
	Paused    Hold = "paused"
	Stopped   Hold = "stopped"
	TakenOver Hold = "taken_over"
)

// Reason is the sort of thing that a ticket has stopped for.
type Reason string

// The reasons. All but ForTime need the user.
const (
	ForGate     Reason = "gate"
	ForQuestion Reason = "question"
	ForFailure  Reason = "failure"
	ForCeiling  Reason = "ceiling"
	ForTool     Reason = "tool"
	ForTime     Reason = "time"
)

// Values lists every reason.
func (Reason) Values() []Reason {
	return []Reason{ForGate, ForQuestion, ForFailure, ForCeiling, ForTool, ForTime}
}

// Stop says why a ticket waits.
type Stop struct {
	Reason Reason `json:"reason"`
	Step   string `json:"step"`
	Gate   Gate   `json:"gate,omitempty"`
	// Subject is the version that an approval must name.
	Subject string `json:"subject,omitempty"`
	// Title fits a card; Text explains, or is the agent's question.
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`
	// Items are what is to be approved (commands, files, findings), or a question's suggested answers.
	Items []string     `json:"items,omitempty"`
	Error *fault.Error `json:"error,omitempty"`
	// Topic names the planning document that the stop is about. Gaps says that Items are its coverage gaps.
	Topic string `json:"topic,omitempty"`
	Gaps  bool   `json:"gaps,omitempty"`
	// Grant names what allowing a tool call for the whole ticket allows, and AllEdits says that this is every edit.
	Grant    string `json:"grant,omitempty"`
	AllEdits bool   `json:"all_edits,omitempty"`
	// Red is the check that is red on the base.
	Red *Red `json:"red,omitempty"`
	// Steerable says that an agent failed, so that a note or another seat may help.
	Steerable bool `json:"steerable,omitempty"`
	// Resumable says that the failed run's conversation can be continued.
	Resumable bool      `json:"resumable,omitempty"`
	Since     time.Time `json:"since"`
	// Until is when a stop for time lifts by itself.
	Until time.Time `json:"until,omitzero"`
}

// NeedsUser reports whether only the user can lift the stop.
func (s *Stop) NeedsUser() bool { return s != nil && s.Reason != ForTime }

// At reports whether the ticket waits at the gate.
func (s *Stop) At(gate Gate) bool { return s != nil && s.Reason == ForGate && s.Gate == gate }

// Interviewing reports whether the ticket waits for answers to its interview.
func (s *Stop) Interviewing() bool {
	return s != nil && s.Reason == ForQuestion && s.Gate == GateInterview
}

// Failure is the stop for an error.
func Failure(err error) *Stop {
	cause := fault.From(err)
	return &Stop{Reason: ForFailure, Title: Shorten(cause.Message, 90), Error: cause}
}
