package service

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"ropewalk/backend/agent"
	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/config"
	"ropewalk/backend/fault"
	"ropewalk/backend/forge"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// forecast collects the stops that one project's tickets would meet.
type forecast struct {
	step.Place
	resolved config.Resolved
	deep     bool
	stops    []api.Foreseen
}

// note reports whether there was nothing to note.
func (f *forecast) note(err error) bool {
	if cause := fault.From(err); cause != nil {
		f.stops = append(f.stops, api.Foreseen{Title: cause.Message, Remedy: cause.Remedy})
	}
	return err == nil
}

func (f *forecast) noteGate(gate *ticket.Stop) {
	f.stops = append(f.stops, api.Foreseen{
		Title: gate.Title, Remedy: gate.Text, Items: gate.Items, Button: board.ApproveLabel(gate.Gate), Gate: gate.Gate, Subject: gate.Subject,
	})
}

// Foresee implements api.Service.
func (s *Service) Foresee(ctx context.Context, request api.ForeseeRequest) ([]api.Foreseen, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return nil, err
	}
	s.importEnvironment()
	f := &forecast{Place: step.Place{Data: s.Data, Project: project}, deep: request.Deep}
	if f.resolved, err = f.Resolve(); !f.note(cmp.Or(f.Repo().Missing(), err)) {
		return f.stops, nil
	}
	gates := step.ProjectGates(project, f.resolved)
	for _, gate := range gates {
		f.noteGate(gate)
	}
	plan := step.PlanFor(project, f.resolved)
	if !f.resolved.CommandsGiven && plan.Version == 0 {
		f.stops = append(f.stops, api.Foreseen{
			Title: "This project has no setup plan yet.", Gate: ticket.GateSetup,
			Remedy: "The first ticket drafts one, and then waits for your approval. Draft and approve it now, and it will not have to.",
		})
	}
	f.lookAtAgent(ctx, s.catalog(f.resolved))
	onGitHub := f.lookAtDelivery(ctx)
	// Commands that the user has not allowed do not run, not even to look ahead.
	if f.deep && len(gates) == 0 && len(plan.Checks)+len(plan.Setup) > 0 {
		s.lookAtBase(ctx, f, onGitHub)
	}
	return f.stops, ctx.Err()
}

func (f *forecast) lookAtAgent(ctx context.Context, catalog agent.Catalog) {
	found, err := catalog.Find(f.resolved.Settings.Implementer.Agent)
	if !f.note(err) || !f.deep {
		return
	}
	if probe, err := catalog.Probe(ctx, found.Name); f.note(err) && probe.SignedIn == agent.SignedOut {
		agents := catalog.List()
		info := agents[slices.IndexFunc(agents, func(info agent.Info) bool { return info.Name == found.Name })]
		f.stops = append(f.stops, api.Foreseen{Title: found.Title + " is signed out.", Remedy: info.SignIn})
	}
}

func (f *forecast) lookAtDelivery(ctx context.Context) (onGitHub bool) {
	repo := f.Repo()
	base, head, onGitHub, err := f.Forge(ctx, f.resolved.GitHubHosts)
	if !f.note(err) {
		return false
	}
	_, err = repo.Identity(ctx)
	f.note(err)
	if repo.SigningMayPrompt(ctx) {
		f.stops = append(f.stops, api.Foreseen{
			Title: "Signing a commit may ask for your passphrase or a touch.", Remedy: "Unlock your signing key for as long as you will be away.",
		})
	}
	if !onGitHub {
		return false
	}
	if client, err := forge.Connect(ctx, base); f.note(err) && f.deep {
		f.note(cmp.Or(client.CanPush(ctx, head), repo.CanPush(ctx, f.Project.PushRemote)))
	}
	return true
}

// trialCache remembers how the checks did on a base, and lets one trial run at a time.
type trialCache struct {
	sync.Mutex
	red map[string]artifact.Results
}

func (s *Service) lookAtBase(ctx context.Context, f *forecast, onGitHub bool) {
	ctx, done := s.outliving(ctx)
	defer done()
	commit, err := f.StartingPoint(ctx, onGitHub, &artifact.Report{})
	if !f.note(err) {
		return
	}
	s.trials.Lock()
	defer s.trials.Unlock()
	key := artifact.Hash(commit, step.PlanFor(f.Project, f.resolved).Commands)
	red, known := s.trials.red[key]
	if !known {
		if red, err = (&step.Trial{Place: f.Place, Resolved: f.resolved, Commit: commit}).Checks(ctx); !f.note(err) {
			return
		}
		s.trials.red = map[string]artifact.Results{key: red}
	}
	for _, result := range red {
		if f.Project.Decision(result.AsRed()) == nil {
			f.noteGate(step.RedGate(result.AsRed(), f.Project.Base))
		}
	}
}

// Allow implements api.Service.
func (s *Service) Allow(ctx context.Context, request api.AllowRequest) (api.None, error) {
	trial, err := s.trial(ctx, request.Project)
	if err == nil && request.Gate == ticket.GateSandbox {
		return api.None{}, s.chooseUnsandboxed(trial.Project.ID, request.Permissions)
	}
	if err != nil || trial.Project.Grants.Has(request.Gate, request.Subject) {
		return api.None{}, err
	}
	gates := step.ProjectGates(trial.Project, trial.Resolved)
	if request.Gate == ticket.GateRed {
		s.trials.Lock()
		defer s.trials.Unlock()
		for _, red := range s.trials.red {
			for _, result := range red {
				gates = append(gates, step.RedGate(result.AsRed(), trial.Project.Base))
			}
		}
	}
	at := slices.IndexFunc(gates, func(gate *ticket.Stop) bool { return gate.At(request.Gate) && gate.Subject == request.Subject })
	if at < 0 {
		return api.None{}, fault.New(fault.Stale, "That has changed since you looked at it.").WithRemedy("Look again, then answer.")
	}
	return api.None{}, s.engine.Allow(trial.Project.ID, gates[at])
}

func (s *Service) chooseUnsandboxed(projectID int64, profile ticket.Permissions) error {
	profile, err := ticket.Parse("profile", profile, ticket.Supervised)
	if err != nil {
		return err
	}
	if mechanism := sandbox.Detect().Mechanism; mechanism != sandbox.None {
		return fault.New(fault.Refused, "There is nothing to choose: agents here are confined by %s.", mechanism)
	}
	return s.engine.AllowUnsandboxed(projectID, sandbox.None, profile)
}
