// Package window drives the built programs as a user would, on a private Linux desktop.
// Its tests need the window tag and the binaries: run make test-window.
package window

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const patience = 45 * time.Second

// T is the part of testing.T that a desk uses. The benchmarks have their own.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
	Failed() bool
	Cleanup(func())
}

// Desk is a user's machine: a home folder, a data folder and an environment with nothing of the real ones.
type Desk struct {
	T
	Folder, Data string
	Env          []string
}

// NewDesk makes an empty desk. It has no display until OpenDisplay.
func NewDesk(t T) *Desk {
	d := &Desk{T: t}
	folder, err := os.MkdirTemp("", "desk")
	d.Check(err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	d.Folder, d.Data = folder, filepath.Join(folder, "data")
	d.Env = []string{
		"HOME=" + d.Path("home"), "ROPEWALK_HOME=" + d.Data, "PATH=" + os.Getenv("PATH"), "SHELL=/bin/sh", "LANG=C.UTF-8",
		"ROPEWALK_BIN=" + os.Getenv("ROPEWALK_BIN"), "GIT_CONFIG_NOSYSTEM=1", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + d.Path("no-bus"), "DBUS_SESSION_BUS_ADDRESS=unix:path=" + d.Path("bus"),
	}
	d.Write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	return d
}

// Check fails on an error.
func (d *Desk) Check(err error) {
	d.Helper()
	if err != nil {
		d.Fatalf("%v", err)
	}
}

// Await waits for a condition.
func (d *Desk) Await(what string, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Path names a file of the desk.
func (d *Desk) Path(name string) string { return filepath.Join(d.Folder, name) }

// Write writes a file of the desk, and returns its path.
func (d *Desk) Write(name, text string) string {
	d.Check(os.MkdirAll(filepath.Dir(d.Path(name)), 0o700))
	d.Check(os.WriteFile(d.Path(name), []byte(text), 0o600))
	return d.Path(name)
}

// Binary is the path of a program that make built.
func (d *Desk) Binary(name string) string {
	if os.Getenv("ROPEWALK_BIN") == "" {
		d.Fatalf("Set ROPEWALK_BIN to the absolute path of build/bin, as make does.")
	}
	return filepath.Join(os.Getenv("ROPEWALK_BIN"), name)
}

func (d *Desk) command(args ...string) *exec.Cmd {
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = d.Folder, append([]string{}, d.Env...)
	return command
}

// Run runs a program to its successful end, and returns what it printed.
func (d *Desk) Run(args ...string) string {
	d.Helper()
	var problems bytes.Buffer
	command := d.command(args...)
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		d.Fatalf("%s: %v\n%s%s", strings.Join(args, " "), err, output, &problems)
	}
	return strings.TrimSpace(string(output))
}

// Rope runs the command line.
func (d *Desk) Rope(args ...string) string {
	d.Helper()
	return d.Run(append([]string{d.Binary("rope")}, args...)...)
}

// Ticket is the part of rope show that tests read.
type Ticket struct {
	Key, Column, Chip, Caption, Worktree, Proof string
	Conflicts                                   []struct{ With string }
	Stop                                        *struct{ Subject string }
}

// Show reads a ticket.
func (d *Desk) Show(key string) (ticket Ticket) {
	d.Helper()
	d.Check(json.Unmarshal([]byte(d.Rope("show", key, "--json")), &ticket))
	return ticket
}

// UseAgent makes the scripted agent the implementer.
func (d *Desk) UseAgent(script string) {
	d.Write("data/config.yaml", fmt.Sprintf("agents:\n  sim: {command: [%q, agent, %q]}\nimplementer: {agent: sim}\n",
		d.Binary("ropewalk-sim"), d.Write("agent.yaml", script)))
}

// Repository makes a repository with one commit and one check, and returns its path.
func (d *Desk) Repository(name, check string) string {
	d.Write(name+"/.ropewalk.yaml", fmt.Sprintf("checks:\n  test: %q\n", check))
	d.Run("sh", "-c", `cd "$0" && git init -q -b main && git add -A && git commit -qm Start`, name)
	return d.Path(name)
}

// Chore files a Quick chore in the Loop lane.
func (d *Desk) Chore(project, title string) {
	d.Helper()
	d.Rope("new", title, "--project", project, "--kind", "chore", "--depth", "quick")
}

// StartEngine starts rope run on a project, and waits until it listens.
func (d *Desk) StartEngine(project string) *Process {
	d.Helper()
	engine := d.Start(nil, d.Binary("rope"), "run", "--project", project)
	d.Await("rope run's socket", func() bool {
		_, err := os.Stat(filepath.Join(d.Data, "control", "engine.sock"))
		return err == nil
	})
	return engine
}
