// Package run has the one function that runs an agent step, and the MCP server through which the result arrives.
package run

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// The codes of the faults that end a run.
const (
	CodeTimeout  = "timeout"
	CodeStalled  = "stalled"
	CodeNoResult = "no_result"
	CodeStepCap  = "step_cap"
	CodeCrashed  = agent.CodeCrashed
	// CodeDispatch says that the agent could not start.
	CodeDispatch   = agent.CodeDispatch
	CodeSignIn     = agent.CodeSignIn
	CodeUsageLimit = agent.CodeUsageLimit
	CodeOutage     = agent.CodeOutage
)

// RejectedTitle is the title of the log's note of a submit that was refused.
const RejectedTitle = "Rejected result"

// Image is a picture that goes with the prompt.
type Image = agent.Image

// Request is one agent step, whose result is a T.
//
// T is a struct, and its fields are the arguments of the submit tool. A field is required unless it is omitempty, a
// jsonschema tag describes it, and a type with a Values method is an enumeration. T may have a Validate() error method.
type Request[T any] struct {
	Agent agent.Agent
	Seat  ticket.Seat
	Site  sandbox.Site
	Log   *runlog.Writer
	// ReadOnly mounts the worktree read-only and refuses the agent's edits. Such runs may share a worktree.
	ReadOnly bool

	Prompt string
	Images []Image
	// Session names a conversation to continue with FollowUp. If the agent cannot, a new one gets Prompt and FollowUp.
	Session, FollowUp string

	// Timeout limits the run, and Stall its silences. Neither counts Review or the machine's sleep. 0 is no limit.
	Timeout, Stall time.Duration
	// MaxSteps limits the agent's tool calls; 0 is no limit.
	MaxSteps int
	// OutputRetries is how often an agent is reminded when its turn ends without a valid result.
	OutputRetries int

	// Approve, if set, supervises the agent. It is asked about each of its tool calls, and may wait for a person.
	Approve func(context.Context, ticket.ToolUse) bool
	// Secrets are kept out of the log.
	Secrets []string

	// OnSession hears the latest name of the conversation, which can change during a run.
	OnSession func(id string)
	// OnSubmit keeps a valid result before the agent is told that it is accepted, and hears nil when a further turn
	// outdates it. Submitted is one that an interrupted run has kept: it stands in for the first turn.
	OnSubmit  func(arguments []byte) error
	Submitted []byte
	// OnUsage hears of usage as soon as it is reported. A delta that corrects an estimate can have negative tokens.
	OnUsage func(delta ticket.Usage)
	// OnClock is given a way to ask when the run times out, and nil at its end.
	OnClock func(deadline func() time.Time)
	// MayPrompt is asked before each prompt after the first. False ends the run as Held.
	MayPrompt func() bool
	// Steered reports whether the user has left a message, which earns the agent another turn. conclude is set when the
	// run would end otherwise. Hear takes the message, as a part of the next prompt. Both are set, or neither.
	Steered func(conclude bool) bool
	Hear    func() (string, error)
	// Check finds the problems of a submit that has passed its schema and T's Validate. They go back as the tool's error,
	// word for word, and the attempt is logged. The agent waits for it, so slow work belongs in Review.
	Check func(arguments json.RawMessage) (problems []string)
	// Review is called when the turn of a valid submit has ended. A sendBack is the next prompt, and a new submit is
	// awaited. An error ends the run.
	Review func(ctx context.Context, value T) (sendBack string, err error)
}

// Question is what the agent asked through ask_human.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
}

// Result is how a run ended: with a question, held, or else with a value.
type Result[T any] struct {
	// Value is the latest valid submit.
	Value    T
	Question *Question
	Held     bool
	// Unsent is the prompt that was held back.
	Unsent      string
	Session     string
	LastMessage string
}

// ErrWithdrawn matches an error with which the caller ends a run for a reason of its own.
var ErrWithdrawn = errors.New("the run was withdrawn")

// Do runs an agent until it has a result, a question or a failure. Session and LastMessage are set on errors too.
// The agent's process tree is dead when Do returns, except after a read-only run with a value: that process stays
// warm for the next, until Release. If ctx ends, the error is its cause.
func Do[T any](ctx context.Context, runner *Runner, request Request[T]) (Result[T], error) {
	c := &conversation[T]{request: request, grace: runner.Grace, pool: &runner.pool, result: Result[T]{Session: request.Session}}
	err := c.run(ctx, runner)
	if err != nil && ctx.Err() == nil && request.Log != nil && !errors.Is(err, ErrWithdrawn) {
		failure := fault.From(err)
		request.Log.Add(runlog.Entry{Kind: runlog.Error, Title: failure.Message, Text: failure.Detail})
	}
	return c.result, err
}
