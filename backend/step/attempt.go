package step

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/run"
	"ropewalk/backend/ticket"
)

// An agent that cannot even start is tried this often before the ticket is parked.
const mostDispatches = 3

// afterFault decides what a fault in a run costs: a wait, the user's attention, or the attempt.
func (j *Job) afterFault(ctx context.Context, err error, seat ticket.Seat, lastMessage string) error {
	cause := fault.From(err)
	switch cause.Code {
	case run.CodeUsageLimit:
		until, _ := agent.RetryAt(err)
		return &cutShort{j.fallBack(seat, "Usage limit", err, until)}
	case run.CodeOutage:
		return &cutShort{j.fallBack(seat, "Provider outage", err, time.Time{})}
	case run.CodeSignIn:
		stop := ticket.Failure(err)
		stop.Resumable, stop.Steerable = true, true
		return &cutShort{Outcome{Stop: stop, Failed: true}}
	case run.CodeDispatch:
		ended := Outcome{Failed: true, Expired: errors.Is(err, os.ErrDeadlineExceeded)}
		if j.state().Waits+1 >= mostDispatches {
			ended.Stop = ticket.Failure(err)
			ended.Stop.Steerable = true
			return &cutShort{ended}
		}
		return cmp.Or(j.saveState(func(s *ticket.StepState) { s.Waits++ }), error(&cutShort{ended}))
	case run.CodeTimeout, run.CodeStalled, run.CodeNoResult, run.CodeStepCap, run.CodeCrashed, codeRed, codeEmpty, codeNoChange, codeTampered, codeConflict, codeInputDelivered, codeSubmodule:
		return &cutShort{j.failAttempt(ctx, cause, lastMessage)}
	}
	return err
}

// fallBack hands the step to the next fallback seat, with the files as they are. When none is left, it waits, and then
// starts again with its own seat. A council member has no stand-in, since its draft is to be its own.
func (j *Job) fallBack(seat ticket.Seat, title string, cause error, until time.Time) Outcome {
	seats, tried := j.Ticket.Settings.Fallback, j.state().Fallback
	next := slices.IndexFunc(seats[tried:], func(other ticket.Seat) bool { return other != seat })
	if next < 0 || j.inCouncil() {
		if tried > 0 {
			// This is only the last seat's time, and an earlier one may be back sooner.
			until = time.Time{}
		}
		outcome := j.waitOut(title, cause, until)
		if err := j.switchSeat(0); err != nil {
			return Outcome{Stop: ticket.Failure(err), Failed: true}
		}
		return outcome
	}
	if err := j.switchSeat(tried + next + 1); err != nil {
		return Outcome{Stop: ticket.Failure(err), Failed: true}
	}
	return Outcome{Note: fmt.Sprintf("%s on %s, so %s takes over.", title, seat, seats[tried+next])}
}

func (j *Job) switchSeat(fallback int) error {
	return j.saveState(func(s *ticket.StepState) {
		if s.Fallback != fallback {
			s.Fallback, s.Session = fallback, ""
		}
	})
}

// mostAttempts is how often the step is tried. A council does not wait a second time for a member who ran out of time.
func (j *Job) mostAttempts(cause *fault.Error) int {
	switch {
	case j.Task.Step == flow.Implement:
		return j.Ticket.Settings.BeadAttempts
	case j.inCouncil() && (cause.Code == run.CodeTimeout || cause.Code == run.CodeStalled):
		return 1
	}
	return 1 + j.Ticket.Settings.OutputRetries
}

func (j *Job) attemptName(attempt int) string {
	what := j.Task.Phase.Title()
	if j.Task.Step == flow.Implement {
		what = fmt.Sprint("Bead ", j.Task.Bead.ID)
	} else if j.inCouncil() {
		what = fmt.Sprintf("Member %d's %s", j.Task.Seat+1, j.Task.Step)
	}
	return fmt.Sprintf("%s, attempt %d", what, attempt)
}

func (j *Job) noteFailure(note string) func(flow.Record) error {
	return func(r flow.Record) error {
		r.State(j.Task.Name).Fail(note, time.Now())
		return nil
	}
}

// LastMessage sets an agent's own last words apart in a failure note.
const LastMessage = "\n\nIts last message: "

