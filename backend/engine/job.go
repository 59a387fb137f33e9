package engine

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// job is one live attempt at a step. It is the step's line to the engine.
type job struct {
	engine  *Engine
	key     string
	task    flow.Task
	started time.Time
	cancel  context.CancelCauseFunc
	done    chan struct{}

	// The engine's lock guards the rest.
	superseded bool
	// starved says that it has met a full disk, and unsaved is the usage that could not be counted then.
	starved bool
	unsaved ticket.Usage
	// steered says that a message waits for its agent, and concluded that the agent will have no further turn.
	steered, concluded bool
	grace              *time.Timer
	// deadline is set while its agent runs.
	deadline func() time.Time
	// decision is set while its agent waits for the user to allow a tool call.
	decision chan bool
	place    step.Place
	run      *ticket.Run
	log      *runlog.Writer
	step     *step.Job
}

func (e *Engine) launch(key string, task flow.Task, grace time.Duration) {
	ctx, cancel := context.WithCancelCause(context.Background())
	j := &job{engine: e, key: key, task: task, started: time.Now(), cancel: cancel, done: make(chan struct{})}
	e.jobs[key], e.ran[key] = append(e.jobs[key], j), true
	if task.Straggler {
		j.hurry(task.Usual, grace)
	}
	var app []*job
	if flow.UsesFiles(task.Step) {
		app = e.endApp(key)
	}
	go func() {
		defer close(j.done)
		defer cancel(nil)
		await(app)
		if j.finish(j.perform(ctx)); j.step != nil {
			j.step.Release()
		}
	}()
}

// perform turns a panic into one ticket's failure.
func (j *job) perform(ctx context.Context) (outcome step.Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome = step.Outcome{Stop: ticket.Failure(bug(cause)), Failed: true}
		}
	}()
	e := j.engine
	record, project, err := j.Fresh()
	j.place = step.Place{Data: e.Data, Ticket: record.Ticket, Project: project}
	if err != nil {
		return step.Outcome{Stop: ticket.Failure(err), Failed: true}
	}
	j.step = &step.Job{Place: j.place, Artifacts: record.Artifacts, Task: j.task, Runner: e.Runner, Engine: j, Board: e.Store}
	return e.Perform(ctx, j.step)
}

func bug(cause any) error {
	return fault.New(fault.Internal, "Ropewalk hit a bug: %v.", cause).WithDetail(string(debug.Stack()))
}

// supersede ends jobs and makes the engine drop whatever they still report. It needs the lock.
func supersede(jobs []*job) {
	for _, j := range jobs {
		j.superseded = true
		j.cancel(nil)
	}
}

// await returns when the jobs' processes are gone. It must not hold the lock.
func await(jobs []*job) {
	for _, j := range jobs {
		<-j.done
	}
}

func (j *job) finish(outcome step.Outcome) {
	e := j.engine
	j.closeLog(outcome)
	e.mu.Lock()
	defer e.mu.Unlock()
	outcome = j.trusted(outcome)
	if e.jobs[j.key] = slices.DeleteFunc(slices.Clone(e.jobs[j.key]), func(other *job) bool { return other == j }); len(e.jobs[j.key]) == 0 {
		delete(e.jobs, j.key)
	}
	if j.grace != nil {
		j.grace.Stop()
	}
	err := j.commit(outcome)
	if err != nil && j.requireRoom() == nil {
		// An outcome that cannot be saved, such as an artifact past its limit, becomes the ticket's failure.
		err = j.commit(step.Outcome{Stop: ticket.Failure(err), Failed: true})
	}
	// A report that straggles in now could be taken for the next attempt's.
	if j.superseded = true; err != nil {
		e.troubled(err)
		e.keepAwake()
		return
	}
	e.dispatch()
	e.Feed.add(item{})
}

func (j *job) closeLog(outcome step.Outcome) {
	if j.log != nil {
		if outcome.Stop != nil && outcome.Stop.Error != nil && !j.wasSuperseded() {
			j.log.Add(runlog.Entry{Kind: runlog.Error, Text: outcome.Stop.Error.Error()})
		}
		if err := j.log.Close(); err != nil {
			slog.Warn("a log is incomplete", "ticket", j.key, "cause", err)
		}
	}
}

func (j *job) wasSuperseded() bool {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	return j.superseded
}

