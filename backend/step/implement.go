package step

import (
	"cmp"
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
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
	if j.Desk = j.Task.Desk; j.Task.Bead.Fate == ticket.Dropped {
		return j.drop(ctx)
	} else if !j.Task.Bead.NeedsAgent() {
		return j.landEdits(ctx)
	}
	if j.Task.Bead.Cause.Replays() {
		if landing, err := j.replay(ctx); err != nil {
			return Outcome{}, err
		} else if landing != nil {
			return j.land(ctx, *landing)
		}
	}
	b, err := j.beadBrief(ctx)
	if err != nil {
		return Outcome{}, err
	}
	var landing artifact.Landing
	submission, err := converse(ctx, j, talk[artifact.Submission]{
		title: j.Task.Bead.Title, seat: j.Ticket.Settings.Implementer, prompt: "bead", brief: b, writes: j.startBead,
		check: func(submission artifact.Submission) artifact.Problems {
			return append(artifact.CheckClaims("checks", submission.Checks, j.record().Criteria()), j.checkRetires(submission)...)
		},
		review: func(ctx context.Context, submission artifact.Submission) (_ string, err error) {
			if submission.Requalify == "" {
				landing, err = j.judge(ctx, submission)
			}
			if fault.Is(err, codeRed) && j.state().SentBack >= mostSendBacks {
				return j.spareAttempt(ctx, landing, err)
			}
			return j.sendBack(err)
		},
	})
	if err == nil && submission.Requalify != "" {
		err = j.requalify(submission.Requalify)
	}
	if err != nil {
		return Outcome{}, err
	}
	return j.land(ctx, landing)
}

func (j *Job) beadBrief(ctx context.Context) (b brief, err error) {
	record := j.record()
	b.Checks = listChecks(j.beadChecks(artifact.Submission{}))
	for _, bead := range record.Beads() {
		if landing := record.Landing(bead.ID); landing != nil && bead.Fate != ticket.Dropped && (j.state().Berth.Base == "" || j.state().Spoiled || j.Desk == ticket.OwnDesk) {
			b.Landed = append(b.Landed, ticket.Shorten(landing.Summary, 600))
		}
	}
	for _, red := range j.Project.Reds {
		if red.Accepted && slices.Contains(j.commands().Checks, red.Check) && j.Project.Decision(red).Accepted {
			b.Remarks = append(b.Remarks, red.Name+": "+join(red.Tests))
		}
	}
	b.Founds = j.setupPlanned().Bare && record.Beads()[0].ID == j.Task.Bead.ID
	b.CommitTemplate = ticket.Lines(j.Repo().CommitTemplate(ctx))
	b.Subjects, err = j.Repo().Subjects(ctx, record.BaseCommit(), 5)
	return b, err
}

// startBead readies the bead's desk. A new attempt starts from the branch as it is now, once the files of a failed one
// are in a snapshot.
func (j *Job) startBead(ctx context.Context) error {
	base := j.state().Berth.Base
	if base == "" || j.state().Spoiled || !j.Worktree().Exists() {
		base = j.record().Head()
	}
	err := cmp.Or(j.shareEvidence(), j.startClean(ctx, base))
	if err == nil && base != j.state().Berth.Base {
		err = j.saveState(func(s *ticket.StepState) { s.Berth = &ticket.Berth{Desk: j.Desk, Base: base} })
	}
	if err != nil {
		return err
	}
	return j.layRegressionTest(ctx, base)
}

func (j *Job) startClean(ctx context.Context, base string) error {
	if j.state().Spoiled {
		reason := "Before retrying"
		if j.state().Failed > 0 {
			reason = j.attemptName(j.state().Attempt() - 1)
		}
		if err := j.reset(ctx, base, reason); err != nil {
			return err
		}
		// A reset keeps ignored files, and so whatever the failed attempt has installed or removed.
		if err := j.saveDesk(func(desk *ticket.Desk) { desk.SetUpAt = "" }); err != nil {
			return err
		}
		if err := j.saveState(func(s *ticket.StepState) { s.Spoiled, s.Berth = false, s.Berth.On(base) }); err != nil {
			return err
		}
	}
	if j.dependenciesConflict() {
		return j.moveTo(ctx, base)
	}
	return j.ready(ctx, base)
}

