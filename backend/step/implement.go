package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// The faults of a result that the app will not land.
const (
	codeRed      = "checks_red"
	codeEmpty    = "empty_diff"
	codeNoChange = "no_change"
)

// mostSendBacks is how often a result goes back to the same conversation before the attempt counts as failed.
const mostSendBacks = 2

// implement is one go at a bead: a new attempt, or the rest of one that was interrupted.
func (j *Job) implement(ctx context.Context) (Outcome, error) {
	if !j.Task.Bead.Cause.NeedsAgent() {
		return j.landEdits(ctx)
	}
	seat, state := j.Ticket.Settings.Implementer, j.state()
	implementer, err := j.catalog().Find(seat.Agent)
	if err != nil {
		return Outcome{}, err
	}
	log, err := j.Engine.OpenRun(ticket.Run{Title: j.Task.Bead.Title, Attempt: state.Attempt(), Seat: seat.String()})
	if err == nil {
		err = j.startClean(ctx, func() (*runlog.Writer, error) { return log, nil })
	}
	if err != nil {
		return Outcome{}, err
	}
	prompt, err := j.beadPrompt(ctx)
	if err != nil {
		return Outcome{}, err
	}
	followUp := state.FollowUp
	if state.Session != "" {
		followUp = cmp.Or(followUp, render("interrupted", nil))
	}
	var landing artifact.Landing
	settings := j.Ticket.Settings
	result, err := run.Do(ctx, j.Runner, run.Request[artifact.Submission]{
		Agent: implementer, Seat: seat, Site: j.Worktree().Site, Log: log,
		Prompt: prompt, Images: j.images(), Session: state.Session, FollowUp: followUp,
		Timeout: settings.IterationTimeout, Stall: settings.StallTimeout, MaxSteps: settings.MaxSteps, OutputRetries: settings.OutputRetries,
		OnUsage: j.Engine.Spend, MayPrompt: j.Engine.MayPrompt,
		// If this is not saved, the next run starts a new conversation on the same files.
		OnSession: func(id string) { _ = j.saveState(func(s *ticket.StepState) { s.Session = id }) },
		Review: func(ctx context.Context, submission artifact.Submission) (sendBack string, err error) {
			landing, err = j.judge(ctx, log, submission)
			return j.sendBack(err)
		},
	})
	switch {
	case err != nil:
		return j.afterFault(ctx, err, result.LastMessage)
	case result.Question != nil || result.Held:
		return j.suspend(result.Question, result.Unsent), nil
	}
	return j.land(ctx, landing)
}

// startClean puts a failed attempt's files into a snapshot, and the worktree back to the last bead.
func (j *Job) startClean(ctx context.Context, log func() (*runlog.Writer, error)) error {
	err := j.reopen(ctx, log)
	if err != nil || !j.state().Spoiled {
		return err
	}
	err = j.Worktree().Reset(ctx, j.record().Head(), j.attemptName(j.state().Attempt()-1))
	// A reset keeps ignored files, but takes away whatever else setup made.
	if err == nil && slices.ContainsFunc(j.Ticket.Droppings, func(d ticket.Dropping) bool { return !d.AddedOnly }) {
		err = j.setUpAgain(ctx, log)
	}
	if err != nil {
		return err
	}
	return j.saveState(func(s *ticket.StepState) { s.Spoiled = false })
}

func (j *Job) attemptName(attempt int) string {
	return fmt.Sprintf("Bead %d, attempt %d", j.Task.Bead.ID, attempt)
}

// judge runs the checks on a submission. What the agent says counts for nothing until they pass.
func (j *Job) judge(ctx context.Context, log *runlog.Writer, submission artifact.Submission) (artifact.Landing, error) {
	landing := artifact.Landing{Submission: submission, Parent: j.record().Head()}
	captured, err := j.Worktree().Capture(ctx)
	if err == nil {
		landing.Tree, err = j.withoutDroppings(ctx, captured)
	}
	if err == nil {
		err = j.refuseEmpty(ctx, landing)
	}
	if err != nil {
		return landing, err
	}
	var exact bool
	if landing.Checks, landing.Tree, exact, err = j.verify(ctx, log, captured); exact {
		landing.Commands = artifact.Hash(j.commands())
	}
	if red := landing.Checks.Red(); err == nil && len(red) > 0 {
		err = fault.New(codeRed, "The checks stayed red: %s.", red.Names()).WithDetail(describe(red))
	}
	return landing, err
}

func (j *Job) refuseEmpty(ctx context.Context, landing artifact.Landing) error {
	parent, err := j.Repo().TreeOf(ctx, landing.Parent)
	switch {
	case err != nil || landing.Tree != parent:
		return err
	case landing.NoChangeReason == "":
		return fault.New(codeEmpty, "The agent said that it was done, but changed no file.")
	case landing.Parent == j.record().BaseCommit():
		return fault.New(codeNoChange, "The agent found nothing to change.").WithDetail(landing.NoChangeReason).
			WithRemedy("It says: “%s” Cancel the ticket if you agree, or retry with a note.", ticket.Shorten(landing.NoChangeReason, 300))
	}
	return nil
}

// sendBack turns a refused result into the conversation's next prompt, while it has tries left.
func (j *Job) sendBack(refusal error) (string, error) {
	if !fault.Is(refusal, codeRed) && !fault.Is(refusal, codeEmpty) || j.state().SentBack >= mostSendBacks {
		return "", refusal
	}
	cause := fault.From(refusal)
	return render(cause.Code, cause), j.saveState(func(s *ticket.StepState) { s.SentBack, s.FollowUp, s.Waits = s.SentBack+1, "", 0 })
}

// landEdits lands files that the user or the git hooks edited. The whole-ticket test checks them.
func (j *Job) landEdits(ctx context.Context) (Outcome, error) {
	if err := j.reopen(ctx, j.openLog); err != nil {
		return Outcome{}, err
	}
	tree, err := j.Files(ctx)
	if err != nil {
		return Outcome{}, err
	}
	return j.land(ctx, artifact.Landing{Submission: artifact.Submission{Summary: j.Task.Bead.Title + "."}, Parent: j.record().Head(), Tree: tree})
}

// land commits a bead's tree to the ticket's branch, and to a private ref that outlives the squash.
func (j *Job) land(ctx context.Context, landing artifact.Landing) (Outcome, error) {
	repo, bead := j.Repo(), j.Task.Bead
	landing.Commit = landing.Parent
	parent, err := repo.TreeOf(ctx, landing.Parent)
	if err != nil || parent == landing.Tree {
		return Outcome{Document: landing}, err
	}
	message := fmt.Sprintf("%s bead %d: %s\n\n%s", j.Ticket.Key, bead.ID, ticket.Shorten(bead.Title, 60), ticket.Lines(landing.Summary))
	landing.Commit, err = repo.Commit(ctx, git.NewCommit{Tree: landing.Tree, Parents: []string{landing.Parent}, Message: message})
	if err == nil {
		err = repo.SetRef(ctx, j.Refs()+"/beads", landing.Commit)
	}
	if err == nil {
		err = j.Worktree().Advance(ctx, landing.Commit)
	}
	return Outcome{Document: landing}, err
}
