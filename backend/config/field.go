package config

import (
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/fault"
)

// value is a field of any type.
type value interface {
	// read reports whether the source now decides the value.
	read(node *yaml.Node, source Source) (bool, error)
	// text is the value as one line that read accepts.
	text() string
	row() Row
}

// field reads and writes one typed value of a Resolved.
type field[T any] struct {
	target  *T
	kind    string
	choices []string
	parse   func(*yaml.Node) (T, error)
	// format defaults to JSON, and display to format.
	format, display func(T) string
	restrict        func(current, asked T) (T, error)
}

// fromRepository limits what .ropewalk.yaml, which anyone may have written, can do to the value.
func (f field[T]) fromRepository(restrict func(current, asked T) (T, error)) field[T] {
	f.restrict = restrict
	return f
}

func (f field[T]) read(node *yaml.Node, source Source) (bool, error) {
	asked, err := f.parse(node)
	if err != nil {
		return false, err
	}
	if source != SourceRepository || f.restrict == nil {
		*f.target = asked
		return true, nil
	}
	granted, err := f.restrict(*f.target, asked)
	if err != nil {
		return false, at(node, fault.From(err))
	}
	before := f.text()
	*f.target = granted
	return f.text() != before, nil
}

func (f field[T]) text() string {
	if f.format == nil {
		return toJSON(*f.target)
	}
	return f.format(*f.target)
}

func (f field[T]) row() Row {
	row := Row{Type: f.kind, Choices: append([]string{}, f.choices...), Value: f.text(), Display: f.text()}
	if f.display != nil {
		row.Display = f.display(*f.target)
	}
	return row
}

func toJSON(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // Settings hold only strings, finite numbers, lists and maps.
	return strings.TrimSpace(text.String())
}

func listOrNone(items []string) string {
	if len(items) == 0 {
		return "None"
	}
	return strings.Join(items, ", ")
}
