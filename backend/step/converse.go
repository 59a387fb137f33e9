package step

import (
	"cmp"
	"context"
	"encoding/json"

	"ropewalk/backend/artifact"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// talk is what one step asks of an agent, whose result is a T.
type talk[T any] struct {
	title  string
	seat   ticket.Seat
	prompt string
	brief  brief
	// writes lets the agent change the worktree, which is then reset before each further attempt.
	writes bool
	// check answers a submit at once. review runs when the turn has ended, and may send the result back.
	check  func(T) artifact.Problems
	review func(context.Context, *runlog.Writer, T) (sendBack string, err error)
}

// cutShort ends a step before it has its result: with a question, a pause, a wait or a failed attempt.
type cutShort struct{ Outcome }

func (*cutShort) Error() string { return "the step was cut short" }

// converse runs every step's agent: a new attempt, or the rest of one that was interrupted.
func converse[T any](ctx context.Context, j *Job, t talk[T]) (value T, err error) {
	if err := j.forgetOtherInputs(); err != nil {
		return value, err
	}
	state, settings := j.state(), j.Ticket.Settings
	seat := cmp.Or(state.Seat, t.seat)
	found, err := j.catalog().Find(seat.Agent)
	if err != nil {
		return value, err
	}
	log, err := j.Engine.OpenRun(ticket.Run{Title: t.title, Attempt: state.Attempt(), Seat: seat.String()})
	if err != nil {
		return value, err
	}
	request := run.Request[T]{
		Agent: found, Seat: seat, Site: j.Worktree().Site, Log: log, ReadOnly: !t.writes, Images: j.images(),
		Session: state.Session, FollowUp: state.FollowUp,
		Timeout: settings.ResponseTimeout, Stall: settings.StallTimeout, MaxSteps: settings.MaxSteps, OutputRetries: settings.OutputRetries,
		OnUsage: j.Engine.Spend, MayPrompt: j.Engine.MayPrompt,
		// If this is not saved, the next run starts a new conversation on the same files.
		OnSession: func(id string) {
			_ = j.saveState(func(s *ticket.StepState) { s.Session, s.Inputs = id, j.Task.Inputs })
		},
	}
	t.hook(&request, log)
	if t.writes {
		request.Timeout = settings.IterationTimeout
		err = j.startClean(ctx)
	} else if !j.Worktree().Exists() {
		err = j.Worktree().Ensure(ctx, j.record().Head())
	}
	if err == nil {
		request.Prompt, err = j.Prompts().render(t.prompt, j.complete(t.brief))
	}
	if err == nil && t.writes && state.Session != "" && state.FollowUp == "" {
		request.FollowUp, err = j.Prompts().render("interrupted", nil)
	}
	if err != nil {
		return value, err
	}
	result, err := run.Do(ctx, j.Runner, request)
	switch {
	case err != nil:
		return result.Value, j.afterFault(ctx, err, result.LastMessage)
	case result.Question != nil || result.Held:
		return value, &cutShort{j.suspend(result.Question, result.Unsent)}
	}
	return result.Value, nil
}

func (t talk[T]) hook(request *run.Request[T], log *runlog.Writer) {
	if t.review != nil {
		request.Review = func(ctx context.Context, value T) (string, error) { return t.review(ctx, log, value) }
	}
	if t.check == nil {
		return
	}
	request.Check = func(arguments json.RawMessage) []string {
		var value T
		if err := json.Unmarshal(arguments, &value); err != nil {
			return []string{err.Error()}
		}
		if len(arguments) > artifact.MaxSize/2 {
			return []string{"The result is too long. Keep it under 1 MB."}
		}
		return t.check(value).Lines()
	}
}

// forgetOtherInputs drops the conversation and the attempts that were about an earlier version of the step's inputs.
func (j *Job) forgetOtherInputs() error {
	if before := j.state().Inputs; before == "" || before == j.Task.Inputs {
		return nil
	}
	return j.saveState(func(s *ticket.StepState) {
		*s = ticket.StepState{UserNotes: s.UserNotes, Seat: s.Seat, Extra: s.Extra, Spoiled: true}
	})
}
