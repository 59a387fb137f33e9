package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// state is a card's chip and caption.
func state(card board.Card) string {
	parts := []string{card.ChipLabel, card.Caption, card.Remark}
	if card.NotLanded != "" {
		parts = append(parts, "Not landed. "+card.NotLanded)
	}
	for _, clash := range card.Conflicts {
		parts = append(parts, "conflicts with "+clash.With)
	}
	if !card.Until.IsZero() {
		parts = append(parts, fmt.Sprintf("until %s (%s left)", card.Until.Local().Format(time.DateTime), max(time.Until(card.Until), 0).Round(time.Second)))
	}
	return strings.Join(nonEmpty(parts), " · ")
}

func nonEmpty(texts []string) (kept []string) {
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

func spend(usage ticket.Usage) string {
	cost, tokens := fmt.Sprintf("$%.2f", usage.CostUSD), humanize.Comma(usage.Tokens)+" tokens"
	switch {
	case usage.Tokens == 0:
		return cost
	case usage.Subscription && usage.CostUSD > 0:
		return cost + " for " + tokens + " (partly on a subscription)"
	case usage.Subscription:
		return tokens + " (on a subscription)"
	case usage.CostUSD == 0:
		return tokens + " (no cost reported)"
	}
	return cost + " for " + tokens
}

func (c *cli) sayCards(cards []board.Card) {
	c.table(func() {
		for _, card := range cards {
			c.say("%s\t%s\t%s\t%s\t%s", card.Key, card.Column.Title(), ticket.Capital(string(card.Lane)), ticket.Shorten(card.Title, 50), state(card))
		}
	})
}

func (c *cli) list() *cobra.Command {
	var request api.CardsRequest
	command := c.command("list", "List the project's tickets", 0, 0, func([]string) error {
		request.Project = c.project()
		return ask(c, api.Service.Cards, request, func(cards []board.Card) {
			if c.sayCards(cards); len(cards) == 0 {
				c.say("No tickets. File one with `rope new TITLE`.")
			}
		})
	})
	command.Flags().StringVar((*string)(&request.Column), "column", "", "one `COLUMN`, in the board's order")
	command.Flags().StringVar((*string)(&request.Filter), "only", "", "only those of a counter: `needs_you|advancing|in_loop`")
	command.Flags().BoolVar(&request.Archived, "archived", false, "include archived tickets")
	return command
}

func (c *cli) sayHub(hub board.Hub) {
	parts := []string{hub.State}
	for _, counter := range hub.Counters {
		parts = append(parts, fmt.Sprintf("%d %s", counter.Count, counter.Label))
	}
	c.say("%s", strings.Join(parts, " · "))
}

func (c *cli) status() *cobra.Command {
	return c.command("status", "Show the Loop's state, its counters and the top of each column", 0, 0, func([]string) error {
		return ask(c, api.Service.Board, api.BoardRequest{Project: c.project()}, func(view api.Board) {
			c.sayHub(view.Hub)
			c.say("%s today", spend(view.Today))
			for _, column := range view.Columns {
				c.say("\n%s %d", column.Title, column.Count)
				c.sayCards(column.Cards)
			}
		})
	})
}

func (c *cli) home() *cobra.Command {
	var since time.Duration
	command := c.command("home", "List what needs you in all projects, and what has happened", 0, 0, func([]string) error {
		return ask(c, api.Service.Home, api.HomeRequest{Since: time.Now().Add(-since)}, func(home api.Home) {
			c.say("Needs you: %d", home.Count)
			c.sayCards(append(home.NeedsYou, home.Stopped...))
			if len(home.Away) > 0 {
				c.say("\nWhile you were away")
			}
			c.table(func() {
				for _, happening := range home.Away {
					c.say("%s\t%s\t%s", happening.At.Local().Format("Jan 2 15:04"), happening.Key, happening.Text)
				}
			})
		})
	})
	command.Flags().DurationVar(&since, "since", 24*time.Hour, "how far to look back")
	return command
}

func (c *cli) search() *cobra.Command {
	return c.command("search WORD...", "Search titles, texts and artifacts: of all projects, or of --project", 1, 100, func(args []string) error {
		request := api.SearchRequest{Text: strings.Join(args, " ")}
		if c.projectFlag != "" {
			request.Project = c.project()
		}
		return ask(c, api.Service.Search, request, func(hits []api.Hit) {
			c.table(func() {
				for _, hit := range hits {
					c.say("%s\t%s\t%s", hit.Card.Key, ticket.Shorten(hit.Card.Title, 50), cmp.Or(hit.Excerpt, state(hit.Card)))
				}
			})
			if len(hits) == 0 {
				c.say("No ticket matches.")
			}
		})
	})
}

func (c *cli) archive() *cobra.Command {
	var preview bool
	command := c.command("archive [KEY]", "Archive a finished ticket, or all of the project's", 0, 1, func(args []string) error {
		if len(args) == 1 && preview {
			return fault.New("usage", "--dry-run takes no key.")
		}
		if len(args) == 1 {
			return c.act(api.ActRequest{Key: args[0], Action: board.Archive})
		}
		return ask(c, api.Service.ArchiveFinished, api.ArchiveRequest{Project: c.project(), Preview: preview}, func(done api.Archival) {
			verb := "Archived"
			if preview {
				verb = "Would archive"
			}
			c.say("%s %s.", verb, ticket.Count(done.Count, "finished ticket"))
			for _, held := range done.HeldBack {
				c.say("%s stays. %s", held.Key, held.Reason)
			}
		})
	})
	command.Flags().BoolVar(&preview, "dry-run", false, "without a key: only say what would be archived")
	return command
}
