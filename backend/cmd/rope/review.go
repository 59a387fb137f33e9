package main

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func (c *cli) proof() *cobra.Command {
	return c.command("proof KEY", "Show what the app's own runs prove of each criterion", 1, 1, func(args []string) error {
		return ask(c, api.Service.Proof, api.TicketRef{Key: args[0]}, func(view api.Proof) {
			if view.Proof == nil {
				c.say("There is no proof yet. It is computed once the ticket is built and tested.")
				return
			}
			if c.say("Tree %.12s: %s.", view.Proof.Tree, view.Summary); view.Stale != "" {
				c.say("Stale. %s", view.Stale)
			}
			for _, verdict := range view.Proof.Criteria {
				c.say("\n%s  %s\n  %s. %s", verdict.ID, ticket.OneLine(verdict.Text), ticket.Capital(string(verdict.Reading)), verdict.Reason)
				for _, evidence := range verdict.Evidence {
					c.say("  $ %s", strings.Join(append([]string{ticket.OneLine(evidence.Command)}, evidence.Tests...), "\n    "))
				}
			}
			c.say("")
			for _, check := range view.Checks {
				c.say("%s: %s %s", outcome(check), check.Name, strings.Join(check.Failures, ", "))
			}
			for _, flag := range view.Proof.Flags {
				c.say("Flagged: %s", flag)
			}
		})
	})
}

func (c *cli) qa() *cobra.Command {
	var note string
	var links, files []string
	command := c.command("qa KEY [ITEM pass|waive|fail|improvement|pending]", "Show the Manual QA checklist, or enter one item", 1, 3, func(args []string) error {
		view, err := call(c, api.Service.ManualQA, api.TicketRef{Key: args[0]})
		switch {
		case err != nil:
			return err
		case view.Current == nil:
			return fault.New(fault.NotFound, "%s has no Manual QA checklist.", ticket.CleanKey(args[0]))
		case len(args) == 1:
			return c.print(view, func() { c.sayQA(view) })
		}
		item, _ := strconv.Atoi(args[1])
		if len(args) < 3 || item < 1 || item > len(view.Current.Items) {
			return fault.New("usage", "Give an item from 1 to %d, and its status.", len(view.Current.Items))
		}
		entry := view.Current.Entries[item-1]
		if entry.Status, entry.Links = artifact.QAStatus(args[2]), append(entry.Links, links...); note != "" {
			entry.Note = note
		}
		for _, file := range files {
			name, err := c.addEvidence(args[0], file)
			if entry.Files = append(entry.Files, name); err != nil {
				return err
			}
		}
		return ask(c, api.Service.EnterQA, api.QAEntryRequest{Key: args[0], Round: view.Current.Number, Item: item, Entry: entry}, c.sayQA)
	})
	command.Flags().StringVar(&note, "note", "", "what you saw; a failure needs one")
	command.Flags().StringArrayVar(&links, "link", nil, "a web address as evidence; may be repeated")
	command.Flags().StringArrayVar(&files, "file", nil, "a `FILE` as evidence; may be repeated")
	return command
}

func (c *cli) addEvidence(key, file string) (string, error) {
	path, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	added, err := call(c, api.Service.AddEvidence, api.Evidence{Key: key, Name: file, File: path})
	return added.Name, err
}

func (c *cli) sayQA(view api.ManualQA) {
	c.say("Round %d", view.Current.Number)
	for i, item := range view.Current.Items {
		entry := view.Current.Entries[i]
		c.say("\n%d. [%s] %s\n%s\n  Expected: %s", i+1, entry.Status, item.Title, indent(strings.Join(item.Steps, "\n")), item.Expected)
		if entered := strings.TrimSpace(strings.Join(append(append([]string{entry.Note}, entry.Links...), entry.Files...), "\n")); entered != "" {
			c.say("%s", indent("You: "+entered))
		}
	}
	for _, coverage := range view.Coverage {
		if len(coverage.Items) == 0 {
			c.say("\nNo item covers %s: %s", coverage.ID, coverage.Text)
		}
	}
}

func (c *cli) comment() *cobra.Command {
	var old bool
	command := c.command("comment KEY [FILE:LINE] TEXT", "Comment on the timeline, or on a line of the diff; there an empty text removes the comment", 2, 3, func(args []string) error {
		colon := strings.LastIndexByte(args[1], ':')
		line, err := strconv.Atoi(args[1][colon+1:])
		switch place := colon >= 0 && err == nil; {
		case len(args) == 2 && (old || place && !strings.ContainsAny(args[1], " \n")):
			return fault.New("usage", "A comment on a line is written `rope comment KEY FILE:LINE TEXT`.")
		case len(args) == 2:
			return ask(c, api.Service.Remark, api.RemarkRequest{Key: args[0], Text: args[1]}, func(view api.Ticket) {
				c.say("It is on the timeline of %s.", view.Key)
			})
		case !place:
			return fault.New("usage", "A place is written FILE:LINE, not %q.", args[1])
		}
		request := api.CommentRequest{Key: args[0], Comment: artifact.Comment{Path: args[1][:colon], Line: line, Old: old, Text: args[2]}}
		return ask(c, api.Service.SetComment, request, func(view api.Ticket) {
			c.say("%s waiting. To send them back: rope send-comments %s", ticket.Count(len(view.Comments), "comment"), view.Key)
		})
	})
	command.Flags().BoolVar(&old, "old", false, "the line is a removed one, counted in the file as it was")
	return command
}

func (c *cli) sendComments() *cobra.Command {
	var combined bool
	command := c.command("send-comments KEY", "Send the line comments back as beads, one for each file", 1, 1, func(args []string) error {
		return ask(c, api.Service.SendComments, api.SendCommentsRequest{Key: args[0], Combined: combined}, c.sayBriefly)
	})
	command.Flags().BoolVar(&combined, "combined", false, "make one bead of them all")
	return command
}

func (c *cli) app() *cobra.Command {
	return c.command("app KEY [start|stop]", "Run the project's app in a ticket's worktree; an engine must be running", 1, 2, func(args []string) error {
		say := func(app api.App) {
			if app.Running {
				c.say("It is running, with its port in %s. Its output is in `rope logs %s`.", app.URL, args[0])
			} else {
				c.say("It is not running. %s", app.Locked)
			}
		}
		switch verb := strings.ToLower(strings.Join(args[1:], "")); verb {
		case "":
			return ask(c, api.Service.App, api.TicketRef{Key: args[0]}, say)
		case "start", "stop":
			return ask(c, api.Service.SetApp, api.AppRequest{Key: args[0], Running: verb == "start"}, say)
		}
		return fault.New("usage", "Say start or stop, not %q.", args[1])
	})
}
