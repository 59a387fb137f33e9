package service

import (
	"context"
	"slices"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// trial readies work for a project itself.
func (s *Service) trial(ctx context.Context, name string) (*step.Trial, error) {
	project, err := s.project(ctx, name)
	if err != nil {
		return nil, err
	}
	trial := &step.Trial{Place: step.Place{Data: s.Data, Project: project}, Runner: s.engine.Runner}
	trial.Resolved, err = trial.Resolve()
	return trial, err
}

// outliving bounds work that quitting ends, and waits for, since it has a worktree to remove.
func (s *Service) outliving(ctx context.Context) (_ context.Context, done func()) {
	s.background.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(s.life, cancel)
	return ctx, func() {
		stop()
		cancel()
		s.background.Done()
	}
}

// SetupPlan implements api.Service.
func (s *Service) SetupPlan(ctx context.Context, request api.ProjectRef) (view api.SetupPlan, err error) {
	trial, err := s.trial(ctx, request.Project)
	if err != nil {
		return view, err
	}
	project := trial.Project
	view.Current, view.FromSettings, view.Reds = step.PlanFor(project, trial.Resolved).SetupDraft, trial.Resolved.CommandsGiven, project.Reds
	view.YAML = artifact.ToYAML(view.Current)
	var before string
	for i, version := range project.Plans {
		text := artifact.ToYAML(artifact.SetupDraft{Summary: version.Summary, Commands: version.Commands})
		view.Versions, before = append(view.Versions, api.SetupVersion{PlanVersion: version, Number: i + 1, Diff: git.CompareTexts(before, text)}), text
		if !view.FromSettings {
			// An edit is of the plan itself, without what the settings lay over it.
			view.YAML = text
		}
	}
	for _, gate := range step.ProjectGates(project, trial.Resolved) {
		if gate.Gate == ticket.GateSetup {
			view.Unapproved, view.Subject, view.Fresh = gate.Items, gate.Subject, among(project.Plan().Commands, gate.Items)
		}
	}
	view.Hooks, err = trial.Repo().Hooks(ctx)
	return view, err
}

// among keeps the commands that are worded as one of the lines.
func among(all ticket.Commands, lines []string) ticket.Commands {
	absent := func(one ticket.Commands) bool {
		return !slices.ContainsFunc(one.Lines(), func(line string) bool { return slices.Contains(lines, line) })
	}
	var kept, one ticket.Commands
	for _, part := range []struct{ all, kept, one *[]string }{
		{&all.Inputs, &kept.Inputs, &one.Inputs},
		{&all.Setup, &kept.Setup, &one.Setup},
		{&all.Probes, &kept.Probes, &one.Probes},
		{&all.HookChecks, &kept.HookChecks, &one.HookChecks},
		{&all.Teardown, &kept.Teardown, &one.Teardown},
		{&all.Variables, &kept.Variables, &one.Variables},
		{&all.Files, &kept.Files, &one.Files},
		{&all.Sockets, &kept.Sockets, &one.Sockets},
	} {
		*part.kept = slices.DeleteFunc(slices.Clone(*part.all), func(item string) bool {
			one = ticket.Commands{}
			*part.one = []string{item}
			return absent(one)
		})
	}
	kept.Checks = slices.DeleteFunc(slices.Clone(all.Checks), func(check ticket.Check) bool { return absent(ticket.Commands{Checks: []ticket.Check{check}}) })
	if !absent(ticket.Commands{Dev: all.Dev}) {
		kept.Dev = all.Dev
	}
	return kept
}

func refuseStandIn(trial *step.Trial) error {
	if !trial.Resolved.CommandsGiven {
		return nil
	}
	return fault.New(fault.Refused, "The setup and checks settings stand in for the setup plan of %s.", trial.Project.Name).
		WithRemedy("Change them in the project's settings or in .ropewalk.yaml, or remove both.")
}

// SaveSetupPlan implements api.Service.
func (s *Service) SaveSetupPlan(ctx context.Context, request api.SaveSetupRequest) (api.SetupPlan, error) {
	trial, err := s.trial(ctx, request.Project)
	if err == nil {
		err = refuseStandIn(trial)
	}
	if err != nil {
		return api.SetupPlan{}, err
	}
	if request.Plan != nil {
		request.YAML = artifact.ToYAML(request.Plan)
	}
	draft, problems := artifact.ParseSetup(request.YAML)
	if len(problems) > 0 || request.CheckOnly {
		return api.SetupPlan{Current: draft, YAML: request.YAML, Problems: problems}, nil
	}
	version := ticket.PlanVersion{Summary: draft.Summary, Commands: draft.Commands, By: ticket.User, At: time.Now()}
	if err := s.engine.SavePlan(trial.Project.ID, request.Number, version); err != nil {
		return api.SetupPlan{}, err
	}
	return s.SetupPlan(ctx, api.ProjectRef{Project: request.Project})
}

// ForgetReds implements api.Service.
func (s *Service) ForgetReds(ctx context.Context, request api.ProjectRef) (api.SetupPlan, error) {
	project, err := s.project(ctx, request.Project)
	if err == nil {
		err = s.engine.EditProject(project.ID, func(project *ticket.Project) error {
			project.Reds = nil
			return nil
		})
	}
	if err != nil {
		return api.SetupPlan{}, err
	}
	return s.SetupPlan(ctx, request)
}
