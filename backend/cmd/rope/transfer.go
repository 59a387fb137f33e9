package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
	"ropewalk/backend/transfer"
)

func (c *cli) export() *cobra.Command {
	return c.command("export [FILE]", "Print the project's whole board as JSON, or write it to a file", 0, 1, func(args []string) (err error) {
		request := api.ExportRequest{Project: c.project()}
		if len(args) == 1 && args[0] != "-" {
			if request.File, err = filepath.Abs(args[0]); err != nil {
				return err
			}
		}
		done, err := call(c, api.Service.Export, request)
		if err := errors.Join(err, c.disconnect()); err != nil {
			return err
		}
		if done.Warning != "" {
			defer fmt.Fprintln(os.Stderr, done.Warning)
		}
		if request.File != "" {
			return c.print(done, func() { c.say("Exported %s to %s.", ticket.Count(done.Tickets, "ticket"), args[0]) })
		}
		_, err = fmt.Fprintln(c.out, done.Text)
		return err
	})
}

func (c *cli) importFile() *cobra.Command {
	return c.command("import FILE", "Restore an export, or file a YAML or JSON list of drafts, all or nothing; - reads standard input", 1, 1, func(args []string) (err error) {
		request := api.ImportRequest{Project: c.project(), Name: args[0]}
		if info, _ := os.Lstat(args[0]); args[0] != "-" && info != nil && info.Mode().IsRegular() {
			request.File, err = filepath.Abs(args[0])
		} else { // Only this process can read its standard input, a pipe, or a link to one.
			request.Data, err = readFile(args[0], ticket.MaxImport)
		}
		if fault.Is(err, fault.TooLarge) {
			return transfer.TooLarge(args[0])
		} else if err != nil {
			return err
		}
		return ask(c, api.Service.Import, request, func(done api.Imported) {
			c.say("Imported %s into %s.", ticket.Count(len(done.Keys), "ticket"), done.Project)
			for _, note := range done.Notes {
				c.say("%s", note)
			}
		})
	})
}
