package step

import (
	"context"
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/run"
	"ropewalk/backend/ticket"
)

// An agent that cannot even start is tried this often before the ticket is parked.
const mostDispatches = 3

// afterFault decides what a fault in a run costs: a wait, the user's attention, or the attempt.
func (j *Job) afterFault(ctx context.Context, err error, lastMessage string) (Outcome, error) {
	cause := fault.From(err)
	switch cause.Code {
	case run.CodeUsageLimit:
		until, _ := run.RetryAt(err)
		return j.waitOut("Usage limit", err, until), nil
	case run.CodeOutage:
		return j.waitOut("Provider outage", err, time.Time{}), nil
	case run.CodeSignIn:
		stop := ticket.Failure(err)
		stop.Resumable = true
		return Outcome{Stop: stop, Failed: true}, nil
	case run.CodeDispatch:
		if j.state().Waits+1 >= mostDispatches {
			return Outcome{}, err
		}
		return Outcome{Failed: true}, j.saveState(func(s *ticket.StepState) { s.Waits++ })
	case run.CodeTimeout, run.CodeStalled, run.CodeNoResult, run.CodeStepCap, run.CodeCrashed, codeRed, codeEmpty, codeNoChange:
		return j.failAttempt(ctx, cause, lastMessage)
	}
	return Outcome{}, err
}

// failAttempt leaves a note for the next attempt, or stops when there is to be none.
func (j *Job) failAttempt(ctx context.Context, cause *fault.Error, lastMessage string) (Outcome, error) {
	state := j.state()
	note := strings.TrimSpace(cause.Message + "\n\n" + lastLines(cause.Detail, 2000))
	if lastMessage != "" {
		note += "\n\nIts last message: " + ticket.Shorten(lastMessage, 600)
	}
	outcome := Outcome{Failed: true, Note: j.attemptName(state.Attempt()) + " failed. " + cause.Message, Apply: func(r flow.Record) error {
		r.State(j.Task.Name).Fail(note, time.Now())
		return nil
	}}
	switch {
	case cause.Code == codeNoChange:
		outcome.Stop = ticket.Failure(cause)
	case state.Failed+1 >= j.Ticket.Settings.BeadAttempts:
		outcome.Stop = ticket.Failure(cause.WithRemedy(
			"Bead %d has used its %s. Retry with a note that points the way, try another seat, or take over its worktree.",
			j.Task.Bead.ID, ticket.Count(state.Failed+1, "attempt")))
		// The files stay for the user to see, and the reset that follows a Retry refuses to go on without its own snapshot.
		_, _ = j.Worktree().Snapshot(ctx, j.attemptName(state.Attempt()))
	}
	return outcome, nil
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
func Answer(state *ticket.StepState, question, answer string, at time.Time) {
	state.FollowUp = render("answer", answer)
	state.UserNotes = append(state.UserNotes, ticket.Note{Text: "Asked: " + question + "\nAnswered: " + answer, At: at})
}

// HandBack tells the next run that the files as they stand are the user's wish.
func HandBack(state *ticket.StepState) {
	*state = ticket.StepState{FailureNotes: state.FailureNotes, UserNotes: state.UserNotes, FollowUp: render("handed_back", nil)}
}
