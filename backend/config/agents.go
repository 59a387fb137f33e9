package config

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// seat displays unset while nothing is chosen.
func seat(target *ticket.Seat, unset string) field[ticket.Seat] {
	return field[ticket.Seat]{
		target: target, kind: "seat", parse: parseSeat,
		display: func(s ticket.Seat) string {
			if s == (ticket.Seat{}) {
				return unset
			}
			return seatTitle(s)
		},
	}
}

func seatTitle(s ticket.Seat) string {
	if s.Agent == "" {
		return "First agent found · " + s.String()
	}
	return s.String()
}

func seats(target *[]ticket.Seat) field[[]ticket.Seat] {
	*target = []ticket.Seat{}
	return field[[]ticket.Seat]{
		target: target, kind: "seats", parse: parseCouncil,
		display: func(list []ticket.Seat) string {
			titles := make([]string, len(list))
			for i, s := range list {
				titles[i] = seatTitle(s)
			}
			return listOrNone(titles)
		},
	}
}

// parseCouncil leaves room for the implementer, whom a narrower layer may change.
func parseCouncil(node *yaml.Node) ([]ticket.Seat, error) {
	members := []ticket.Seat{}
	if strings.EqualFold(node.Value, "none") {
		return members, nil
	}
	for _, item := range commaList(node) {
		member, err := parseSeat(item)
		switch {
		case err != nil:
			return nil, err
		case member == ticket.Seat{}:
			return nil, expected(item, "a seat, such as claude or {agent: opencode, model: NAME}")
		case slices.Contains(members, member):
			return nil, at(item, fault.New(fault.Invalid, "%s is listed twice.", quote(seatTitle(member))).
				WithRemedy("Give each member its own agent, model or effort level."))
		case len(members) == ticket.MostMembers-1:
			return nil, at(item, fault.New(fault.Invalid, "a council has at most %d members, and the implementer is one.", ticket.MostMembers).
				WithRemedy("List at most %d seats, and leave the implementer out.", ticket.MostMembers-1))
		}
		members = append(members, member)
	}
	return members, nil
}

func parseSeat(node *yaml.Node) (ticket.Seat, error) {
	var s ticket.Seat
	parts, err := recordOr(node, "agent", "model", "effort", "variant")
	if err != nil {
		return s, err
	}
	for key, target := range map[string]*string{"agent": &s.Agent, "model": &s.Model, "effort": &s.Effort, "variant": &s.Variant} {
		if part := parts[key]; !isNull(part) && (part.Kind != yaml.ScalarNode || part.Value != "") {
			if *target, err = shortName(part); err != nil {
				return s, about(key, err)
			}
		}
	}
	s.Agent, s.Effort = strings.ToLower(s.Agent), strings.ToLower(s.Effort)
	if s.Variant != "" {
		s.Variant = ":" + strings.ToLower(strings.TrimPrefix(s.Variant, ":"))
	}
	return s, nil
}

func agents(target *map[string]ticket.AgentCommand) field[map[string]ticket.AgentCommand] {
	*target = map[string]ticket.AgentCommand{}
	return field[map[string]ticket.AgentCommand]{
		target: target, kind: "yaml", parse: parseAgents, display: keyList[ticket.AgentCommand],
	}
}

func parseAgents(node *yaml.Node) (map[string]ticket.AgentCommand, error) {
	entries, err := mapping(node, "agents by name, such as “mine: {command: [my-agent, --acp]}”", strings.ToLower)
	if err != nil {
		return nil, err
	}
	found := map[string]ticket.AgentCommand{}
	for _, entry := range entries {
		name, err := shortName(entry.key)
		if err != nil {
			return nil, err
		}
		if found[strings.ToLower(name)], err = parseAgent(entry.value); err != nil {
			return nil, about(name, err)
		}
	}
	return found, nil
}

func parseAgent(node *yaml.Node) (ticket.AgentCommand, error) {
	var agent ticket.AgentCommand
	parts, err := recordOr(node, "command", "env", "state")
	if err != nil {
		return agent, err
	}
	if agent.Command, err = parseArgv(parts["command"]); err != nil {
		return agent, err
	}
	for _, item := range sequence(parts["state"]) {
		const wanted = "a folder's full path, or one that starts with ~/"
		folder, err := plainText(item, wanted)
		if folder = strings.TrimSpace(folder); err != nil || !filepath.IsAbs(folder) && !strings.HasPrefix(folder, "~/") {
			return agent, about("state", expected(item, wanted))
		}
		agent.State = append(agent.State, folder)
	}
	variables, err := mapping(parts["env"], "“NAME: value” pairs", strings.TrimSpace)
	if err != nil {
		return agent, err
	}
	agent.Env = map[string]string{}
	for _, variable := range variables {
		if variable.name == "" || strings.ContainsAny(variable.name, "= \x00") {
			return agent, expected(variable.key, "the name of an environment variable")
		}
		if agent.Env[variable.name], err = plainText(variable.value, "text"); err != nil {
			return agent, about(variable.name, err)
		}
	}
	return agent, nil
}

func keyList[T any](items map[string]T) string {
	return listOrNone(slices.Sorted(maps.Keys(items)))
}
