package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// offer lists what the shell may put in one place. Where that cannot be learnt, it offers nothing.
type offer func() []cobra.Completion

// complete teaches the shell the arguments and flags of a command and of those below it, from their usage lines.
func (c *cli) complete(command *cobra.Command) {
	for _, child := range command.Commands() {
		c.complete(child)
	}
	places := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(command.Use))[1:]
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		at := len(args)
		if strings.Contains(command.Use, "...") {
			at = min(at, len(places)-1)
		}
		if at >= len(places) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return c.completions(command, places[at])
	}
	register := func(flag *pflag.Flag) {
		// Registering fails only for a flag that is not there, or that has been registered.
		_ = command.RegisterFlagCompletionFunc(flag.Name, func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			place, _ := pflag.UnquoteUsage(flag)
			return c.completions(nil, place)
		})
	}
	command.Flags().VisitAll(register)
	command.PersistentFlags().VisitAll(register)
}

// completions fills a place of a usage line, such as KEY or manual|auto|loop.
func (c *cli) completions(command *cobra.Command, place string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	if place == "SETTING=VALUE" {
		for _, setting := range c.settingKeys() {
			found = append(found, strings.Replace(setting, "\t", "=\t", 1))
		}
		return found, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	tickets := func() []cobra.Completion { return c.ticketKeys(command) }
	offers := map[string]offer{
		"KEY": tickets, "BLOCKER...": tickets, "PROJECT": c.projectKeys, "SETTING": c.settingKeys, "AGENT": c.agentNames,
		"KIND": valuesOf[ticket.Kind], "DEPTH": valuesOf[ticket.Depth], "LANE": valuesOf[ticket.Lane],
		"COLUMN": valuesOf[ticket.Column], "RELEASE": valuesOf[ticket.OnRelease],
	}
	for word := range strings.SplitSeq(place, "|") {
		switch {
		case word == "FILE" || word == "PATH":
			return nil, cobra.ShellCompDirectiveDefault
		case offers[word] != nil:
			found = append(found, offers[word]()...)
		case word != place && word == strings.ToLower(word) && word[0] != '-':
			found = append(found, word)
		}
	}
	return found, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func valuesOf[T ticket.Enum[T]]() (words []cobra.Completion) {
	var kind T
	for _, value := range kind.Values() {
		words = append(words, string(value))
	}
	return words
}

// ticketKeys offers the project's tickets: to a command that presses a control, only those that have it now.
func (c *cli) ticketKeys(command *cobra.Command) (keys []cobra.Completion) {
	var action board.Action
	if command != nil {
		action = board.Action(command.Annotations[pressed])
	}
	request := api.CardsRequest{BoardRequest: api.BoardRequest{Project: c.project(), Archived: action == board.Unarchive}}
	cards, _ := call(c, api.Service.Cards, request)
	for _, card := range cards {
		if action == "" || slices.Contains(card.Actions, action) {
			keys = append(keys, described(card.Key, card.Title))
		}
	}
	return keys
}

func (c *cli) projectKeys() (keys []cobra.Completion) {
	projects, _ := call(c, api.Service.Projects, api.None{})
	for _, project := range projects {
		keys = append(keys, described(project.Key, project.Name))
	}
	return keys
}

func (c *cli) settingKeys() (keys []cobra.Completion) {
	for _, scope := range []string{"", c.project()} {
		settings, _ := call(c, api.Service.Settings, api.SettingsRequest{Project: scope})
		for _, row := range settings.Rows {
			keys = append(keys, described(row.Key, row.Label))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (c *cli) agentNames() (names []cobra.Completion) {
	machine, _ := call(c, api.Service.Machine, api.None{})
	for _, info := range machine.Agents {
		names = append(names, described(info.Name, info.Title))
	}
	return names
}

func described(word, description string) cobra.Completion {
	return cobra.CompletionWithDesc(word, ticket.Plain(description))
}
