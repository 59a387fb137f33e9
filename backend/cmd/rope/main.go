// Command rope is Ropewalk without a window.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"ropewalk/backend/control"
	"ropewalk/backend/fault"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

func main() {
	sandbox.Main()
	run.Main()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	c := &cli{ctx: ctx, out: os.Stdout}
	err := c.root().Execute()
	err = errors.Join(err, c.disconnect())
	stop()
	if err != nil {
		// A mistake in the flags ends their parsing before --json is reached.
		c.json = c.json || slices.Contains(os.Args, "--json")
		c.report(err)
		os.Exit(1)
	}
}

func (c *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use: "rope", Short: "Ropewalk without a window: file tickets, play the Loop, and merge what comes back.",
		Version: control.Version, SilenceErrors: true, SilenceUsage: true,
	}
	// Help and the reference list the commands in the order in which a ticket meets them.
	cobra.EnableCommandSorting = false
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print JSON")
	root.PersistentFlags().StringVar(&c.projectFlag, "project", "", "the `PROJECT`, by key, name or folder (default: the one that holds this folder)")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Set up", []*cobra.Command{c.projectCommand(), c.doctor(), c.agents(), c.config(), c.setupCommand(), c.prompts(), c.login()}},
		{"Write", []*cobra.Command{c.newTicket(), c.edit(), c.lane(), c.block()}},
		{"Bring in and out", []*cobra.Command{c.issues(), c.importFile(), c.export(), c.mcp()}},
		{"Look", []*cobra.Command{c.status(), c.list(), c.home(), c.search(), c.show(), c.logs(), c.diff(), c.snapshots(), c.open()}},
		{"Plan", []*cobra.Command{c.read(), c.interview(), c.save()}},
		{"Review", []*cobra.Command{c.proof(), c.comment(), c.sendComments(), c.qa(), c.app()}},
		{"Learn", []*cobra.Command{c.insights(), c.lessons()}},
		{"Change course", []*cobra.Command{c.steer(), c.revise(), c.radar(), c.landAll()}},
		{"Run", []*cobra.Command{c.run(), c.play(), c.pause(), c.resume()}},
		{"Decide", append(c.actions(), c.reword(), c.restore(), c.archive())},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	c.complete(root)
	return root
}

// reported is a failure whose answer has been printed already.
type reported struct{ error }

func (c *cli) report(err error) {
	cause := fault.From(err)
	if !c.started && cause.Code == fault.Internal {
		cause = fault.New("usage", "%s.", ticket.OneLine(err.Error())).WithRemedy("See `rope --help`.")
	}
	fmt.Fprintln(os.Stderr, "rope:", ticket.Plain(cause.Error()))
	if _, printed := errors.AsType[reported](err); c.json && !printed {
		_ = c.printJSON(map[string]any{"error": cause})
	} else if cause.Detail != "" {
		fmt.Fprintln(os.Stderr, ticket.Plain(cause.Detail))
	}
}
