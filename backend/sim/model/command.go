package model

import (
	"github.com/spf13/cobra"

	"ropewalk/backend/sim/loopback"
	"ropewalk/backend/sim/script"
)

// Command serves on a free loopback port, prints its URL on one line, and runs until it is interrupted.
func Command() *cobra.Command {
	return &cobra.Command{
		Use:   "model SCRIPT",
		Short: "Be a model provider that follows a script",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			loaded, err := script.Load(args[0])
			if err != nil {
				return err
			}
			return loopback.Serve(command, New(loaded))
		},
	}
}
