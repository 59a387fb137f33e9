// Package sandbox starts every child process: confined where the system can, and never outliving the app.
package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"ropewalk/backend/fault"
)

// CodeNoProgram is the fault code for a program that is not installed.
const CodeNoProgram = "program_not_found"

// Site is the place that a confined command works in. Paths are absolute, and any may be empty.
type Site struct {
	Worktree string // writable, apart from its .git file
	Checkout string // the user's own files: out of sight
	GitDir   string // read-only
	Data     string // out of sight, apart from its agents folder
	Temp     string // writable, and TMPDIR
	Cache    string // writable; package managers are pointed here
	Tools    string // readable, and ROPEWALK_TOOLS; its bin comes first on PATH
	Installs bool   // makes Tools writable
	Hidden   []string
	// Readable and Writable are what the user has approved for the project, even if it would be hidden.
	Readable, Writable []string
	Env                map[string]string
}

// State is an agent's state folder or file. It is visible and writable even if the site hides it.
type State struct {
	Path string
	// ReadOnly lists the settings, hooks and plugins within Path, absolute or relative to it. A missing one is
	// created empty, so that the agent cannot supply it: a file if its name has an extension, else a folder.
	ReadOnly []string
}

// Command describes a child process.
type Command struct {
	Args []string
	// Site confines the command. Without one it is trusted, and gets the user's whole environment.
	Site *Site
	// Dir defaults to the site's worktree.
	Dir string
	Env map[string]string
	// PassEnv lets more of the user's variables through the allowlist, by name or as PREFIX*.
	PassEnv []string
	// Readable and Writable open more files, folders or sockets, even hidden ones.
	Readable, Writable []string
	// ReadOnly keeps the command from writing the worktree.
	ReadOnly       bool
	States         []State
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// ExitError reports a command that ran and failed.
type ExitError struct {
	// Code is the exit status, or 128 plus the signal that ended the command.
	Code int
	// Stderr is the end of what it printed there.
	Stderr string
}

func (e *ExitError) Error() string {
	if text := strings.TrimSpace(e.Stderr); text != "" {
		return fmt.Sprintf("exit status %d: %s", e.Code, text)
	}
	return fmt.Sprintf("exit status %d", e.Code)
}

// Run starts the command and waits for it.
func Run(ctx context.Context, c Command) error {
	p, err := Start(ctx, c)
	if err != nil {
		return err
	}
	return p.Wait()
}

// Output runs the command and returns its standard output, also when it fails.
func Output(ctx context.Context, c Command) ([]byte, error) {
	var out cappedBuffer
	c.Stdout = &out
	err := Run(ctx, c)
	return out.buffer.Bytes(), err
}

const outputLimitMB = 256

type cappedBuffer struct{ buffer bytes.Buffer }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.buffer.Len()+len(p) > outputLimitMB<<20 {
		return 0, fault.New(fault.TooLarge, "The command printed more than %d MB.", outputLimitMB)
	}
	return b.buffer.Write(p)
}