// failAttempt leaves a note for the next attempt, or stops when there is to be none.
func (j *Job) failAttempt(ctx context.Context, cause *fault.Error, lastMessage string) Outcome {
	state := j.state()
	note := strings.TrimSpace(cause.Message + "\n\n" + lastLines(cause.Detail, 2000))
	if lastMessage != "" {
		note += LastMessage + ticket.Shorten(lastMessage, 600)
	}
	outcome := Outcome{Failed: true, Note: j.attemptName(state.Attempt()) + " failed. " + cause.Message, Apply: j.noteFailure(note)}
	attempts := ticket.Count(state.Failed+1, "attempt")
	switch {
	case cause.Code == codeNoChange:
	case state.Failed+1 < j.mostAttempts(cause):
		return outcome
	case j.Task.Step == flow.Implement:
		cause = cause.WithRemedy("Bead %d has used its %s. Retry with a note that points the way, try another seat, or take over its worktree.", j.Task.Bead.ID, attempts)
		// The files stay for the user to see, and the reset that follows a Retry refuses to go on without its own snapshot.
		_, _ = j.Worktree().Snapshot(ctx, j.attemptName(state.Attempt()))
	default:
		cause = cause.WithRemedy("This step has used its %s. Retry with a note that points the way, or try another seat.", attempts)
	}
	outcome.Stop = ticket.Failure(cause)
	outcome.Stop.Steerable = true
	return outcome
}

func lastLines(text string, size int) string {
	if len(text) <= size {
		return text
	}
	end := strings.ToValidUTF8(text[len(text)-size:], "")
	if _, whole, found := strings.Cut(end, "\n"); found {
		end = whole
	}
	return "[…]\n" + end
}

// suspend ends a run whose conversation goes on later: after the user's answer, or once the Loop plays again.
func (j *Job) suspend(question *run.Question, unsent string) Outcome {
	outcome := Outcome{Apply: func(r flow.Record) error {
		state := r.State(j.Task.Name)
		state.FollowUp, state.Waits = unsent, 0
		return nil
	}}
	if question != nil {
		text := ticket.Lines(question.Text)
		outcome.Stop = &ticket.Stop{
			Reason: ticket.ForQuestion, Subject: artifact.Hash(text), Title: ticket.Shorten(text, 90), Text: text, Items: question.Options,
		}
	}
	return outcome
}

// Answer makes the user's answer the conversation's next prompt, and a note for any later attempt.
func (p Prompts) Answer(state *ticket.StepState, question, answer string, at time.Time) (err error) {
	state.UserNotes = append(state.UserNotes, ticket.Note{Text: "Asked: " + question + "\nAnswered: " + answer, At: at})
	state.FollowUp, err = p.render("answer", answer)
	return err
}

// HandBack tells the next run that the files as they stand are the user's wish.
func (p Prompts) HandBack(state *ticket.StepState) (err error) {
	state.Failed, state.Waiting, state.Trying = 0, nil, ticket.Trying{Laid: state.Laid || state.Spoiled}
	state.FollowUp, err = p.render("handed_back", nil)
	return err
}

// longestWait keeps a long outage from being slept through.
const longestWait = time.Hour

// waitOut waits for a passing fault, longer each time, until the retry limit hands it to the user.
func (j *Job) waitOut(title string, cause error, until time.Time) Outcome {
	waits, settings := j.state().Waits, j.Ticket.Settings
	if waits >= settings.ProviderRetries {
		stop := ticket.Failure(fault.From(cause).WithRemedy("It was tried %s. Carry on once it has passed.", ticket.Count(waits+1, "time")))
		stop.Resumable = j.state().Session != "" || j.Task.Agent
		stop.Steerable = stop.Resumable
		return Outcome{Stop: stop, Failed: true}
	}
	if !until.After(time.Now()) {
		until = time.Now().Add(min(settings.ProviderGrace<<min(waits, 12), longestWait))
	}
	return Outcome{
		Stop: &ticket.Stop{Reason: ticket.ForTime, Title: title, Text: fault.From(cause).Message, Until: until},
		Note: fmt.Sprintf("%s: %s", title, fault.From(cause).Message),
		Apply: func(r flow.Record) error {
			r.State(j.Task.Name).Waits++
			return nil
		},
	}
}
