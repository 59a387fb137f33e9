package step

import (
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

func (j *Job) commands() ticket.Commands {
	return artifact.Get[artifact.SetupPlan](j.Artifacts, flow.SetupPlan).Commands
}

// openLog starts the run that holds the output of the app's own commands.
func (j *Job) openLog() (*runlog.Writer, error) {
	return j.Engine.OpenRun(ticket.Run{Title: j.Task.Phase.Title(), Attempt: 1})
}

func (j *Job) prepare(ctx context.Context) (Outcome, error) {
	err := j.ensureWorktree(ctx)
	if err == nil && j.Ticket.Watching != nil {
		_, err = j.endWatch(ctx)
	}
	if err != nil || len(j.commands().Setup) == 0 {
		return Outcome{Document: artifact.Preparation{Steps: artifact.Results{}}}, err
	}
	log, err := j.openLog()
	if err != nil {
		return Outcome{}, err
	}
	steps, err := j.setUp(ctx, log)
	return Outcome{Document: artifact.Preparation{Steps: steps}}, err
}

func (j *Job) setUp(ctx context.Context, log *runlog.Writer) (steps artifact.Results, err error) {
	_, err = j.watchFiles(ctx, "", false, func() (err error) {
		steps, err = j.inOrder(ctx, log, j.commands().Setup, j.Ticket.Settings.SetupTimeout)
		return err
	})
	if red := steps.Red(); err == nil && len(red) > 0 {
		err = fault.New("setup_failed", "The setup step `%s` failed.", red.Names()).WithDetail(describe(red)).
			WithRemedy("Mend the command in the project's settings or .ropewalk.yaml, then retry. It runs in the sandbox, without your credentials.")
	}
	return steps, err
}

// reopen makes sure of the worktree before a step uses it. One that has vanished is made and set up again.
func (j *Job) reopen(ctx context.Context, log func() (*runlog.Writer, error)) error {
	worktree := j.Worktree()
	if worktree.Exists() {
		if j.Ticket.Watching == nil {
			return nil
		}
		_, err := j.endWatch(ctx)
		return err
	}
	if err := worktree.Ensure(ctx, j.record().Head()); err != nil {
		return err
	}
	return j.setUpAgain(ctx, log)
}

func (j *Job) setUpAgain(ctx context.Context, open func() (*runlog.Writer, error)) error {
	if len(j.commands().Setup) == 0 {
		return nil
	}
	log, err := open()
	if err == nil {
		_, err = j.setUp(ctx, log)
	}
	return err
}

// reset puts the files into a snapshot, and the worktree back to the last bead.
func (j *Job) reset(ctx context.Context, reason string, log func() (*runlog.Writer, error)) error {
	if err := j.Worktree().Reset(ctx, j.record().Head(), reason); err != nil {
		return err
	}
	return j.restoreSetup(ctx, log)
}

// restoreSetup follows a reset, which keeps ignored files but takes away whatever else setup made.
func (j *Job) restoreSetup(ctx context.Context, log func() (*runlog.Writer, error)) error {
	if !slices.ContainsFunc(j.Ticket.Droppings, func(d ticket.Dropping) bool { return !d.AddedOnly }) {
		return nil
	}
	return j.setUpAgain(ctx, log)
}
