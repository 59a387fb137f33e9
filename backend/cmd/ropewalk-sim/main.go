// Command ropewalk-sim runs the test doubles as real processes.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"ropewalk/backend/sim/acpagent"
	"ropewalk/backend/sim/github"
	"ropewalk/backend/sim/kernel"
	"ropewalk/backend/sim/linear"
	"ropewalk/backend/sim/model"
)

func main() {
	root := &cobra.Command{Use: "ropewalk-sim", Short: "Stand-ins for the programs and services that Ropewalk drives", SilenceUsage: true}
	root.AddCommand(github.Command(), kernel.Command(), linear.Command(), model.Command(), &cobra.Command{
		Use:   "agent SCRIPT",
		Short: "Be an ACP agent that follows a script",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return acpagent.Serve(args[0], os.Stdin, os.Stdout) },
	})
	if root.Execute() != nil {
		os.Exit(1)
	}
}
