//go:build unix

package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// patience bounds every wait. Only a story that fails uses it up.
var patience = flag.Duration("patience", time.Minute, "how long a story waits for a condition")

func (s story) until(check func() error) {
	deadline := time.Now().Add(*patience)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := check()
		if err == nil || time.Now().After(deadline) {
			s.Check(err)
			return
		}
		time.Sleep(pause)
	}
}

func (s story) output(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	var complaints strings.Builder
	command := s.command(ctx, args...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%w\n%s%s", err, printed, &complaints)
	}
	return printed, err
}

func (s story) checkTicket(args []string) error {
	shown, err := s.output("rope", "show", args[0], "--json")
	if err != nil {
		return err
	}
	if err = checkJSON(shown, args[1:]); err != nil {
		stop, _ := field(shown, "stop")
		caption, _ := field(shown, "caption")
		return fmt.Errorf("%w\ncaption: %s\nstop: %s", err, caption, stop)
	}
	return nil
}

func (s story) expect(args []string) { s.Check(s.checkTicket(args)) }

func (s story) await(args []string) { s.until(func() error { return s.checkTicket(args) }) }

func (s story) json(args []string) { s.Check(checkJSON([]byte(s.ReadFile(args[0])), args[1:])) }

func (s story) eventually(args []string) {
	s.until(func() error {
		_, err := s.output("sh", "-ec", args[0])
		return err
	})
}

func (s story) let(args []string) {
	value := strings.TrimSpace(s.ReadFile("stdout"))
	if len(args) > 1 {
		shown, err := s.output("rope", "show", args[1], "--json")
		s.Check(err)
		value, err = field(shown, args[2])
		s.Check(err)
	}
	s.setenv(args[0], value)
}

var testForm = regexp.MustCompile(`(?s)^([^!=~]+)(!?)([=~])(.*)$`)

func checkJSON(document []byte, tests []string) (failures error) {
	for _, test := range tests {
		parts := testForm.FindStringSubmatch(test)
		if parts == nil {
			return fmt.Errorf("%q is not a test", test)
		}
		got, err := field(document, parts[1])
		matches := got == parts[4]
		if err == nil && parts[3] == "~" {
			matches, err = regexp.MatchString(parts[4], got)
		}
		if err == nil && matches == (parts[2] == "!") {
			err = fmt.Errorf("want %s, but it is %q", test, got)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func field(document []byte, path string) (string, error) {
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		return "", fmt.Errorf("not JSON: %w\n%s", err, document)
	}
	value, found := follow(value, strings.Split(path, "."))
	if !found {
		return "", fmt.Errorf("there is no %s", path)
	}
	return text(value), nil
}

func follow(value any, path []string) (_ any, found bool) {
	if len(path) == 0 {
		return value, true
	}
	list, isList := value.([]any)
	index, err := strconv.Atoi(path[0])
	if index < 0 {
		index += len(list)
	}
	switch {
	case path[0] == "len" && (isList || value == nil):
		return len(list), true
	case path[0] == "*" && isList:
		all := []any{}
		for _, item := range list {
			if item, found = follow(item, path[1:]); !found {
				return nil, false
			}
			all = append(all, item)
		}
		return all, true
	case err == nil && index >= 0 && index < len(list):
		return follow(list[index], path[1:])
	}
	object, _ := value.(map[string]any)
	if value, found = object[path[0]]; !found {
		return nil, false
	}
	return follow(value, path[1:])
}

func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = text(item)
		}
		return strings.Join(items, ",")
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
