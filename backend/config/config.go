// Package config resolves settings: ticket over project over repository over user over default.
package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"ropewalk/backend/ticket"
)

// The names of the two settings files.
const (
	UserFile       = "config.yaml"
	RepositoryFile = ".ropewalk.yaml"
)

// Source is where a resolved value comes from.
type Source string

// The sources, weakest first.
const (
	SourceDefault    Source = "default"
	SourceUser       Source = "user"
	SourceRepository Source = "repository"
	SourceProject    Source = "project"
	SourceTicket     Source = "ticket"
)

// Values lists every source.
func (Source) Values() []Source {
	return []Source{SourceDefault, SourceUser, SourceRepository, SourceProject, SourceTicket}
}

// Scope is a source that the app can edit.
type Scope string

// The scopes, widest first.
const (
	ScopeUser    Scope = "user"
	ScopeProject Scope = "project"
	ScopeTicket  Scope = "ticket"
)

// Values lists every scope.
func (Scope) Values() []Scope { return []Scope{ScopeUser, ScopeProject, ScopeTicket} }

// Layers are the places that settings come from. Any of them may be empty.
type Layers struct {
	// Data is the folder that holds config.yaml.
	Data string
	// Checkout is the user's own checkout, which may hold .ropewalk.yaml. It is never a worktree.
	Checkout        string
	Project, Ticket Layer
}

// Resolved holds the value in effect for every setting.
type Resolved struct {
	Settings ticket.Settings
	Commands ticket.Commands
	// Deploy and Health are the commands of a deployment.
	Deploy, Health string
	// DeployVariables reach those two alone.
	DeployVariables []string
	// RepositoryCommands is a hash of the commands in effect that come from .ropewalk.yaml, or "" if there are none.
	// They may run only once the user has trusted this hash.
	RepositoryCommands string
	// CommandsGiven says that setup or checks are set, even as empty lists, and so stand in for a setup plan.
	CommandsGiven bool

	Agents                               map[string]ticket.AgentCommand
	AgentBudget, MaxAwaiting, LogPreview int
	KeepAwake, Notifications             bool
	DayCostCeiling                       float64
	DayTokenCeiling                      int64
	Editor, Terminal                     []string
	// GitHubHosts maps a git host to the base URL of its API.
	GitHubHosts map[string]string
	// Intake offers to start drafts from issues, and LinearAPI is where Linear's are read.
	Intake    bool
	LinearAPI string
}

// Lines words every command, as the user is asked to trust it.
func (r Resolved) Lines() []string {
	lines := r.Commands.Lines()
	for _, line := range [][2]string{{"deploy", r.Deploy}, {"health check", r.Health}} {
		if line[1] != "" {
			lines = append(lines, line[0]+": "+line[1])
		}
	}
	return lines
}

// Resolve reads both files afresh and applies every layer.
func Resolve(layers Layers) (Resolved, error) {
	var resolved Resolved
	settings, err := resolve(layers, &resolved)
	if err != nil {
		return Resolved{}, err
	}
	resolved.RepositoryCommands = settings.repositoryCommands()
	resolved.CommandsGiven = slices.ContainsFunc(settings, func(s *setting) bool {
		return (s.key == "setup" || s.key == "checks") && s.source != SourceDefault
	})
	return resolved, nil
}

func resolve(layers Layers, into *Resolved) (table, error) {
	settings := newTable(into)
	if err := settings.applyFile(SourceUser, layers.Data, UserFile); err != nil {
		return nil, err
	}
	if err := settings.applyFile(SourceRepository, layers.Checkout, RepositoryFile); err != nil {
		return nil, err
	}
	if err := settings.applyLayer(SourceProject, layers.Project); err != nil {
		return nil, err
	}
	return settings, settings.applyLayer(SourceTicket, layers.Ticket)
}

func (t table) applyFile(source Source, folder, name string) error {
	if folder == "" {
		return nil
	}
	path, text, err := readFile(folder, name)
	if err != nil {
		return err
	}
	return locate(path, t.applyDocument(source, text))
}

func (t table) applyDocument(source Source, text string) error {
	root, err := parseYAML(text)
	if err != nil {
		return err
	}
	entries, err := mapping(root, "settings, one “key: value” to a line", normalKey)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isAnchorHolder(entry.key.Value) {
			continue
		}
		found, err := t.find(source, entry.key.Value)
		if err != nil {
			return at(entry.key, err)
		}
		if err := found.apply(source, entry.value); err != nil {
			return err
		}
	}
	return nil
}

func (t table) applyLayer(source Source, layer Layer) error {
	for _, key := range slices.Sorted(maps.Keys(layer)) {
		if _, err := t.applyText(source, key, layer[key]); err != nil {
			return locate(fmt.Sprintf("The %s's settings", source), err)
		}
	}
	return nil
}

func (t table) repositoryCommands() string {
	var listing []byte
	for _, s := range t {
		if text := s.value.text(); s.group == groupCommands && s.source == SourceRepository && text != "[]" && text != "{}" && text != "null" {
			listing = fmt.Appendf(listing, "%s: %s\n", s.key, text)
		}
	}
	if listing == nil {
		return ""
	}
	sum := sha256.Sum256(listing)
	return hex.EncodeToString(sum[:])
}
