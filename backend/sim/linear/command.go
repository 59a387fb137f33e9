package linear

import (
	"errors"

	"github.com/spf13/cobra"

	"ropewalk/backend/sim/loopback"
)

// Command serves on a free loopback port, prints the API's URL on one line, and runs until it is interrupted.
func Command() *cobra.Command {
	var server Server
	command := &cobra.Command{
		Use:   "linear --file FILE --key KEY",
		Short: "Serve the issues in a JSON file as Linear would",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return loopback.Serve(command, server) },
	}
	command.Flags().StringVar(&server.File, "file", "", "the workspace")
	command.Flags().StringVar(&server.Key, "key", "", "the only API key that it accepts")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("file"), command.MarkFlagRequired("key")))
	return command
}
