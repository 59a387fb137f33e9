package step

import (
	"cmp"
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// test runs every check on the whole ticket, unless the app has just run the same on this very tree.
func (j *Job) test(ctx context.Context) (Outcome, error) {
	record := j.record()
	last := record.LastLanding()
	if base, err := j.Repo().TreeOf(ctx, record.BaseCommit()); err != nil {
		return Outcome{}, err
	} else if last.Tree == base {
		return Outcome{}, fault.New(codeNoChange, "This ticket changes nothing.").WithRemedy("Request changes, or cancel it.")
	}
	drafted := j.draftedClaims(ctx, last.Tree)
	checks := without(withClaims(j.ticketChecks(), drafted), j.retired())
	report := artifact.TestReport{Tree: last.Tree, Checks: last.Results, Claims: append(record.Claims(), drafted...)}
	if last.Commands != artifact.Hash(j.commands(), checks) {
		if outcome, err := j.runTest(ctx, &report, checks); err != nil || outcome != nil {
			return *cmp.Or(outcome, &Outcome{}), err
		}
	}
	return Outcome{Document: &report}, j.auditEffects(ctx, &report)
}

// runTest returns an outcome if the ticket needs another bead.
func (j *Job) runTest(ctx context.Context, report *artifact.TestReport, checks []ticket.Check) (_ *Outcome, err error) {
	var captured, tree string
	if err = j.ready(ctx, j.record().Head()); err == nil {
		captured, err = j.Worktree().Capture(ctx)
	}
	if err == nil {
		report.Checks, tree, _, err = j.verify(ctx, captured, checks)
	}
	if err == nil {
		j.dropUnrunnable(report)
		err = j.askAboutBase(ctx, report.Checks)
	}
	var outcome Outcome
	switch red := report.Checks.Red(); {
	case err != nil:
	case len(red) > 0:
		outcome, err = j.anotherRound(ticket.TestFix, "Mend the failing checks", fault.New(codeRed, "The checks are red: %s.", red.Names()).WithDetail(describe(red)))
		outcome.Unfinished = report
	case tree != report.Tree:
		outcome, err = j.anotherRound(ticket.ToolEdits, "Edits made while the checks ran", fault.New("files_keep_changing", "The checks change tracked files each time that they run."))
	default:
		return nil, nil
	}
	return &outcome, err
}

// dropUnrunnable forgives a drafted check whose program does not exist: it was a guess, made before the code.
func (j *Job) dropUnrunnable(report *artifact.TestReport) {
	required := j.asPlanned(j.ticketChecks())
	report.Checks = slices.DeleteFunc(report.Checks, func(result artifact.CommandResult) bool {
		guessed := (result.ExitCode == 126 || result.ExitCode == 127) && !slices.Contains(required, result.Check)
		if guessed {
			report.Dropped = append(report.Dropped, result.Command)
			report.Claims = slices.DeleteFunc(report.Claims, func(claim artifact.Claim) bool { return claim.Command == result.Command })
		}
		return guessed
	})
}

// auditEffects sorts the changed files into those that are delivered, and those that setup and checks left behind.
func (j *Job) auditEffects(ctx context.Context, report *artifact.TestReport) error {
	delivered, err := j.Repo().Changes(ctx, j.record().BaseCommit(), report.Tree)
	if report.Delivered = firstOf(paths(delivered)); err != nil || len(j.desk().Droppings) == 0 || !j.Worktree().Exists() {
		return err
	}
	present, err := j.Worktree().Capture(ctx)
	if err != nil {
		return err
	}
	left, err := j.Repo().Changes(ctx, report.Tree, present)
	report.LocalOnly = firstOf(paths(left))
	return err
}

// anotherRound appends a bead that answers a fault, or stops at the cap. Each Retry allows one more round.
func (j *Job) anotherRound(cause ticket.Cause, title string, why *fault.Error) (Outcome, error) {
	if rounds := j.record().Rounds(cause); rounds >= j.Ticket.Settings.TestFixRounds+j.state().Extra {
		stop := ticket.Failure(why.WithRemedy("%s did not mend that. Retry for one more, request changes, or take over.", ticket.Count(rounds, "round")))
		return Outcome{Stop: stop, Failed: true}, nil
	}
	return Outcome{Failed: cause.NeedsAgent(), Note: why.Message, Apply: func(r flow.Record) error { return r.Append(cause, title, why.Detail) }}, nil
}

func (j *Job) tested() artifact.TestReport {
	return *artifact.Get[artifact.TestReport](j.Artifacts, flow.Test)
}

func (j *Job) result(context.Context) (Outcome, error) {
	tested, tree := j.tested(), j.record().Judged()
	switch {
	case j.Ticket.Grants.Has(ticket.GateResult, tree):
		return made(artifact.Approval{Subject: tree, By: ticket.User})
	case j.Ticket.StopsAt(ticket.GateResult):
		return gate(ticket.GateResult, tree, "Result: "+tested.Handoff(), "Look over the change and its checks. Approving carries on to its delivery.")
	}
	return made(artifact.Approval{Subject: tree, By: ticket.App})
}
