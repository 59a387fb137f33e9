package config

import (
	"maps"
	"slices"
	"strings"

	"ropewalk/backend/fault"
)

// Row is one setting as a settings screen shows it.
type Row struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Help  string `json:"help"`
	Group string `json:"group"`
	// Type is bool, int, money, duration, choice, choices, seat, seats, commands, checks, argv or yaml.
	Type    string   `json:"type"`
	Choices []string `json:"choices"`
	// Value is the resolved value as one line that With and SetUser accept. It is JSON, except for a duration or a
	// choice, which are bare words. Checks are an object of name and command.
	Value   string `json:"value"`
	Display string `json:"display"`
	Source  Source `json:"source"`
	// Set reports whether the value is set at the very scope that was asked for.
	Set bool `json:"set"`
}

// Rows lists the settings that can be set at the scope. Layers narrower than the scope are left out.
func Rows(layers Layers, scope Scope) ([]Row, error) {
	if err := scope.check(); err != nil {
		return nil, err
	}
	if scope == ScopeUser {
		layers = Layers{Data: layers.Data}
	}
	if scope == ScopeProject {
		layers.Ticket = nil
	}
	settings, err := resolve(layers, &Resolved{})
	if err != nil {
		return nil, err
	}
	var rows []Row
	for _, s := range settings {
		if slices.Contains(s.allowed, Source(scope)) {
			row := s.value.row()
			row.Key, row.Label, row.Help, row.Group = s.key, s.label, s.help, s.group
			row.Source, row.Set = s.source, s.source == Source(scope)
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (s Scope) check() error {
	if !slices.Contains(s.Values(), s) {
		return fault.New(fault.Invalid, "%s is not a scope of settings.", quote(string(s))).WithRemedy("Use user, project or ticket.")
	}
	return nil
}

// Layer is what the app stores for a project or a ticket: the YAML text of each value, by key.
type Layer map[string]string

// With returns a copy in which the key has the value, if that is valid at the scope. Empty text removes the key.
func (l Layer) With(scope Scope, key, text string) (Layer, error) {
	changed := Layer{}
	maps.Copy(changed, l)
	delete(changed, key)
	if _, stored := l[key]; stored && strings.TrimSpace(text) == "" {
		return changed, nil // Even a key that is no longer valid can be removed.
	}
	key, text, err := canonical(scope, key, text)
	if err != nil {
		return nil, err
	}
	if changed[key] = text; text == "" {
		delete(changed, key)
	}
	return changed, nil
}

// canonical validates one value and returns the usual spelling of it and its key. The text is "" if it sets nothing.
func canonical(scope Scope, key, text string) (string, string, error) {
	if err := scope.check(); err != nil {
		return "", "", err
	}
	found, err := newTable(&Resolved{}).applyText(Source(scope), key, text)
	if err != nil {
		return "", "", err
	}
	if found.source == SourceDefault {
		return found.key, "", nil
	}
	// JSON can write a few characters that YAML cannot read, and what is stored must resolve later.
	_, err = newTable(&Resolved{}).applyText(Source(scope), key, found.value.text())
	return found.key, found.value.text(), err
}
