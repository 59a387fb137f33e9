package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func (c *cli) steer() *cobra.Command {
	var bead int
	command := c.command("steer KEY TEXT", "Send a ticket's running agents a message, which each hears at its next turn", 2, 2, func(args []string) error {
		request := api.ActRequest{Key: args[0], Action: board.Steer, Text: args[1]}
		if bead != 0 {
			view, err := call(c, api.Service.Ticket, api.TicketRef{Key: args[0]})
			if err != nil {
				return err
			}
			at := slices.IndexFunc(view.BeadList, func(one api.Bead) bool { return one.ID == bead })
			if at < 0 {
				return fault.New(fault.NotFound, "%s has no bead %d.", view.Key, bead)
			}
			request.Step = view.BeadList[at].Step
		}
		return c.act(request)
	})
	command.Flags().IntVar(&bead, "bead", 0, "tell only this bead's agent")
	return command
}

// criteriaEdits are the flags of `rope revise`.
type criteriaEdits struct{ change, add, remove []string }

func (edits criteriaEdits) apply(criteria []artifact.Criterion) ([]artifact.Criterion, error) {
	var ids []string
	for _, criterion := range criteria {
		ids = append(ids, criterion.ID)
	}
	find := func(id string) (int, error) {
		at := slices.IndexFunc(criteria, func(criterion artifact.Criterion) bool { return strings.EqualFold(criterion.ID, strings.TrimSpace(id)) })
		if at < 0 {
			return 0, fault.New(fault.NotFound, "There is no criterion %s.", ticket.Shorten(id, 40)).WithRemedy("It has: %s.", strings.Join(ids, ", "))
		}
		return at, nil
	}
	for _, id := range edits.remove {
		at, err := find(id)
		if err != nil {
			return nil, err
		}
		criteria = slices.Delete(criteria, at, at+1)
	}
	for _, change := range edits.change {
		id, text, given := strings.Cut(change, "=")
		if !given {
			return nil, fault.New("usage", "--change takes an id and the new text, as in 'AC2=The total is 4.'")
		}
		at, err := find(id)
		if err != nil {
			return nil, err
		}
		criteria[at].Text = text
	}
	for _, text := range edits.add {
		criteria = append(criteria, artifact.Criterion{Text: text})
	}
	return criteria, nil
}

func (c *cli) revise() *cobra.Command {
	var edits criteriaEdits
	var confirmed bool
	request := api.ActRequest{Action: board.Revise}
	command := c.command("revise KEY", "Show which beads a change of criteria would touch, and with --yes make it", 1, 1, func(args []string) error {
		view, err := call(c, api.Service.Ticket, api.TicketRef{Key: args[0]})
		if err != nil {
			return err
		}
		request.Key = view.Key
		if request.Criteria, err = edits.apply(view.Revisable); err != nil {
			return err
		}
		if confirmed {
			return c.act(request)
		}
		return ask(c, api.Service.PreviewRevision, api.RevisionRequest{Key: view.Key, Criteria: request.Criteria}, c.sayRevision)
	})
	flags := command.Flags()
	flags.StringArrayVar(&edits.change, "change", nil, "ID=TEXT: a criterion's new text")
	flags.StringArrayVar(&edits.add, "add", nil, "a new criterion")
	flags.StringSliceVar(&edits.remove, "remove", nil, "the id of a criterion that is no longer wanted")
	flags.StringVar(&request.Text, "note", "", "what else the agents should know of it")
	flags.BoolVar(&confirmed, "yes", false, "make the revision")
	flags.StringVar(&request.Subject, "subject", "", "refuse unless it does what the preview with this subject showed")
	command.MarkFlagsOneRequired("change", "add", "remove")
	return command
}

func (c *cli) sayRevision(preview api.RevisionPreview) {
	if len(preview.Changes) == 0 {
		c.say("That changes no criterion.")
		return
	}
	c.table(func() {
		for _, effect := range preview.Effects {
			c.say("Bead %d\t%s\tfor %s\t%s", effect.Bead, effect.Fate, strings.Join(effect.Criteria, ", "), ticket.Shorten(effect.Title, 60))
		}
	})
	if len(preview.Kept) > 0 {
		c.say("Kept as they are: %s.", strings.ReplaceAll(strings.Trim(fmt.Sprint(preview.Kept), "[]"), " ", ", "))
	}
	c.say("Nothing has changed yet. To confirm, add --yes --subject %s.", preview.Subject)
}

func clashLines(card board.Card) (lines []string) {
	for _, clash := range card.Conflicts {
		line := clash.With + " in " + ticket.OneLine(strings.Join(clash.Files, ", "))
		if clash.More > 0 {
			line += fmt.Sprintf(" and %d more", clash.More)
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *cli) radar() *cobra.Command {
	return c.command("radar", "List the live branches that would conflict with each other or with the base", 0, 0, func([]string) error {
		return ask(c, api.Service.Radar, api.ProjectRef{Project: c.project()}, func(cards []board.Card) {
			for _, card := range cards {
				for _, line := range clashLines(card) {
					c.say("%s conflicts with %s", card.Key, line)
				}
			}
			if len(cards) == 0 {
				c.say("No live branch conflicts.")
			}
		})
	})
}

func (c *cli) landAll() *cobra.Command {
	var request api.LandRequest
	command := c.command("land-all", "Merge the ready tickets one by one, each brought up to date and checked first", 0, 0, func([]string) error {
		request.Project = c.project()
		return ask(c, api.Service.LandAll, request, func(lineup api.Lineup) {
			if c.sayCards(lineup.Line); request.Stop {
				c.say("Nothing more will land.")
			} else if len(lineup.Line) == 0 {
				c.say("No ticket would land.")
			}
			for _, held := range lineup.HeldBack {
				c.say("%s stays. %s", held.Key, held.Reason)
			}
		})
	})
	flags := command.Flags()
	flags.BoolVar(&request.Preview, "dry-run", false, "only say what would land, and in what order")
	flags.BoolVar(&request.Stop, "stop", false, "land nothing more")
	flags.StringSliceVar(&request.Without, "without", nil, "the key of a ready ticket to leave out")
	flags.StringVar(&request.Subject, "subject", "", "refuse unless the same commits land as --dry-run --json gave")
	command.MarkFlagsMutuallyExclusive("dry-run", "stop")
	return command
}
