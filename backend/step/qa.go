package step

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// prepareQA writes the checklist while the review runs.
func (j *Job) prepareQA(ctx context.Context) (Outcome, error) {
	record := j.record()
	b := brief{Comment: j.commands().Dev}
	for _, bead := range record.Beads() {
		if !bead.Superseded() {
			b.Landed = append(b.Landed, ticket.Shorten(record.Landing(bead.ID).Summary, 600))
		}
	}
	if last := artifact.Get[artifact.QARound](j.Artifacts, flow.QARound); last != nil {
		for _, index := range last.Having(artifact.QAFail) {
			b.Remarks = append(b.Remarks, last.Report(index))
		}
	}
	checklist, err := converse(ctx, j, talk[artifact.Checklist]{
		title: "Prepare Manual QA", seat: j.Ticket.Settings.Implementer, prompt: "manual_qa", brief: b,
		check: func(checklist artifact.Checklist) artifact.Problems { return checklist.Check(record.Criteria()) },
	})
	return Outcome{Document: checklist}, err
}

// endedRound leaves no handoff, since the round itself has said whether it passed or was skipped.
type endedRound struct{ artifact.Approval }

func (endedRound) Handoff() string { return "" }

// manualQA waits, in every lane, until the user has ended the round without a failure.
func (j *Job) manualQA(context.Context) (Outcome, error) {
	round := j.record().Round()
	subject := fmt.Sprint("qa-", round.Number)
	if round.Ended {
		return made(endedRound{artifact.Approval{Subject: subject, By: ticket.User}})
	}
	return gate(ticket.GateManualQA, subject, "Manual QA: "+ticket.Count(len(round.Items), "item"),
		"Try each item. A failure goes back as a fix bead, and an improvement becomes a draft.")
}

// Evidence is the folder of the files that the user attached in Manual QA.
func (p Place) Evidence() string { return filepath.Join(p.Logs(), "evidence") }

// shareEvidence copies a bead's evidence to where its agent can read it.
func (j *Job) shareEvidence() error {
	if len(j.Task.Bead.Evidence) == 0 {
		return nil
	}
	from, err := os.OpenRoot(j.Logs())
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := j.openTemp()
	if err != nil {
		return err
	}
	defer to.Close()
	for _, name := range j.Task.Bead.Evidence {
		if err := copyFile(from, to, "evidence/"+name, new(int64(largestInputs))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// longestTry ends an app that the user has forgotten.
const longestTry = 12 * time.Hour

// runApp runs the project's dev command until it ends, or the engine ends it. The files that it adds are not delivered.
func (j *Job) runApp(ctx context.Context) (Outcome, error) {
	var result artifact.CommandResult
	_, err := j.Engine.OpenRun(ticket.Run{Title: "Run app", Attempt: 1})
	if err == nil {
		err = j.ready(ctx, j.desk().At)
	}
	if err == nil {
		_, err = j.watchFiles(ctx, "", true, func(log *runlog.Writer) (err error) {
			result, err = j.command(ctx, log, named(j.DevCommand(j.Artifacts)), longestTry)
			return err
		})
	}
	return Outcome{Document: artifact.Receipt{}, Failed: !result.Passed}, err
}

// DevCommand is the approved command that runs the app: as the project names it now, or else as the ticket began with.
func (p Place) DevCommand(set artifact.Set) string {
	if resolved, err := p.Resolve(); err == nil && len(ProjectGates(p.Project, resolved)) == 0 {
		return PlanFor(p.Project, resolved).Dev
	}
	return SetupPlanOf(set).Dev
}
