package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"ropewalk/backend/fault"
)

// mistake is a fault on a line. Keys and then the file's name are put before its message as it travels up.
type mistake struct {
	line  int
	cause *fault.Error
}

func (m mistake) Error() string { return m.cause.Error() }
func (m mistake) Unwrap() error { return m.cause }

func at(node *yaml.Node, cause *fault.Error) error { return mistake{node.Line, cause} }

func about(key string, err error) error {
	if err == nil {
		return nil
	}
	found, _ := errors.AsType[mistake](err)
	cause := *fault.From(err)
	cause.Message = key + ": " + cause.Message
	return mistake{found.line, &cause}
}

func locate(place string, err error) error {
	if found, _ := errors.AsType[mistake](err); found.line > 0 {
		place = fmt.Sprintf("%s, line %d", place, found.line)
	}
	return withoutLine(about(place, err))
}

func withoutLine(err error) error {
	if err == nil {
		return nil
	}
	return fault.From(err)
}

func expected(node *yaml.Node, wanted string) error {
	found := quote(node.Value)
	switch {
	case node.Kind == yaml.SequenceNode:
		found = "a list"
	case node.Kind == yaml.MappingNode:
		found = "“key: value” pairs"
	case node.Value == "":
		found = "nothing"
	}
	return at(node, fault.New(fault.Invalid, "expected %s, but found %s.", wanted, found))
}

func unknown(what, key string, valid []string) *fault.Error {
	typed := normalKey(clip(key))
	distance := func(candidate string) int {
		candidate = normalKey(candidate)
		edits := levenshtein.ComputeDistance(typed, candidate)
		if len(typed) > 3 && strings.Contains(candidate, typed) {
			return min(edits, 2) // "attempts" means bead_attempts, however many letters it lacks.
		}
		return edits
	}
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	return fault.New(fault.Invalid, "%s is not %s.", quote(key), what).WithRemedy("The nearest valid key is %s.", nearest)
}

func quote(text string) string { return strconv.Quote(clip(text)) }

func clip(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		return short + "…"
	}
	return text
}
