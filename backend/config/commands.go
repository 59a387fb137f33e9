package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func shellCommand(node *yaml.Node) (string, error) {
	command, err := plainText(node, "a shell command (put it in quotes if it holds “: ” or starts with a bracket)")
	switch command = strings.TrimSpace(command); {
	case err != nil:
		return "", err
	case command == "":
		return "", expected(node, "a shell command")
	case strings.Contains(command, noBreakSpace):
		return "", at(node, pastedSpace())
	case strings.ContainsFunc(command, artifact.Disguises):
		return "", expected(node, "a shell command without control characters")
	}
	return command, nil
}

func command(target *string) field[string] {
	return field[string]{
		target: target, kind: "text", parse: shellCommand,
		format: func(text string) string {
			if text == "" {
				return "null"
			}
			return toJSON(text)
		},
		display: func(text string) string { return cmp.Or(text, "None") },
	}
}

// accepted reads a list of texts that each pass a test.
func accepted(target *[]string, kind string, valid func(string) bool, wanted string) field[[]string] {
	list := commands(target)
	list.kind = kind
	list.parse = func(node *yaml.Node) ([]string, error) {
		return each(sequence(node), func(item *yaml.Node) (string, error) {
			text, err := plainText(item, wanted)
			if text = strings.TrimSpace(text); err == nil && (!valid(text) || strings.ContainsFunc(text, artifact.Disguises)) {
				err = expected(item, wanted)
			}
			return text, err
		})
	}
	return list
}

func commands(target *[]string) field[[]string] {
	*target = []string{}
	return field[[]string]{
		target: target, kind: "commands",
		parse:   func(node *yaml.Node) ([]string, error) { return each(sequence(node), shellCommand) },
		display: listOrNone,
	}
}

func checks(target *[]ticket.Check) field[[]ticket.Check] {
	*target = []ticket.Check{}
	return field[[]ticket.Check]{
		target: target, kind: "checks", parse: parseChecks,
		format: func(list []ticket.Check) string {
			pairs := make([]string, len(list))
			for i, check := range list {
				if pairs[i] = toJSON(check.Name) + ":" + toJSON(check.Command); check.Exclusive {
					pairs[i] = toJSON(check.Name) + `:{"command":` + toJSON(check.Command) + `,"exclusive":true}`
				}
			}
			return "{" + strings.Join(pairs, ",") + "}"
		},
		display: func(list []ticket.Check) string {
			titles := make([]string, len(list))
			for i, check := range list {
				titles[i] = check.Name
			}
			return listOrNone(titles)
		},
	}
}

func parseChecks(node *yaml.Node) ([]ticket.Check, error) {
	list, seen := []ticket.Check{}, map[string]bool{}
	for _, item := range sequence(node) {
		entries, err := checkEntries(item, len(list)+1)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name, err := shortName(entry.key)
			if err != nil {
				return nil, err
			}
			if seen[name] {
				return nil, at(entry.key, fault.New(fault.Invalid, "two checks are named %s.", quote(name)).WithRemedy("Rename one."))
			}
			seen[name] = true
			check, err := parseCheck(entry.value)
			if check.Name = name; err != nil {
				return nil, about(name, err)
			}
			list = append(list, check)
		}
	}
	return list, nil
}

// parseCheck reads a command, or a record that holds one.
func parseCheck(node *yaml.Node) (check ticket.Check, err error) {
	if node.Kind == yaml.MappingNode && slices.ContainsFunc(node.Content, func(key *yaml.Node) bool { return normalKey(key.Value) == "command" }) {
		parts, err := record(node, "name", "command", "exclusive")
		if err == nil && !isNull(parts["exclusive"]) {
			_, err = toggle(&check.Exclusive, false).read(parts["exclusive"], SourceProject)
		}
		if err != nil {
			return check, err
		}
		node = parts["command"]
	}
	check.Command, err = shellCommand(node)
	return check, err
}

// checkEntries reads "name: command" pairs, a {name, command} record, or a bare command, which is numbered.
func checkEntries(item *yaml.Node, position int) ([]entry, error) {
	if item.Kind == yaml.ScalarNode {
		return []entry{{key: &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint("check-", position), Line: item.Line}, value: item}}, nil
	}
	entries, err := mapping(item, "“name: command” pairs", strings.TrimSpace)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if normalKey(e.name) == "name" && len(entries) > 1 {
			parts, err := record(item, "name", "command", "exclusive")
			if err != nil {
				return nil, err
			}
			return []entry{{key: parts["name"], value: item}}, nil
		}
	}
	return entries, nil
}

func argv(target *[]string) field[[]string] {
	*target = []string{}
	return field[[]string]{
		target: target, kind: "argv", parse: parseArgv,
		display: func(args []string) string {
			if len(args) == 0 {
				return "Automatic"
			}
			return strings.Join(args, " ")
		},
	}
}

// parseArgv reads a program and its arguments. No shell sees them, so quoting inside one string is refused.
func parseArgv(node *yaml.Node) ([]string, error) {
	const wanted = `a program and its arguments as a list, such as [code, --wait]`
	args, err := each(sequence(node), func(item *yaml.Node) (string, error) { return plainText(item, wanted) })
	switch {
	case err != nil || len(args) == 0:
		return args, err
	case node.Kind == yaml.ScalarNode && !strings.ContainsAny(node.Value, `"'`):
		return strings.Fields(node.Value), nil
	case node.Kind == yaml.ScalarNode || strings.TrimSpace(args[0]) == "":
		return nil, expected(node, wanted)
	}
	return args, nil
}
