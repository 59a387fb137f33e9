package github

import (
	"errors"

	"github.com/spf13/cobra"

	"ropewalk/backend/sim/loopback"
)

// Command serves on a free loopback port, prints the base URL on one line, and runs until it is interrupted.
func Command() *cobra.Command {
	var root, token string
	command := &cobra.Command{
		Use:   "github --root DIR --token TOKEN",
		Short: "Serve the bare repositories DIR/OWNER/NAME.git as a GitHub Enterprise would",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			handler, err := New(root, token)
			if err != nil {
				return err
			}
			return loopback.Serve(command, handler)
		},
	}
	command.Flags().StringVar(&root, "root", "", "the folder of repositories, where pulls.json is kept too")
	command.Flags().StringVar(&token, "token", "", "the only token that the API accepts")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("root"), command.MarkFlagRequired("token")))
	return command
}
