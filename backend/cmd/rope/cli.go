package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/control"
	"ropewalk/backend/ticket"
)

// cli is one invocation.
type cli struct {
	ctx         context.Context //nolint:containedctx // It lives exactly as long as the invocation.
	out         io.Writer
	json        bool
	projectFlag string
	// started says that the arguments were understood.
	started bool
	role    control.Role
	conn    *control.Conn
}

// command declares a command with between least and most arguments.
func (c *cli) command(use, short string, least, most int, do func(args []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) < least || len(args) > most {
				return fmt.Errorf("the usage is `%s`, with quotes around a text that has spaces", strings.TrimSuffix(command.UseLine(), " [flags]"))
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			c.started = true
			return do(args)
		},
	}
}

func (c *cli) connect() error {
	if c.conn != nil {
		return nil
	}
	data, err := control.DataFolder()
	if err == nil {
		c.conn, err = control.Connect(c.ctx, data, c.role)
	}
	return err
}

func (c *cli) disconnect() error {
	conn := c.conn
	if c.conn = nil; conn == nil {
		return nil
	}
	return conn.Close()
}

type method[Request, Response any] = func(api.Service, context.Context, Request) (Response, error)

func call[Request, Response any](c *cli, method method[Request, Response], request Request) (response Response, err error) {
	if err := c.connect(); err != nil {
		return response, err
	}
	return control.Call(c.ctx, c.conn, method, request)
}

// ask makes a command's last call, and prints the answer.
func ask[Request, Response any](c *cli, method method[Request, Response], request Request, words func(Response)) error {
	response, err := call(c, method, request)
	if err != nil {
		return err
	}
	return c.print(response, func() { words(response) })
}

// print lets go of the engine's lock first, so that a pager that is left open holds nothing up.
func (c *cli) print(value any, words func()) error {
	if err := c.disconnect(); err != nil {
		return err
	}
	if c.json {
		return c.printJSON(value)
	}
	words()
	return nil
}

func (c *cli) printJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (c *cli) say(format string, args ...any) {
	_, _ = io.WriteString(c.out, ticket.Plain(fmt.Sprintf(format, args...))+"\n")
}

// project names the project by --project, or by the current folder.
func (c *cli) project() string {
	if c.projectFlag != "" && c.projectFlag != "." && c.projectFlag != ".." && filepath.Base(c.projectFlag) == c.projectFlag {
		return c.projectFlag
	}
	// A current folder that is gone leaves no path, and the service says that it finds no project.
	path, _ := filepath.Abs(c.projectFlag)
	return path
}
