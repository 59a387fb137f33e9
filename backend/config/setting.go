package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// setting is one row of the table, bound to a field of one Resolved.
type setting struct {
	key, label, help, group string
	// allowed lists the sources that may set it.
	allowed []Source
	value   value
	source  Source
}

type table []*setting

func anywhere(key, label string, v value, help string) *setting {
	return newSetting(key, label, v, help, SourceUser, SourceRepository, SourceProject, SourceTicket)
}

func perProject(key, label string, v value, help string) *setting {
	return newSetting(key, label, v, help, SourceRepository, SourceProject)
}

// appOnly settings loosen the sandbox, so a repository cannot give them.
func appOnly(key, label string, v value, help string) *setting {
	return newSetting(key, label, v, help, SourceProject)
}

func userOnly(key, label string, v value, help string) *setting {
	return newSetting(key, label, v, help, SourceUser)
}

func newSetting(key, label string, v value, help string, allowed ...Source) *setting {
	return &setting{key: key, label: label, help: help, allowed: allowed, value: v, source: SourceDefault}
}

func group(name string, members ...*setting) table {
	for _, member := range members {
		member.group = name
	}
	return members
}

// find returns the setting that the key names, if the source may set it.
func (t table) find(source Source, key string) (*setting, *fault.Error) {
	var valid []string
	for _, s := range t {
		allowed := slices.Contains(s.allowed, source)
		switch named := normalKey(s.key) == normalKey(key); {
		case named && allowed:
			return s, nil
		case named:
			return nil, s.misplaced()
		case allowed:
			valid = append(valid, s.key)
		}
	}
	return nil, unknown("a setting", key, valid)
}

func (s *setting) misplaced() *fault.Error {
	if slices.Contains(s.allowed, SourceUser) {
		return fault.New(fault.Invalid, "%s can only be set for the whole app.", s.key).
			WithRemedy("Move it to %s in Ropewalk's data folder.", UserFile)
	}
	if !slices.Contains(s.allowed, SourceRepository) {
		return fault.New(fault.Invalid, "%s loosens the sandbox, so only a project's own settings can set it.", s.key).
			WithRemedy("Remove the line, and set it in Ropewalk or with `rope config set`.")
	}
	return fault.New(fault.Invalid, "%s can only be set for a project.", s.key).
		WithRemedy("Move it to the repository's %s or to the project's settings.", RepositoryFile)
}

// apply lays a source's value over the current one. A key without a value sets nothing.
func (s *setting) apply(source Source, node *yaml.Node) error {
	if isNull(node) {
		return nil
	}
	taken, err := s.value.read(node, source)
	if taken {
		s.source = source
	}
	return about(s.key, err)
}

// applyText applies a value that is not part of a file, so its mistakes name no line.
func (t table) applyText(source Source, key, text string) (*setting, error) {
	found, refusal := t.find(source, key)
	if refusal != nil {
		return nil, refusal
	}
	node, err := parseYAML(text)
	if err != nil {
		return nil, withoutLine(about(found.key, err))
	}
	return found, withoutLine(found.apply(source, node))
}

// normalKey makes bead_attempts, Bead-Attempts and beadAttempts one key.
func normalKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}

// isAnchorHolder reports whether a top-level key exists only to carry YAML anchors.
func isAnchorHolder(key string) bool { return strings.HasPrefix(strings.ToLower(key), "x-") }

// lower lets a repository tighten a ceiling but not raise it. Zero is no ceiling.
func lower[T int | int64 | float64](current, asked T) (T, error) { //nolint:unparam // fromRepository sets the signature
	if current == 0 || asked == 0 {
		return max(current, asked), nil
	}
	return min(current, asked), nil
}

// union lets a repository add gates but not remove the user's.
func union(current, asked []ticket.Gate) ([]ticket.Gate, error) {
	return inOrder(ticket.OptionalGates(), slices.Concat(current, asked)), nil
}

func stricter(current, asked ticket.Permissions) (ticket.Permissions, error) {
	return current.Stricter(asked), nil
}

func neverOn(_, asked bool) (bool, error) {
	if asked {
		return false, fault.New(fault.Invalid, "a repository cannot switch this on.").
			WithRemedy("Remove the line, and switch it on in the project's settings.")
	}
	return false, nil
}
