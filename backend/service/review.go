package service

import (
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// Proof implements api.Service.
func (s *Service) Proof(ctx context.Context, request api.TicketRef) (view api.Proof, err error) {
	record, place, err := s.recordAndPlace(request.Key)
	if err != nil {
		return view, err
	}
	if view.Proof = record.Proof(); view.Proof == nil {
		return view, nil
	}
	if tested := artifact.Get[artifact.TestReport](record.Artifacts, flow.Test); tested.Tree == view.Proof.Tree {
		view.Checks, view.Unverified = tested.Checks, tested.Passed() == 0
	}
	if last := record.LastLanding(); last != nil && last.Tree == view.Proof.Tree {
		view.Commit = last.Commit
	}
	if final := artifact.Get[artifact.FinalCommit](record.Artifacts, flow.FinalCommit); final != nil && final.Tree == view.Proof.Tree {
		view.Commit = final.Commit
	}
	view.Summary, view.Stale = view.Proof.Handoff(), staleness(ctx, record, place, view.Proof.Tree)
	return view, nil
}

// staleness compares trees, so that squashing and rewording leave a proof as it is.
func staleness(ctx context.Context, record flow.Record, place step.Place, tree string) string {
	if last := record.LastLanding(); last == nil || last.Tree != tree {
		return "Another bead has landed since."
	}
	if record.HeadMoved() {
		return "Someone else has pushed to the pull request."
	}
	if record.IsFinal() {
		return ""
	}
	if tip, err := place.Repo().TreeOf(ctx, "refs/heads/"+record.Branch); err == nil && tip != tree {
		return "The branch has a later commit."
	}
	if record.Hold == ticket.TakenOver || record.Phase == ticket.PhaseImplement {
		if files, err := place.Files(ctx); err == nil && files != tree {
			return "The worktree has been edited since."
		}
	}
	return ""
}

// SetComment implements api.Service.
func (s *Service) SetComment(_ context.Context, request api.CommentRequest) (api.Ticket, error) {
	comment := request.Comment
	comment.Text, comment.Excerpt = ticket.Lines(comment.Text), ticket.Shorten(comment.Excerpt, 300)
	return s.ticket(request.Key, s.engine.SetComments(request.Key, func(comments []artifact.Comment) ([]artifact.Comment, error) {
		if comment.Path == "" || comment.Line < 1 {
			return nil, fault.New(fault.Invalid, "A comment needs a file and a line, from 1.")
		}
		comments = slices.DeleteFunc(comments, func(other artifact.Comment) bool {
			return other.Path == comment.Path && other.Line == comment.Line && other.Old == comment.Old
		})
		if comment.Text != "" {
			comments = append(comments, comment)
		}
		return comments, ticket.CheckLength("list of comments", fmt.Sprint(comments), ticket.MaxText)
	}))
}

// SendComments implements api.Service.
func (s *Service) SendComments(_ context.Context, request api.SendCommentsRequest) (api.Ticket, error) {
	if err := s.open(request.Key); err != nil {
		return api.Ticket{}, err
	}
	return s.ticket(request.Key, s.engine.SendComments(request.Key, request.Combined))
}

// App implements api.Service.
func (s *Service) App(_ context.Context, request api.TicketRef) (app api.App, err error) {
	record, place, err := s.recordAndPlace(request.Key)
	if err != nil {
		return app, err
	}
	app = api.App{Running: s.engine.AppRuns(record.Key), URL: fmt.Sprint("http://localhost:", place.Port()), Locked: engine.AppLock(record.Ticket)}
	if app.Locked == "" && place.DevCommand(record.Artifacts) == "" {
		app.Locked = "This project names no approved command that runs its app. Add one to its setup plan, or as the dev setting."
	}
	runs, err := s.store.Runs(record.ID)
	for _, run := range runs {
		if run.Step == flow.App {
			app.Run = run.ID
		}
	}
	return app, err
}

// SetApp implements api.Service.
func (s *Service) SetApp(ctx context.Context, request api.AppRequest) (api.App, error) {
	ref := api.TicketRef{Key: ticket.CleanKey(request.Key)}
	app, err := s.App(ctx, ref)
	switch {
	case err != nil:
	case !request.Running:
		s.engine.StopApp(ref.Key)
	case app.Locked != "":
		err = fault.New(fault.Refused, "%s", app.Locked)
	default:
		err = s.engine.StartApp(ref.Key)
	}
	if err != nil {
		return api.App{}, err
	}
	return s.App(ctx, ref)
}
