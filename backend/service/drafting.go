package service

import (
	"context"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

const codeDraftCancelled = "draft_cancelled"

type setupDraft struct {
	since  time.Time
	cancel context.CancelCauseFunc
}

// DraftSetupPlan implements api.Service.
func (s *Service) DraftSetupPlan(ctx context.Context, request api.DraftSetupRequest) (_ api.SetupPlan, err error) {
	trial, err := s.trial(ctx, request.Project)
	if err == nil {
		err = refuseStandIn(trial)
	}
	if err == nil && !s.Host {
		err = fault.New(fault.Refused, "No engine is running, so no agent can start.").WithRemedy("Open the app, or start `rope run --paused`.")
	}
	if err == nil {
		err = ticket.CheckLength("commentary", request.Commentary, ticket.MaxText)
	}
	if err != nil {
		return api.SetupPlan{}, err
	}
	s.importEnvironment()
	ctx, done := s.outliving(ctx)
	defer done()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if _, taken := s.drafting.LoadOrStore(trial.Project.ID, setupDraft{time.Now(), cancel}); taken {
		return api.SetupPlan{}, fault.New(fault.Refused, "The setup plan of %s is being drafted already.", trial.Project.Name).
			WithRemedy("Wait for it, or end it with `rope setup cancel`.")
	}
	s.engine.Feed.ProjectChanged(trial.Project.Key)
	defer s.engine.Feed.ProjectChanged(trial.Project.Key)
	defer s.drafting.Delete(trial.Project.ID)
	defer func() {
		if cause := context.Cause(ctx); err != nil && fault.Is(cause, codeDraftCancelled) {
			err = cause
		}
	}()
	release, err := trial.HoldPlan(ctx)
	if err != nil {
		return api.SetupPlan{}, err
	}
	defer release()
	before := len(trial.Project.Plans)
	if trial.Project, err = s.project(ctx, request.Project); err != nil {
		return api.SetupPlan{}, err
	} else if len(trial.Project.Plans) > before && request.Commentary == "" {
		// A ticket has just drafted it.
		return s.SetupPlan(ctx, api.ProjectRef{Project: request.Project})
	}
	trial.OnUsage = func(usage ticket.Usage) { _ = s.engine.Spend(trial.Project.ID, usage) } // A store that fails also fails the save below.
	trial.OnLog = func() { s.engine.Feed.LogGrew(api.SetupRun) }
	var version *ticket.PlanVersion
	_, _, onGitHub, err := trial.Forge(ctx, trial.Resolved.GitHubHosts)
	if err == nil {
		trial.Commit, err = trial.StartingPoint(ctx, onGitHub, &artifact.Report{})
	}
	if err == nil {
		version, err = trial.DraftPlan(ctx, ticket.Lines(request.Commentary))
	}
	if err == nil {
		err = s.engine.SavePlan(trial.Project.ID, len(trial.Project.Plans), *version)
	}
	if err != nil {
		return api.SetupPlan{}, err
	}
	return s.SetupPlan(ctx, api.ProjectRef{Project: request.Project})
}

// CancelSetupDraft implements api.Service.
func (s *Service) CancelSetupDraft(ctx context.Context, request api.ProjectRef) (api.None, error) {
	project, err := s.project(ctx, request.Project)
	if err == nil && !s.cancelDraft(project.ID) {
		err = fault.New(fault.Refused, "No setup plan of %s is being drafted on request.", project.Name)
	}
	return api.None{}, err
}

func (s *Service) cancelDraft(projectID int64) bool {
	draft, drafting := s.draftOf(projectID)
	if drafting {
		draft.cancel(fault.New(codeDraftCancelled, "Drafting the setup plan was cancelled."))
	}
	return drafting
}

func (s *Service) draftOf(projectID int64) (setupDraft, bool) {
	found, _ := s.drafting.Load(projectID)
	draft, drafting := found.(setupDraft)
	return draft, drafting
}
