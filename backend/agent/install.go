package agent

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

func (c Catalog) installDir(p profile) string {
	return filepath.Join(c.Data, "agents", p.name)
}

// Install puts the tested release of a known agent into the data folder, with npm. A failure leaves what was there.
func (c Catalog) Install(ctx context.Context, name string, out io.Writer) error {
	p := profileFor(name, nil)
	if p.pkg == "" {
		return fault.New(CodeNoAgent, "Ropewalk cannot install %q.", name).WithRemedy("It can install opencode, claude, codex and gemini.")
	}
	if _, err := sandbox.LookPath("npm"); err != nil {
		return fault.New(CodeInstall, "Installing %s needs npm, which was not found.", p.title).
			WithRemedy("Install Node.js 22 or newer, then try again.")
	}
	target := c.installDir(p)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(target), ".installing-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()

	commands := [][]string{{"npm", "install", "--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund", p.pkg + "@" + p.version}}
	if p.installScript != "" {
		commands = append(commands, []string{"node", filepath.Join(staging, "node_modules", p.pkg, p.installScript)})
	}
	for _, args := range commands {
		// There is no site: npm needs the user's own registry settings, and no project's code is involved.
		err := sandbox.Run(ctx, sandbox.Command{Args: args, Dir: staging, Stdout: out, Stderr: out})
		if exit, failed := errors.AsType[*sandbox.ExitError](err); failed && ctx.Err() == nil {
			return fault.New(CodeInstall, "%s could not be installed: %s exited with code %d.", p.title, args[0], exit.Code).
				WithRemedy("Check your network and npm settings, then try again.").WithDetail(exit.Stderr)
		} else if err != nil {
			return err
		}
	}
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	return os.Rename(staging, target)
}
