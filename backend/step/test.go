package step

import (
	"context"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// test runs the project's checks on the whole ticket, unless the app has just run them on this very tree.
func (j *Job) test(ctx context.Context) (Outcome, error) {
	record := j.record()
	beads := record.Beads()
	last := record.Landing(beads[len(beads)-1].ID)
	base, err := j.Repo().TreeOf(ctx, record.BaseCommit())
	switch {
	case err != nil:
		return Outcome{}, err
	case last.Tree == base:
		return Outcome{}, fault.New(codeNoChange, "This ticket changes nothing.").WithRemedy("Request changes, or cancel it.")
	case last.Commands == artifact.Hash(j.commands(), j.ticketChecks()):
		return made(artifact.TestReport{Tree: last.Tree, Checks: last.Checks})
	}
	log, err := j.openLog()
	if err == nil {
		err = j.reopen(ctx, j.openLog)
	}
	if err != nil {
		return Outcome{}, err
	}
	captured, err := j.Worktree().Capture(ctx)
	if err != nil {
		return Outcome{}, err
	}
	results, tree, _, err := j.verify(ctx, log, captured, j.ticketChecks())
	if red := results.Red(); err == nil && len(red) > 0 {
		return j.anotherRound(ticket.TestFix, "Mend the failing checks", fault.New(codeRed, "The checks are red: %s.", red.Names()).WithDetail(describe(red)))
	}
	if err == nil && tree != last.Tree {
		return j.anotherRound(ticket.ToolEdits, "Edits made while the checks ran", fault.New("files_keep_changing", "The checks change tracked files each time that they run."))
	}
	return Outcome{Document: artifact.TestReport{Tree: tree, Checks: results}}, err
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
	tested := j.tested()
	switch {
	case j.Ticket.Grants.Has(ticket.GateResult, tested.Tree):
		return made(artifact.Approval{Subject: tested.Tree, By: ticket.User})
	case j.Ticket.StopsAt(ticket.GateResult):
		return gate(ticket.GateResult, tested.Tree, "Result: "+tested.Handoff(), "Look over the change and its checks. Approving carries on to its delivery.")
	}
	return made(artifact.Approval{Subject: tested.Tree, By: ticket.App})
}
