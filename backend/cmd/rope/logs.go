package main

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/control"
	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// logLine is an entry with its run.
type logLine struct {
	Run int64 `json:"run"`
	runlog.Entry
}

// logReader prints a ticket's logs a page at a time, and remembers how far it has come in each.
type logReader struct {
	*cli
	query   runlog.Query
	only    int64
	follow  bool
	offsets map[int64]int64
	printed int
	// headed is the run whose heading came last. Runs that are followed side by side take turns.
	headed int64
}

func (r *logReader) filtered() bool { return r.query.Search != "" || len(r.query.Kinds) > 0 }

func (c *cli) logs() *cobra.Command {
	reader := &logReader{cli: c, offsets: map[int64]int64{}}
	var kinds []string
	command := c.command("logs KEY", "Print a ticket's logs, run by run", 1, 1, func(args []string) error {
		for _, name := range kinds {
			kind, err := ticket.Parse("kind of log entry", runlog.Kind(name), runlog.Message)
			if err != nil {
				return err
			}
			reader.query.Kinds = append(reader.query.Kinds, kind)
		}
		return reader.read(args[0])
	})
	flags := command.Flags()
	flags.BoolVarP(&reader.follow, "follow", "f", false, "go on until the ticket stops moving; with --json, print an object per line")
	flags.Int64Var(&reader.only, "run", 0, "only this run")
	flags.StringSliceVar(&kinds, "kind", nil, "only these kinds: prompt, message, thinking, tool, edit, command, output, note, error")
	flags.StringVar(&reader.query.Search, "search", "", "only the entries that hold this text")
	return command
}

func (r *logReader) read(key string) (err error) {
	var changes api.Changes
	for {
		if r.follow {
			if changes, err = call(r.cli, api.Service.Changes, api.ChangesRequest{Epoch: changes.Epoch, After: changes.Number}); err != nil {
				return r.interrupted(key, err)
			}
		}
		view, err := call(r.cli, api.Service.Ticket, api.TicketRef{Key: key})
		if err != nil {
			return r.interrupted(key, err)
		}
		// With no engine running, nothing more can come.
		more := r.follow && r.conn.Remote() && (view.Chip.Moving() || !view.Until.IsZero())
		if r.only != 0 && !slices.ContainsFunc(view.Runs, func(run ticket.Run) bool { return run.ID == r.only }) {
			return fault.New(fault.NotFound, "%s has no run %d.", view.Key, r.only)
		}
		for _, run := range view.Runs {
			if err == nil && (r.only == 0 || r.only == run.ID) {
				err = r.printRun(key, run)
			}
		}
		if err != nil {
			return r.interrupted(key, err)
		}
		if !more {
			break
		}
	}
	if r.closeList(); !r.json && len(r.offsets) == 0 {
		r.say("%s has no runs yet.", ticket.CleanKey(key))
	} else if !r.json && r.filtered() && r.printed == 0 {
		r.say("No entry matches.")
	}
	return nil
}

func (r *logReader) closeList() {
	switch list := r.json && !r.follow; {
	case list && r.printed == 0:
		r.say("[]")
	case list:
		r.say("]")
	}
}

// interrupted ends a follow quietly on Ctrl+C, and prints what is left when the engine goes away.
func (r *logReader) interrupted(key string, err error) error {
	switch {
	case r.follow && r.ctx.Err() != nil:
		return nil
	case r.follow && (fault.Is(err, control.EngineEnded) || fault.Is(err, fault.EngineClosed)):
		_ = r.disconnect()
		return r.read(key)
	}
	return err
}

func (r *logReader) printRun(key string, run ticket.Run) error {
	offset, begun := r.offsets[run.ID]
	heading := func() {
		if !r.json && r.headed != run.ID {
			r.headed = run.ID
			r.say("== Run %d: %s, attempt %d, %s ==", run.ID, run.Title, run.Attempt, cmp.Or(run.Seat, "by the app"))
		}
	}
	if !begun && !r.filtered() {
		heading()
	}
	for more := true; more; {
		r.query.After, r.query.Limit = &offset, 5000
		page, err := call(r.cli, api.Service.Log, api.LogRequest{Key: key, Run: run.ID, Query: r.query})
		// A reader that stalls must not keep the engine's lock.
		if err == nil && !r.conn.Remote() {
			err = r.disconnect()
		}
		for _, entry := range page.Entries {
			if err == nil {
				heading()
				err = r.printEntry(logLine{run.ID, entry})
			}
		}
		if err != nil {
			return err
		}
		offset, more = page.End, page.HasLater
		r.offsets[run.ID] = offset
	}
	return nil
}

func (r *logReader) printEntry(line logLine) error {
	r.printed++
	if r.json && !r.follow {
		before := ","
		if r.printed == 1 {
			before = "["
		}
		if _, err := io.WriteString(r.out, before); err != nil {
			return err
		}
	}
	if r.json {
		return r.printJSON(line)
	}
	if line.Kind != runlog.Output {
		r.say("%s", strings.TrimSpace("["+string(line.Kind)+"] "+strings.Join(nonEmpty([]string{line.Title, line.Status}), " · ")))
	}
	if text := strings.TrimRight(line.Text, "\n"); text != "" {
		r.say("%s", indent(text))
	}
	return nil
}
