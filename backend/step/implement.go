package step

import (
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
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
	record := j.record()
	b := brief{Checks: listChecks(j.beadChecks())}
	for _, bead := range record.Beads() {
		if landing := record.Landing(bead.ID); landing != nil {
			b.Landed = append(b.Landed, ticket.Shorten(landing.Summary, 600))
		}
	}
	var err error
	if b.Subjects, err = j.Repo().Subjects(ctx, record.BaseCommit(), 5); err != nil {
		return Outcome{}, err
	}
	var landing artifact.Landing
	submission, err := converse(ctx, j, talk[artifact.Submission]{
		title: j.Task.Bead.Title, seat: j.Ticket.Settings.Implementer, prompt: "bead", brief: b, writes: true,
		review: func(ctx context.Context, log *runlog.Writer, submission artifact.Submission) (_ string, err error) {
			if submission.Requalify == "" {
				landing, err = j.judge(ctx, log, submission)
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

// startClean readies the worktree for an agent that writes. A failed attempt's files go into a snapshot.
func (j *Job) startClean(ctx context.Context) error {
	err := j.reopen(ctx, j.openLog)
	if err == nil && j.state().Spoiled {
		if err = j.reset(ctx, j.attemptName(max(1, j.state().Attempt()-1)), j.openLog); err == nil {
			err = j.saveState(func(s *ticket.StepState) { s.Spoiled = false })
		}
	}
	if err != nil {
		return err
	}
	return j.layRegressionTest(ctx)
}

// beadChecks are the bead's own. One that has none, or that mends the whole ticket, must pass all that there are.
func (j *Job) beadChecks() []ticket.Check {
	bead := j.Task.Bead
	if bead.Cause != ticket.Planned || len(j.record().Beads()) == 1 {
		return j.ticketChecks()
	}
	checks := j.ownChecks(bead)
	if len(bead.Checks) == 0 {
		checks = append(checks, j.commands().Checks...)
	}
	return checks
}

func (j *Job) ownChecks(bead ticket.Bead) (checks []ticket.Check) {
	if test := j.record().Regression(); test != nil && bead.Fixes {
		checks = append(checks, regressionCheck(*test))
	}
	for _, command := range bead.Checks {
		checks = append(checks, named(command))
	}
	return checks
}

// ticketChecks are the project's checks and those of every bead, each command once.
func (j *Job) ticketChecks() []ticket.Check {
	checks := slices.Clone(j.commands().Checks)
	for _, bead := range j.record().Beads() {
		for _, check := range j.ownChecks(bead) {
			if !slices.ContainsFunc(checks, func(known ticket.Check) bool { return known.Command == check.Command }) {
				checks = append(checks, check)
			}
		}
	}
	return checks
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
	if err == nil {
		err = j.guardRegressionTest(ctx, landing.Tree)
	}
	if err != nil {
		return landing, err
	}
	var exact bool
	if landing.Checks, landing.Tree, exact, err = j.verify(ctx, log, captured, j.beadChecks()); exact {
		landing.Commands = artifact.Hash(j.commands(), j.beadChecks())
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
	cause := fault.From(refusal)
	if cause == nil || !slices.Contains([]string{codeRed, codeEmpty, codeUnproven, codeTampered}, cause.Code) || j.state().SentBack >= mostSendBacks {
		return "", refusal
	}
	prompt, err := j.Prompts().render(cause.Code, cause)
	if err != nil {
		return "", err
	}
	return prompt, j.saveState(func(s *ticket.StepState) { s.SentBack, s.FollowUp, s.Waits = s.SentBack+1, "", 0 })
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