func (j *job) commit(outcome step.Outcome) error {
	return j.engine.transact(func(tx *transaction) error {
		if err := j.endRun(tx, outcome); err != nil || j.superseded {
			return err
		}
		return tx.change(j.key, func(c *change) error { return j.apply(c, outcome) })
	})
}

func (j *job) apply(c *change, outcome step.Outcome) error {
	c.Running = slices.DeleteFunc(c.Running, func(name string) bool { return name == j.task.Name })
	c.Busy += time.Since(j.started)
	if c.Stop != nil && c.Stop.Reason == ticket.ForTool && c.Stop.Step == j.task.Name {
		c.Stop = nil
	}
	if state := c.Steps[j.task.Name]; state != nil && !state.Spared && !j.starved {
		state.Submitted = nil
	}
	if outcome.Note != "" {
		c.event(ticket.Noted, ticket.App, "%s", outcome.Note)
	}
	if stop := outcome.Stop; stop != nil {
		stop.Step, stop.Since = j.task.Name, c.tx.now
		if c.stop(stop); stop.Reason == ticket.ForQuestion {
			c.SteersAnswered(j.task.Name)
		}
	}
	if outcome.Plan != nil {
		if err := c.tx.addPlan(c.ProjectID, *outcome.Plan); err != nil {
			return err
		}
	}
	if err := c.stamp(outcome.Stamps); err != nil {
		return err
	}
	if outcome.Founds {
		if waits, err := c.found(); waits || err != nil {
			return err
		}
	}
	if outcome.Apply != nil {
		if err := outcome.Apply(c.Record); err != nil {
			return err
		}
	}
	for _, draft := range outcome.Drafts {
		draft.Lane = ticket.Manual
		key, err := c.tx.file(c.ProjectID, draft, ticket.Agent, func(*change) error { return nil })
		if err != nil {
			return err
		}
		c.event(ticket.Noted, ticket.Agent, "Proposed %s: %s", key, draft.Title)
		if report, lists := outcome.Document.(artifact.Operation); lists {
			report.Tickets = append(report.Tickets, artifact.Named{Key: key, Title: draft.Title})
			outcome.Document = report
		}
	}
	if err := c.offerLesson(j.task.Name, outcome); err != nil {
		return err
	}
	return j.keep(c, outcome)
}

// keep saves what the step made, and ends its conversation.
func (j *job) keep(c *change, outcome step.Outcome) (err error) {
	if state := c.Steps[j.task.Name]; state != nil && (outcome.Document != nil || outcome.Revision != nil) {
		state.Finish()
	}
	by, earlier := ticket.App, len(c.events)
	if j.task.Agent && !outcome.Failed {
		by, c.Answered = ticket.Agent, true
	}
	// The user may have edited the interview while it was being adapted, and their version stands.
	if topic := string(j.task.Topic); outcome.Revision != nil && j.step.Artifacts[topic].Number == c.Artifacts[topic].Number {
		err = c.revise(j.task.Topic, *outcome.Revision, by)
	}
	if outcome.Unfinished != nil && err == nil {
		// No inputs hash to nothing, so the step stays to be done.
		err = c.add(j.task.Name, "", outcome.Unfinished, by)
	}
	if outcome.Document != nil && err == nil {
		err = c.add(j.task.Name, j.task.Inputs, outcome.Document, by)
	}
	// Steps overlap, so the ticket may be in an earlier phase than the one that hands off.
	for i := earlier; i < len(c.events); i++ {
		c.events[i].Phase = j.task.Phase
	}
	return err
}

func (j *job) endRun(tx *transaction, outcome step.Outcome) error {
	if j.run == nil {
		return nil
	}
	j.run.EndedAt = tx.now
	switch {
	case j.superseded || j.starved && outcome.Document == nil:
		j.run.Status = ticket.RunStopped
	case outcome.Expired:
		j.run.Status = ticket.RunExpired
	case outcome.Failed:
		j.run.Status = ticket.RunFailed
	case outcome.Document == nil && outcome.Revision == nil && j.run.Seat != "":
		j.run.Status = ticket.RunWaiting
	default:
		j.run.Status = ticket.RunDone
	}
	tx.news = append(tx.news, item{ticket: j.key})
	return tx.SaveRun(j.run)
}
