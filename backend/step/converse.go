package step

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/run"
	"ropewalk/backend/ticket"
)

// talk is what one step asks of an agent, whose result is a T.
type talk[T any] struct {
	title  string
	seat   ticket.Seat
	prompt string
	brief  brief
	// writes readies the worktree for an agent that may change it; without it, the run is read-only.
	writes func(context.Context) error
	// installs lets the agent add to the project's private tools.
	installs bool
	// check answers a submit at once. review runs when the turn has ended, and may send the result back.
	check  func(T) artifact.Problems
	review func(context.Context, T) (sendBack string, err error)
}

// cutShort ends a step before it has its result: with a question, a pause, a wait or a failed attempt.
type cutShort struct{ Outcome }

func (*cutShort) Error() string { return "the step was cut short" }

// Is keeps it out of the run's log: its outcome says what there is to say.
func (*cutShort) Is(target error) bool { return target == run.ErrWithdrawn }

// asFault words the ending for a caller that has no card to show it on.
func (c *cutShort) asFault() error {
	switch {
	case c.Stop == nil:
		return fault.New(fault.Refused, "%s", cmp.Or(c.Note, "The agent could not start.")).WithRemedy("Try again.")
	case c.Stop.Error != nil:
		return c.Stop.Error
	}
	return fault.New(fault.Refused, "%s: %s", c.Stop.Title, c.Stop.Text)
}

// gaveUp reports whether an error ends a step for good, as opposed to a wait, a question or another attempt.
func gaveUp(err error) bool {
	short, ok := errors.AsType[*cutShort](err)
	return err != nil && (!ok || short.Stop != nil && short.Stop.Reason == ticket.ForFailure)
}

// converse runs every step's agent: a new attempt, or the rest of one that was interrupted.
func converse[T any](ctx context.Context, j *Job, t talk[T]) (value T, err error) {
	if err := cmp.Or(j.requireSandbox(), j.forgetOtherInputs()); err != nil {
		return value, err
	}
	state, settings := j.state(), j.Ticket.Settings
	seat := cmp.Or(state.Seat, t.seat)
	if state.Fallback > 0 {
		seat = settings.Fallback[state.Fallback-1]
	}
	found, err := j.catalog().Find(seat.Agent)
	if err != nil {
		return value, err
	}
	log, err := j.Engine.OpenRun(ticket.Run{Title: t.title, Attempt: state.Attempt(), Seat: seat.String()})
	if err != nil {
		return value, err
	}
	request := run.Request[T]{
		Agent: found, Seat: seat, Log: log, ReadOnly: t.writes == nil, Images: j.images(), Review: t.review,
		Session: state.Session, FollowUp: state.FollowUp,
		Timeout: settings.ResponseTimeout, Stall: settings.StallTimeout, MaxSteps: settings.MaxSteps, OutputRetries: settings.OutputRetries,
		OnUsage: j.Engine.Spend, OnClock: j.Engine.SetClock, MayPrompt: j.Engine.MayPrompt, Steered: j.Engine.Steered, Hear: j.hear,
		// If this is not saved, the next run starts a new conversation on the same files.
		OnSession: func(id string) {
			remember := func(t *ticket.Ticket) { t.State(j.Task.Name).Session, t.State(j.Task.Name).Inputs = id, j.Task.Inputs }
			remember(j.Ticket)
			_ = j.Engine.Started(remember)
		},
	}
	// A prompt that waits outdates the result, and so does the loss of the files that it speaks of.
	if request.OnSubmit = j.Engine.Keep; state.FollowUp == "" && (t.writes == nil || j.Worktree().Exists()) {
		request.Submitted = state.Submitted
	}
	if t.check != nil {
		request.Check = t.problems
	}
	switch {
	case t.installs:
		request.Timeout, err = settings.SetupTimeout, t.writes(ctx)
	case t.writes != nil:
		request.Timeout = settings.IterationTimeout
		err = t.writes(ctx)
	case !j.Worktree().Exists():
		err = j.open(ctx, j.record().Head())
	}
	if request.Site, request.Approve = j.Worktree().Site, j.approver(request.ReadOnly); !request.ReadOnly {
		request.Site, request.Secrets = j.grantedSite()
		request.Site.Installs = t.installs
	}
	if err == nil {
		request.Prompt, err = j.firstPrompt(t.prompt, t.brief)
	}
	if err == nil && t.writes != nil && (state.Session != "" || state.Waits+state.Fallback > 0) && state.FollowUp == "" {
		request.FollowUp, err = j.Prompts().render("interrupted", nil)
	}
	if err != nil {
		return value, err
	}
	result, err := run.Do(ctx, j.Runner, request)
	switch {
	case err != nil:
		return result.Value, j.afterFault(ctx, err, seat, result.LastMessage)
	case result.Question != nil || result.Held:
		return value, &cutShort{j.suspend(result.Question, result.Unsent)}
	}
	return result.Value, nil
}

func (t talk[T]) problems(arguments json.RawMessage) []string {
	var value T
	if len(arguments) > artifact.MaxSize/2 {
		return []string{"The result is too long. Keep it under 1 MB."}
	}
	if err := json.Unmarshal(arguments, &value); err != nil {
		return []string{err.Error()}
	}
	return t.check(value).Lines()
}

// forgetOtherInputs drops the conversation and the attempts that were about an earlier version of the step's inputs.
func (j *Job) forgetOtherInputs() error {
	if before := j.state().Inputs; before == "" || before == j.Task.Inputs {
		return nil
	}
	return j.saveState(func(s *ticket.StepState) {
		s.Inputs, s.Failed, s.FailureNotes, s.Trying = "", 0, nil, ticket.Trying{Spoiled: true}
	})
}
