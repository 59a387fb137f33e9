package step

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/disk"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// approver returns what decides an agent's tool calls, or nil where it may go ahead. The sandbox keeps a read-only run
// from doing harm, so such a run is supervised only where there is none.
func (j *Job) approver(readOnly bool) func(context.Context, ticket.ToolUse) bool {
	profile := j.Ticket.Settings.Permissions
	if sandbox.Detect().Mechanism == sandbox.None {
		profile = profile.Stricter(j.Project.Unsandboxed)
	} else if readOnly {
		return nil
	}
	if profile.Stricter(ticket.Autonomous) == ticket.Autonomous {
		return nil
	}
	commands := j.commands()
	approved := slices.Concat(commands.Setup, commands.Probes, commands.HookChecks)
	for _, check := range commands.Checks {
		approved = append(approved, check.Command)
	}
	return func(ctx context.Context, use ticket.ToolUse) bool {
		routine := use.EditsWorktree() && !j.leavesByLink(use.Files) || use.Kind == ticket.CommandTool && slices.Contains(approved, strings.TrimSpace(use.Title))
		return use.Kind == ticket.ReadTool || profile == ticket.EditsOnly && routine || j.Engine.Approve(ctx, use)
	}
}

// leavesByLink reports whether a link would take one of the worktree's paths out of it.
func (j *Job) leavesByLink(files []string) bool {
	root, err := os.OpenRoot(j.Folder())
	if err != nil {
		return true
	}
	defer root.Close()
	return slices.ContainsFunc(files, func(file string) bool {
		_, err := root.Stat(file)
		return err != nil && !os.IsNotExist(err)
	})
}

// A granted file is masked line by line up to this size. A larger one is no credential.
const largestCredential = 64 << 10

// grantedSite is the desk's site with the variables, files and sockets that the setup plan was approved with, and the
// values among them that logs must hide.
func (p Place) grantedSite() (site sandbox.Site, secrets []string) {
	site = p.Worktree().Site
	for _, name := range p.Granted.Variables {
		if value, set := os.LookupEnv(name); set {
			site.Env[name], secrets = value, append(secrets, value)
		}
	}
	for _, file := range p.grantedPaths(p.Granted.Files, 0) {
		site.Readable = append(site.Readable, file)
		if info, err := os.Stat(file); err == nil && info.Size() <= largestCredential {
			text, _ := os.ReadFile(file)
			secrets = append(secrets, slices.DeleteFunc(strings.FieldsFunc(string(text), splitsValues), func(word string) bool { return len(word) < 16 })...)
		}
	}
	site.Writable = p.grantedPaths(p.Granted.Sockets, os.ModeSocket)
	return site, secrets
}

func splitsValues(r rune) bool { return strings.ContainsRune(" \t\r\n\"'=,", r) }

// grantedPaths keeps those of the kind that was approved. Nothing of Ropewalk's own can be granted.
func (p Place) grantedPaths(named []string, kind os.FileMode) (paths []string) {
	home, _ := os.UserHomeDir()
	for _, path := range named {
		if rest, inHome := strings.CutPrefix(path, artifact.HomePrefix); inHome {
			path = filepath.Join(home, rest)
		}
		target, _ := filepath.EvalSymlinks(path)
		if info, err := os.Stat(target); err == nil && info.Mode().Type() == kind && !disk.Holds(p.Data, target) {
			paths = append(paths, path)
		}
	}
	return paths
}
