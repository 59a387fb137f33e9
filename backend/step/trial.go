package step

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/disk"
	"ropewalk/backend/flow"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// Trial is work for the project itself, on one commit, in a worktree that is gone afterwards.
type Trial struct {
	Place
	Resolved config.Resolved
	Commit   string
	Runner   *run.Runner
	OnUsage  func(ticket.Usage)
	// OnLog says that the log has grown.
	OnLog func()

	job *Job
	log *runlog.Writer
}

func (t *Trial) do(ctx context.Context, plan artifact.SetupPlan, log func() string, work func(*Job) error) (err error) {
	t.Ticket = &ticket.Ticket{Key: t.Project.Key, Tag: t.Project.Key + "-trial-" + strings.ToLower(rand.Text()[:6]), Settings: t.Resolved.Settings}
	t.job = &Job{Place: t.Place, Artifacts: artifact.Set{}, Task: flow.Task{Name: "trial"}, Runner: t.Runner, Engine: t, config: t.Resolved}
	t.job.Hidden, t.job.Granted = t.job.catalog().CredentialPaths(), plan.Commands
	for name, document := range map[string]artifact.Document{flow.Readiness: artifact.Readiness{BaseCommit: t.Commit}, flow.SetupPlan: plan} {
		if t.job.Artifacts[name], err = t.job.Artifacts.Next(name, "", document, time.Now()); err != nil {
			return err
		}
	}
	if t.log, err = runlog.Create(log(), t.OnLog); err != nil {
		return err
	}
	defer func() {
		ctx := context.WithoutCancel(ctx)
		if t.Runner != nil {
			t.Runner.Release(t.Ticket.Worktree)
		}
		err = cmp.Or(err, errors.Join(t.log.Close(), t.job.RemoveFiles(ctx, plan, "Trial"), t.Repo().DeleteRefs(ctx, t.Refs()), disk.RemoveAll(t.Logs())))
	}()
	return work(t.job)
}

// Checks runs the project's setup and checks, and returns the checks that fail. The caller has made sure that the
// commands are approved.
func (t *Trial) Checks(ctx context.Context) (red artifact.Results, err error) {
	plan := PlanFor(t.Project, t.Resolved)
	err = t.do(ctx, plan, func() string { return t.Log(0) }, func(j *Job) (err error) {
		if err = j.ready(ctx, t.Commit); err == nil {
			red, err = j.checks(ctx, t.log, plan.Checks)
		}
		return err
	})
	return red.Red(), err
}

// DraftPlan drafts the project's setup plan. Nobody can answer a question here, so one counts as a failure.
func (t *Trial) DraftPlan(ctx context.Context, comment string) (version *ticket.PlanVersion, err error) {
	if err := os.RemoveAll(t.SetupLog()); err != nil {
		return nil, err
	}
	err = t.do(ctx, artifact.SetupPlan{}, t.SetupLog, func(j *Job) error {
		draft, err := j.writeSetup(ctx, comment)
		version = j.planVersion(draft, comment)
		if short, ok := errors.AsType[*cutShort](err); ok {
			return short.asFault()
		}
		return err
	})
	return version, err
}

// Save implements Engine. The job's own copy of the ticket is the only one.
func (*Trial) Save(func(*ticket.Ticket)) error { return nil }

// Started implements Engine.
func (*Trial) Started(func(*ticket.Ticket)) error { return nil }

// Keep implements Engine.
func (*Trial) Keep([]byte) error { return nil }

// OpenRun implements Engine.
func (t *Trial) OpenRun(ticket.Run) (*runlog.Writer, error) { return t.log, nil }

// Spend implements Engine.
func (t *Trial) Spend(usage ticket.Usage) { t.OnUsage(usage) }

// SetClock implements Engine.
func (*Trial) SetClock(func() time.Time) {}

// MayPrompt implements Engine.
func (*Trial) MayPrompt() bool { return true }

// Steered implements Engine.
func (*Trial) Steered(bool) bool { return false }

// Hear implements Engine.
func (*Trial) Hear() ([]ticket.Note, error) { return nil, nil }

// Approve implements Engine. There is no card to ask on.
func (*Trial) Approve(context.Context, ticket.ToolUse) bool { return false }

// Fresh implements Engine.
func (t *Trial) Fresh() (flow.Record, ticket.Project, error) { return t.job.record(), t.Project, nil }
