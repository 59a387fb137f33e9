package service

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/api"
	"ropewalk/backend/config"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/forge"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// Settings implements api.Service.
func (s *Service) Settings(ctx context.Context, request api.SettingsRequest) (settings api.Settings, err error) {
	layers, scope := config.Layers{Data: s.Data}, config.ScopeUser
	settings.File = filepath.Join(s.Data, config.UserFile)
	if request.Project != "" {
		var project ticket.Project
		project, err = s.project(ctx, request.Project)
		layers.Checkout, layers.Project = project.Path, project.Overrides
		if project.Unsandboxed != "" && sandbox.Detect().Mechanism == sandbox.None {
			settings.Unsandboxed = project.Unsandboxed
		}
	} else if request.Folder != "" {
		if layers.Project, err = engine.CleanOverrides(config.ScopeProject, request.Overrides); err == nil {
			layers.Checkout, err = absolute(request.Folder)
		}
	}
	if err != nil {
		return settings, err
	}
	if layers.Checkout != "" {
		scope, settings.File = config.ScopeProject, filepath.Join(layers.Checkout, config.RepositoryFile)
	}
	settings.Rows, err = config.Rows(layers, scope)
	settings.Problem = fault.From(err)
	return settings, nil
}

// SetSetting implements api.Service.
func (s *Service) SetSetting(ctx context.Context, request api.SetSettingRequest) (_ api.Settings, err error) {
	if request.Project == "" {
		err = config.SetUser(s.Data, request.Key, request.Value)
		s.engine.Reconsider()
	} else {
		var project ticket.Project
		if project, err = s.project(ctx, request.Project); err == nil {
			err = s.engine.EditProject(project.ID, func(p *ticket.Project) (err error) {
				p.Overrides, err = config.Layer(p.Overrides).With(config.ScopeProject, request.Key, request.Value)
				return err
			})
		}
	}
	if err != nil {
		return api.Settings{}, err
	}
	return s.Settings(ctx, api.SettingsRequest{Project: request.Project})
}

func (s *Service) userSettings() (config.Resolved, error) {
	return config.Resolve(config.Layers{Data: s.Data})
}

func (s *Service) catalog(resolved config.Resolved) agent.Catalog {
	return agent.Catalog{Custom: resolved.Agents, Data: s.Data}
}

// userCatalog still finds the known agents when config.yaml has a mistake.
func (s *Service) userCatalog() (agent.Catalog, error) {
	s.importEnvironment()
	resolved, err := s.userSettings()
	return s.catalog(resolved), err
}

// Machine implements api.Service.
func (s *Service) Machine(ctx context.Context, _ api.None) (api.Machine, error) {
	catalog, problem := s.userCatalog()
	version, _ := sandbox.Output(ctx, sandbox.Command{Args: []string{"git", "version"}})
	return api.Machine{
		Version: s.Version, Data: s.Data, Git: strings.TrimPrefix(string(bytes.TrimSpace(version)), "git version "),
		Sandbox: sandbox.Detect(), Agents: catalog.List(), Problem: fault.From(problem),
	}, nil
}

// ProbeAgent implements api.Service.
func (s *Service) ProbeAgent(ctx context.Context, request api.AgentRef) (agent.Probe, error) {
	catalog, err := s.userCatalog()
	if err != nil {
		return agent.Probe{}, err
	}
	return catalog.Probe(ctx, request.Name)
}

// PingAgent implements api.Service. The implementer's agent is tried with the implementer's model.
func (s *Service) PingAgent(ctx context.Context, request api.AgentRef) (api.Ping, error) {
	s.importEnvironment()
	resolved, err := s.userSettings()
	if err != nil {
		return api.Ping{}, err
	}
	catalog, seat := s.catalog(resolved), resolved.Settings.Implementer
	found, err := catalog.Find(cmp.Or(request.Name, seat.Agent))
	if err != nil {
		return api.Ping{}, err
	}
	if implementer, _ := catalog.Find(seat.Agent); implementer.Name != found.Name {
		seat = ticket.Seat{}
	}
	seat.Agent = found.Name
	ctx, done := s.outliving(ctx)
	defer done()
	began := time.Now()
	used, err := s.engine.Runner.Ping(ctx, found, seat)
	ping := api.Ping{Seat: seat.String(), Millis: time.Since(began).Milliseconds(), Usage: used}
	return ping, cmp.Or(err, s.engine.Spend(noProject, used))
}

// noProject is where spending goes that counts towards the day alone.
const noProject = 0

// InstallAgent implements api.Service.
func (s *Service) InstallAgent(ctx context.Context, request api.AgentRef) (api.Machine, error) {
	catalog, _ := s.userCatalog()
	if err := catalog.Install(ctx, request.Name, io.Discard); err != nil {
		return api.Machine{}, err
	}
	s.engine.Reconsider()
	return s.Machine(ctx, api.None{})
}

// SaveForgeToken implements api.Service.
func (s *Service) SaveForgeToken(_ context.Context, request api.TokenRequest) (api.None, error) {
	return api.None{}, forge.SaveToken(request.Host, strings.TrimSpace(request.Token))
}
