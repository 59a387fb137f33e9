package step

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

const codeConflict = "conflict"

// landEdits lands files that the user or the git hooks edited. The whole-ticket test checks them.
func (j *Job) landEdits(ctx context.Context) (Outcome, error) {
	head := j.record().Head()
	if err := j.open(ctx, head); err != nil {
		return Outcome{}, err
	}
	tree, err := j.Files(ctx)
	if err != nil {
		return Outcome{}, err
	}
	return j.land(ctx, artifact.Landing{Submission: artifact.Submission{Summary: j.Task.Bead.Title + "."}, Parent: head, Tree: tree})
}

// land puts a bead on the ticket's branch, after those that have landed while it was built. One bead lands at a time.
func (j *Job) land(ctx context.Context, landing artifact.Landing) (Outcome, error) {
	if err := j.hold(ctx, "landing "+j.Ticket.Tag); err != nil {
		return Outcome{}, err
	}
	own, err := j.commitBead(ctx, landing)
	if landing.Commit = own; err == nil && j.record().Head() != landing.Parent {
		landing, err = j.catchUp(ctx, landing)
	}
	if err == nil && landing.Commit != landing.Parent {
		// The private ref keeps the beads' commits reachable after the squash.
		err = j.Repo().SetRef(ctx, j.Refs()+"/beads/"+landing.Commit, landing.Commit)
	}
	if err == nil {
		err = j.Worktree().Advance(ctx, own)
	}
	if err == nil && j.Desk != ticket.OwnDesk {
		err = j.atDesk(ticket.OwnDesk).moveTo(ctx, landing.Commit)
	}
	if _, conflict := err.(*cutShort); err != nil && !conflict { //nolint:errorlint // It is never wrapped.
		_ = j.saveState(func(s *ticket.StepState) {
			s.CommitNotes = append(s.CommitNotes, ticket.Note{Text: err.Error(), At: time.Now()})
		})
	}
	landing.Order = j.Ticket.Summary.BeadsDone + 1
	return Outcome{Document: landing, Apply: func(r flow.Record) error {
		r.Desk(j.Desk).At = own
		return nil
	}}, err
}

// commitBead commits a landing's tree on its parent. A bead that changed nothing makes no commit.
func (j *Job) commitBead(ctx context.Context, landing artifact.Landing) (string, error) {
	if tree, err := j.Repo().TreeOf(ctx, landing.Parent); err != nil || tree == landing.Tree {
		return landing.Parent, err
	}
	bead := j.Task.Bead
	message := fmt.Sprintf("%s bead %d: %s\n\n%s", j.Ticket.Key, bead.ID, ticket.Shorten(bead.Title, 60), ticket.Lines(landing.Summary))
	parents := []string{landing.Parent}
	if bead.Cause == ticket.BaseUpdate {
		parents = append(parents, j.state().Onto)
	}
	return j.Repo().Commit(ctx, git.NewCommit{Tree: landing.Tree, Parents: parents, Message: message})
}

// catchUp merges a bead with the branch as it is now. A conflict goes back to the bead's agent, at no attempt's cost.
func (j *Job) catchUp(ctx context.Context, landing artifact.Landing) (_ artifact.Landing, err error) {
	head := j.record().Head()
	tree, conflicts, err := j.Repo().MergeTree(ctx, head, landing.Commit)
	if err != nil {
		return landing, err
	}
	if len(conflicts) > 0 {
		// The desk's own edits are in the commit, so staging it first makes the move clean.
		if err = j.Worktree().Advance(ctx, landing.Commit); err == nil {
			err = j.layConflict(ctx, tree, head, conflicts)
		}
		if err != nil {
			return landing, err
		}
		return landing, &cutShort{Outcome{Note: fmt.Sprintf("Bead %d conflicts with another in %s.", j.Task.Bead.ID, ticket.Count(len(conflicts), "file"))}}
	}
	// The checks ran on the bead alone, so the whole-ticket test must not take their word for this tree.
	landing.Parent, landing.Tree, landing.Commands = head, tree, ""
	landing.Commit, err = j.commitBead(ctx, landing)
	return landing, err
}

func (j *Job) layConflict(ctx context.Context, tree, head string, conflicts []string) error {
	followUp, err := j.Prompts().render(codeConflict, fault.New(codeConflict, "Other work has landed since you began, and has been merged into your files.").WithDetail(lines(conflicts)))
	if err == nil {
		// First, so that no crash can have the old result land the markers.
		err = j.saveState(func(s *ticket.StepState) { s.Conflicts, s.Submitted, s.Spared = conflicts, nil, false })
	}
	if err == nil {
		err = j.lay(ctx, tree, head, "Before resolving a conflict")
	}
	if err != nil {
		return err
	}
	return j.saveState(func(s *ticket.StepState) {
		s.Berth, s.FollowUp, s.SentBack = &ticket.Berth{Desk: j.Desk, Base: head}, followUp, 0
	})
}

// refuseMarkers refuses a tree in which a conflict is still marked.
func (j *Job) refuseMarkers(ctx context.Context, tree string) error {
	marker := regexp.MustCompile(`(?m)^(<{7}|>{7}) [0-9a-f]{40}`)
	for _, file := range j.state().Conflicts {
		if text, _ := j.Repo().ReadFile(ctx, tree, file); marker.Match(text) { // Deleting the file resolves it too.
			return fault.New(codeConflict, "A conflict is still marked.").WithDetail(file)
		}
	}
	return nil
}