// judge runs the checks on a submission. What the agent says counts for nothing until they pass.
func (j *Job) judge(ctx context.Context, submission artifact.Submission) (artifact.Landing, error) {
	landing := artifact.Landing{Submission: submission, Parent: j.state().Berth.Base}
	captured, err := j.captureResolved(ctx)
	if err == nil {
		landing.Tree, err = j.withoutDroppings(ctx, captured)
	}
	if err == nil {
		err = j.refuseEmpty(ctx, landing)
	}
	for _, refuse := range []func(context.Context, string) error{j.refuseMarkers, j.refuseInputs, j.refuseSubmoduleEdits, j.guardRegressionTest} {
		if err == nil {
			err = refuse(ctx, landing.Tree)
		}
	}
	if err != nil {
		return landing, err
	}
	var exact bool
	checks := j.beadChecks(submission)
	if landing.Results, landing.Tree, exact, err = j.verify(ctx, captured, checks); exact {
		landing.Commands = artifact.Hash(j.commands(), checks)
	}
	if red := landing.Results.Red(); err == nil && len(red) > 0 {
		err = fault.New(codeRed, "The checks stayed red: %s.", red.Names()).WithDetail(describe(red))
	}
	return landing, err
}

// spareAttempt keeps an attempt from being burnt on a check that is red on the base too. The submission waits for the
// user's choice.
func (j *Job) spareAttempt(ctx context.Context, landing artifact.Landing, red error) (sendBack string, err error) {
	if short := j.askAboutBase(ctx, landing.Results); short != nil {
		return "", cmp.Or(j.saveState(func(s *ticket.StepState) { s.Spared = true }), short)
	}
	if !j.state().Spared {
		return "", red
	}
	// The user wants the base's failure mended, which earns the conversation its tries anew.
	mend, err := j.Prompts().render("mend_base", nil)
	failures, failed := j.Prompts().render(codeRed, fault.From(red))
	if sendBack, err = mend+"\n\n"+failures, cmp.Or(err, failed); err != nil {
		return "", err
	}
	return sendBack, j.saveState(func(s *ticket.StepState) {
		s.SentBack = 0
		s.SendBack(sendBack)
	})
}

func (j *Job) refuseEmpty(ctx context.Context, landing artifact.Landing) error {
	parent, err := j.Repo().TreeOf(ctx, landing.Parent)
	switch record := j.record(); {
	case err != nil || landing.Tree != parent || j.Task.Bead.Cause.Replays():
		return err
	case landing.NoChangeReason == "":
		return fault.New(codeEmpty, "The agent said that it was done, but changed no file.")
	case landing.Parent == record.BaseCommit() && record.Planned() == 1 && len(record.Added) == 0:
		return fault.New(codeNoChange, "The agent found nothing to change.").WithDetail(landing.NoChangeReason).
			WithRemedy("It says: “%s” Cancel the ticket if you agree, or retry with a note.", ticket.Shorten(landing.NoChangeReason, 300))
	}
	return nil
}

// refusals are the faults that go back to the agent, each through the prompt of its own name.
var refusals = []string{codeRed, codeEmpty, codeUnproven, codeTampered, codeConflict, codeInputDelivered, codeSetup, codeSubmodule}

// sendBack turns a refused result into the conversation's next prompt, while it has tries left.
func (j *Job) sendBack(refusal error) (string, error) {
	cause := fault.From(refusal)
	if cause == nil || !slices.Contains(refusals, cause.Code) || j.state().SentBack >= mostSendBacks {
		return "", refusal
	}
	prompt, err := j.Prompts().render(cause.Code, cause)
	if err != nil {
		return "", err
	}
	return prompt, j.saveState(func(s *ticket.StepState) { s.SendBack(prompt) })
}
