package step

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

const codeSetup = "setup_failed"

// openLog starts the run that holds the output of the app's own commands, unless the job has one.
func (j *Job) openLog() (*runlog.Writer, error) {
	return j.Engine.OpenRun(ticket.Run{Title: j.Task.Phase.Title(), Attempt: 1})
}

// prepare readies the ticket's own worktree. It calls an agent only if that fails.
func (j *Job) prepare(ctx context.Context) (Outcome, error) {
	// The plan may be another than the one that the other desks were set up by.
	err := j.save(func(t *ticket.Ticket) {
		for _, desk := range t.Desks {
			desk.SetUpAt = ""
		}
	})
	if err == nil {
		err = j.moveTo(ctx, j.record().Head())
	}
	if err == nil && j.state().Spoiled {
		err = j.undoRepair(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}
	preparation, err := j.setUp(ctx)
	// A worktree with a bead's unfinished work in it is not one for another agent to rummage in.
	if fault.Is(err, codeSetup) && !j.record().Building() {
		preparation, err = j.repair(ctx, fault.From(err))
	}
	if err == nil {
		err = j.tryHooks(ctx, &preparation)
	}
	return Outcome{Document: preparation}, err
}

// setUp copies the inputs into the desk, and runs the setup steps and the probes.
func (j *Job) setUp(ctx context.Context) (preparation artifact.Preparation, err error) {
	commands := j.commands()
	missing, err := j.copyInputs(ctx, commands.Inputs)
	if len(missing) > 0 {
		preparation.Add("Inputs", artifact.Warning, "Your checkout has no %s.", strings.Join(missing, ", "))
	} else if len(commands.Inputs) > 0 {
		preparation.Add("Inputs", artifact.Pass, "Copied: %s.", strings.Join(commands.Inputs, ", "))
	}
	var after string
	var patched []string
	if steps := slices.Concat(commands.Setup, commands.Probes); err == nil && len(steps) > 0 {
		after, err = j.watchFiles(ctx, "", false, func(log *runlog.Writer) (err error) {
			preparation.Steps, err = j.inOrder(ctx, log, steps, j.Ticket.Settings.SetupTimeout)
			return err
		})
		if err == nil {
			patched, err = j.Worktree().EditedSubmodules(ctx, after)
		}
	}
	if red := preparation.Steps.Red(); err == nil && len(red) > 0 {
		err = fault.New(codeSetup, "The setup step `%s` failed.", red.Names()).WithDetail(describe(red)).
			WithRemedy("Edit the setup plan, then retry. It runs in the sandbox, without your credentials.")
	}
	if err != nil {
		return preparation, err
	}
	return preparation, j.saveDesk(func(desk *ticket.Desk) { desk.SetUpAt, desk.Patched = desk.At, patched })
}

// tryHooks says early what the git hooks will and will not do. Neither keeps the worktree from being used.
func (j *Job) tryHooks(ctx context.Context, preparation *artifact.Preparation) error {
	plan := j.setupPlanned()
	if slices.Contains(plan.Hooks, "post-checkout") {
		preparation.Add("Git hooks", artifact.Warning, "The post-checkout hook is not run in worktrees. Add what it does to the setup steps, if they need it.")
	}
	if j.Ticket.Settings.GitHooks != ticket.HooksValidate || len(plan.HookChecks) == 0 || j.record().Building() {
		return nil
	}
	var results artifact.Results
	_, err := j.watchFiles(ctx, "", false, func(log *runlog.Writer) (err error) {
		results, err = j.inOrder(ctx, log, plan.HookChecks, j.Ticket.Settings.CheckTimeout)
		return err
	})
	if red := results.Red(); len(red) > 0 {
		preparation.Add("Hook checks", artifact.Warning, "`%s` fails before any change.", red.Names())
	} else {
		preparation.Add("Hook checks", artifact.Pass, "They pass before any change.")
	}
	return err
}

type repairReport struct {
	Summary string               `json:"summary" jsonschema:"What was wrong and what you did, or what only the owner can do."`
	Plan    *artifact.SetupDraft `json:"plan,omitempty" jsonschema:"Only if the setup plan itself is wrong: the whole corrected plan."`
}

// repair has an agent mend a failed setup: by installing a tool for this project alone, or by correcting its plan.
func (j *Job) repair(ctx context.Context, failure *fault.Error) (preparation artifact.Preparation, err error) {
	plan := j.setupPlanned()
	report, err := converse(ctx, j, talk[repairReport]{
		title: "Repair the setup", seat: j.Ticket.Settings.Implementer, prompt: "repair", installs: true,
		brief:  brief{Document: artifact.ToYAML(plan.SetupDraft), Comment: failure.Detail, Drafted: plan.Version > 0},
		writes: func(context.Context) error { return j.saveState(func(s *ticket.StepState) { s.Spoiled = true }) },
		check: func(report repairReport) artifact.Problems {
			if report.Plan == nil {
				return nil
			} else if plan.Version == 0 {
				return artifact.Problems{{Path: "plan", Message: "These commands come from the owner's settings, so say in the summary what should change."}}
			}
			return report.Plan.Check().Under("plan")
		},
		review: func(ctx context.Context, report repairReport) (_ string, err error) {
			if err = j.undoRepair(ctx); err != nil || report.Plan != nil {
				return "", err
			}
			if preparation, err = j.setUp(ctx); fault.Is(err, codeSetup) {
				failure = fault.From(err).WithRemedy("An agent could not repair it: “%s” Edit the setup plan, or retry with a note.", ticket.Shorten(report.Summary, 400))
				return j.sendBack(failure)
			}
			return "", err
		},
	})
	if gaveUp(err) && ctx.Err() == nil {
		stop := ticket.Failure(failure)
		stop.Steerable = true
		return preparation, &cutShort{Outcome{Stop: stop, Failed: true}}
	}
	if err == nil && report.Plan != nil {
		return preparation, j.adoptPlan(*report.Plan, "Setup failed. "+report.Summary)
	}
	preparation.Add("Repair", artifact.Warning, "%s", ticket.Shorten(report.Summary, 600))
	return preparation, err
}

// undoRepair takes the repairing agent's edits out of the worktree, since the checks must not pass on files that are
// not delivered.
func (j *Job) undoRepair(ctx context.Context) error {
	return j.reset(ctx, j.record().Head(), "After repairing the setup")
}

// adoptPlan makes a corrected plan the project's, and sends the ticket back to have what is new in it approved.
func (j *Job) adoptPlan(draft artifact.SetupDraft, why string) error {
	if j.Ticket.Redrafts >= 2+j.state().Extra {
		return fault.New(codeSetup, "The setup plan was corrected twice, and still fails.").WithDetail(why).WithRemedy("Edit the setup plan, then retry.")
	}
	return &cutShort{Outcome{
		Note: "The setup plan was drafted again. " + ticket.Shorten(why, 300), Plan: j.planVersion(draft, why),
		Apply: func(r flow.Record) error {
			r.Retries, r.Redrafts = r.Retries+1, r.Redrafts+1
			return nil
		},
	}}
}

// tearDown stops what setup started. A failure is no reason to keep a worktree.
func (p Place) tearDown(ctx context.Context, commands []string) {
	if p.Hidden == nil {
		// Deleting a ticket is no job. With a mistake in the user's settings, the known agents' folders are hidden all the same.
		user, _ := Place{Data: p.Data}.Resolve()
		p.Hidden = agent.Catalog{Custom: user.Agents, Data: p.Data}.CredentialPaths()
	}
	ctx, cancel := context.WithTimeout(ctx, min(p.Ticket.Settings.SetupTimeout, 2*time.Minute))
	defer cancel()
	for _, command := range commands {
		_ = sandbox.Run(ctx, p.shell(command, io.Discard))
	}
}
