package main

import (
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// escapeless keeps a diff's bytes from steering a terminal.
type escapeless struct{ io.Writer }

func (e escapeless) Write(data []byte) (int, error) {
	_, err := io.WriteString(e.Writer, strings.ReplaceAll(string(data), "\x1b", "␛"))
	return len(data), err
}

func (c *cli) diff() *cobra.Command {
	request, stat := api.DiffRequest{Limit: math.MaxInt32}, false
	command := c.command("diff KEY", "Print what a ticket changes, work in progress included", 1, 1, func(args []string) error {
		request.Key = args[0]
		diff, err := call(c, api.Service.Diff, request)
		if err == nil {
			err = c.disconnect()
		}
		patch := func(out io.Writer) error {
			if stat || diff.Count == 0 {
				return nil
			}
			return git.Repo{Root: diff.GitDir, GitDir: diff.GitDir}.Patch(c.ctx, diff.From, diff.To, out)
		}
		switch {
		case err != nil:
			return err
		case c.json:
			var text strings.Builder
			if err := patch(&text); err != nil {
				return err
			}
			return c.printJSON(struct {
				api.Diff
				Patch string `json:"patch"`
			}{diff, text.String()})
		case stat:
			c.sayFiles(diff)
		case isatty.IsTerminal(os.Stdout.Fd()):
			return patch(escapeless{c.out})
		}
		return patch(c.out)
	})
	command.Flags().IntVar(&request.Bead, "bead", 0, "only this bead")
	command.Flags().StringVar(&request.Snapshot, "snapshot", "", "what this snapshot holds")
	command.Flags().BoolVar(&stat, "stat", false, "only list the files")
	return command
}

func (c *cli) sayFiles(diff api.Diff) {
	c.table(func() {
		for _, file := range diff.Files {
			c.say("%s\t+%d\t-%d\t%s", file.Status, file.Added, file.Removed, file.Path)
		}
	})
	c.say("%s, +%d -%d", ticket.Count(diff.Count, "file"), diff.Added, diff.Removed)
}

func (c *cli) snapshots() *cobra.Command {
	return c.command("snapshots KEY", "List the snapshots taken before each reset or removal of a ticket's worktree", 1, 1, func(args []string) error {
		return ask(c, api.Service.Snapshots, api.TicketRef{Key: args[0]}, func(snapshots []api.Snapshot) {
			c.table(func() {
				for _, snapshot := range snapshots {
					c.say("%.12s\t%s\t%s\t%s", snapshot.Commit, snapshot.At.Local().Format(time.DateTime), snapshot.Reason, snapshot.Ref)
				}
			})
			if len(snapshots) == 0 {
				c.say("No snapshots.")
			}
		})
	})
}

func (c *cli) restore() *cobra.Command {
	return c.command("restore KEY SNAPSHOT", "Put a snapshot's files into the worktree of a ticket that you have taken over, or a finished ticket's on a new branch", 2, 2, func(args []string) error {
		return ask(c, api.Service.RestoreSnapshot, api.SnapshotRequest{Key: args[0], Snapshot: args[1]}, func(restored api.Restored) {
			if restored.Branch != "" {
				c.say("Restored on the new branch %s.", restored.Branch)
			} else {
				c.say("Restored. The files that were there are in a new snapshot.")
			}
		})
	})
}

func (c *cli) open() *cobra.Command {
	var bead int
	command := c.command("open KEY [editor|terminal|folder|evidence]", "Open a ticket's worktree, or the folder of its Manual QA evidence", 1, 2, func(args []string) error {
		with, err := ticket.Parse("way to open a worktree", api.Opener(strings.Join(args[1:], "")), api.Editor)
		if err != nil {
			return err
		}
		return ask(c, api.Service.OpenWorktree, api.OpenRequest{Key: args[0], With: with, Bead: bead}, func(api.None) {})
	})
	command.Flags().IntVar(&bead, "bead", 0, "open the worktree of this unfinished bead")
	return command
}
