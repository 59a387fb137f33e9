package step

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/testreport"
	"ropewalk/backend/ticket"
	"ropewalk/backend/turn"
)

// A failing command's result keeps this much of the start and of the end of its output. The log keeps all.
const (
	keptStart = 2 << 10
	keptEnd   = 6 << 10
)

// ends keeps both ends of a stream: compilers put the cause first, and test runners last.
type ends struct {
	mu         sync.Mutex
	start, end []byte
	dropped    bool
}

func (e *ends) Write(data []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	room := min(keptStart-len(e.start), len(data))
	e.start, e.end = append(e.start, data[:room]...), append(e.end, data[room:]...)
	if len(e.end) > keptEnd {
		e.end, e.dropped = append(e.end[:0], e.end[len(e.end)-keptEnd:]...), true
	}
	return len(data), nil
}

func (e *ends) String() string {
	gap := ""
	if e.dropped {
		gap = "\n[…]\n"
	}
	return ticket.Lines(strings.ToValidUTF8(string(e.start)+gap+string(e.end), ""))
}

// logged runs something that prints, as one command of the log. An error means that it could not run at all.
func logged(ctx context.Context, log *runlog.Writer, check ticket.Check, limit time.Duration, do func(context.Context, io.Writer) error) (artifact.CommandResult, error) {
	started := time.Now()
	id := fmt.Sprintf("command-%d", started.UnixNano())
	log.Add(runlog.Entry{Kind: runlog.Command, ID: id, Title: check.Command, Status: runlog.Running})
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	kept := &ends{}
	err := do(limited, io.MultiWriter(kept, log.Stream(runlog.Output, id)))

	result := artifact.CommandResult{Check: check, Passed: err == nil, Millis: time.Since(started).Milliseconds(), Run: log.Run, LogIDs: []string{id}}
	entry := runlog.Entry{Kind: runlog.Command, ID: id, Title: check.Command, Status: runlog.OK}
	if err != nil {
		entry.Status, result.Output = runlog.Failed, kept.String()
	}
	if exit, ok := errors.AsType[*sandbox.ExitError](err); ok {
		result.ExitCode, err = exit.Code, nil
	} else if err != nil && limited.Err() != nil && ctx.Err() == nil {
		result.TimedOut, err = true, nil
		result.Output += fmt.Sprintf("\n[Stopped after %s.]", limit)
	}
	log.Add(entry)
	return result, err
}

// shell is one of the project's commands, in the sandbox, with the environment that its private tools need.
func (p Place) shell(script string, out io.Writer) sandbox.Command {
	site, _ := p.grantedSite()
	if _, err := os.Stat(filepath.Join(site.Tools, "env")); err == nil {
		script = `. "$ROPEWALK_TOOLS/env"` + "\n" + script
	}
	return sandbox.Command{Args: sandbox.Shell(script), Site: &site, Stdout: out, Stderr: out}
}

// command runs one of the project's commands, and reads which tests it ran. Listeners get all that it prints.
func (p Place) command(ctx context.Context, log *runlog.Writer, check ticket.Check, limit time.Duration, listeners ...io.Writer) (artifact.CommandResult, error) {
	if check.Exclusive {
		release, err := turn.Take(ctx, fmt.Sprint(p.Data, " exclusive ", p.Project.ID))
		if err != nil {
			return artifact.CommandResult{}, err
		}
		defer release()
	}
	// All of a ticket's commands can write its temp folder, so the app works there without following links.
	reports, reader := "reports-"+rand.Text()[:8], testreport.NewReader()
	temp, err := p.openTemp()
	if err != nil {
		return artifact.CommandResult{}, err
	}
	defer temp.Close()
	defer temp.RemoveAll(reports) //nolint:errcheck // It goes with the temp folder at the latest.
	if err := temp.Mkdir(reports, 0o700); err != nil {
		return artifact.CommandResult{}, err
	}
	result, err := logged(ctx, log, check, limit, func(ctx context.Context, out io.Writer) error {
		_, secrets := p.grantedSite()
		masked := runlog.NewMask(secrets...).Filter(io.MultiWriter(append(listeners, out, reader)...))
		defer masked.Close()
		command := p.shell(check.Command, masked)
		command.Env = map[string]string{"ROPEWALK_REPORTS": filepath.Join(p.temp(), reports)}
		return sandbox.Run(ctx, command)
	})
	result.Tests = reader.Tests()
	result.Tests.ReadFolder(temp.FS(), reports)
	result.Tests = result.Tests.Within(p.Folder())
	result.RanNone = reader.RanNone(result.Tests)
	if !result.Passed && !result.TimedOut {
		result.Failures = result.Tests.Having(testreport.Failed, testreport.Broken)
	} else if result.Passed {
		// A pipe can swallow the exit status. The proof flags that, since a test may also print such lines on purpose.
		result.Failures = result.Tests.Having(testreport.Failed)
	}
	return result, err
}

func (p Place) openTemp() (*os.Root, error) {
	if err := os.MkdirAll(p.temp(), 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(p.temp())
}

func named(command string) ticket.Check {
	return ticket.Check{Name: ticket.Shorten(command, 60), Command: command}
}

// inOrder runs commands until one fails.
func (p Place) inOrder(ctx context.Context, log *runlog.Writer, commands []string, limit time.Duration) (artifact.Results, error) {
	results := artifact.Results{}
	for _, command := range commands {
		result, err := p.command(ctx, log, named(command), limit)
		if results = append(results, result); err != nil || !result.Passed {
			return results, err
		}
	}
	return results, nil
}

// checks runs every check. A red one runs once more, and is flaky if it then passes.
func (p Place) checks(ctx context.Context, log *runlog.Writer, checks []ticket.Check) (artifact.Results, error) {
	results := artifact.Results{}
	for _, check := range checks {
		result, err := p.command(ctx, log, check, p.Ticket.Settings.CheckTimeout)
		if err == nil && !result.Passed && !result.TimedOut {
			first := result
			if result, err = p.command(ctx, log, check, p.Ticket.Settings.CheckTimeout); result.Passed {
				result.Flaky, result.Failures = true, first.Failures
			} else {
				result.FlakyTests = slices.DeleteFunc(first.Failures, func(name string) bool { return result.Tests[name] >= testreport.Failed })
			}
			result.LogIDs = slices.Concat(first.LogIDs, result.LogIDs)
		}
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// describe gives failing commands with their output, for a note or an error's details.
func describe(red artifact.Results) string {
	var parts []string
	for _, result := range red {
		ending := fmt.Sprintf("exit status %d", result.ExitCode)
		if result.TimedOut {
			ending = "timed out"
		}
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("$ %s\n%s", result.Command, result.Output))+"\n("+ending+")")
	}
	return strings.Join(parts, "\n\n")
}
