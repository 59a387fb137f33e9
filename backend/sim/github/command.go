package github

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// Command serves on a free loopback port, prints the base URL on one line, and runs until it is interrupted.
func Command() *cobra.Command {
	var root, token string
	command := &cobra.Command{
		Use:   "github --root DIR --token TOKEN",
		Short: "Serve the bare repositories DIR/OWNER/NAME.git as a GitHub Enterprise would",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			handler, err := New(root, token)
			if err != nil {
				return err
			}
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
			if err != nil {
				return err
			}
			server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
			context.AfterFunc(ctx, func() { _ = server.Close() })
			if _, err := fmt.Fprintf(command.OutOrStdout(), "http://%s\n", listener.Addr()); err != nil {
				return err
			}
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		},
	}
	command.Flags().StringVar(&root, "root", "", "the folder of repositories, where pulls.json is kept too")
	command.Flags().StringVar(&token, "token", "", "the only token that the API accepts")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("root"), command.MarkFlagRequired("token")))
	return command
}
