// Package agents sets up the real agent programs for tests: pinned releases that talk to the scripted model server,
// with no way out of the machine.
package agents

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/gofrs/flock"
)

// Names lists the agents.
func Names() []string {
	return []string{"opencode", "claude", "codex", "gemini"}
}

func sourceDir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(file)
}

func installDir(name string) string {
	return filepath.Join(sourceDir(), "..", "..", "..", "build", "tools", "agents", name)
}

func binDir(name string) string {
	return filepath.Join(installDir(name), "node_modules", ".bin")
}

// Install puts an agent and a Node that is recent enough into build/tools/agents.
// It needs the network only when a lock file has changed.
func Install(name string) error {
	if !slices.Contains(Names(), name) {
		return fmt.Errorf("there is no agent %q", name)
	}
	return errors.Join(install("node"), install(name))
}

// InstallPnpm puts the pinned pnpm beside the agents, and returns its folder for PATH.
func InstallPnpm() (string, error) { return binDir("pnpm"), install("pnpm") }

func install(name string) error {
	dir := installDir(name)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()

	pinned, err := os.ReadFile(filepath.Join(sourceDir(), name, "package-lock.json"))
	stamp := filepath.Join(dir, "installed")
	if installed, _ := os.ReadFile(stamp); err != nil || bytes.Equal(installed, pinned) {
		return err
	}
	if err := errors.Join(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(filepath.Join(sourceDir(), name)))); err != nil {
		return err
	}
	commands := [][]string{{"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"}}
	if name == "opencode" {
		commands = append(commands, []string{"node", "node_modules/opencode-ai/postinstall.mjs"})
	}
	for _, args := range commands {
		command := exec.CommandContext(context.Background(), args[0], args[1:]...)
		command.Dir = dir
		if printed, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("installing %s: %w\n%s", name, err, printed)
		}
	}
	return os.WriteFile(stamp, pinned, 0o600)
}
