package model

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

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
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			server := httptest.NewServer(New(loaded))
			defer server.Close()
			defer server.CloseClientConnections()
			if _, err := fmt.Fprintln(command.OutOrStdout(), server.URL); err != nil {
				return err
			}
			<-ctx.Done()
			return nil
		},
	}
}
