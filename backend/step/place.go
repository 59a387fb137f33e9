package step

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"ropewalk/backend/agent"
	"ropewalk/backend/config"
	"ropewalk/backend/forge"
	"ropewalk/backend/git"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// Place says where a ticket's files, refs and settings are. Without a ticket, it serves for the project alone.
type Place struct {
	Data    string
	Project ticket.Project
	Ticket  *ticket.Ticket
	// Desk picks one of the ticket's worktrees.
	Desk int
	// Granted holds the variables, files and sockets that the user has approved for its commands.
	Granted ticket.Commands
	// Hidden lists more paths to keep out of its commands' sight.
	Hidden []string
}

// Layers are the sources of its settings.
func (p Place) Layers() config.Layers {
	layers := config.Layers{Data: p.Data, Checkout: p.Project.Path, Project: p.Project.Overrides}
	if p.Ticket != nil {
		layers.Ticket = p.Ticket.Overrides
	}
	return layers
}

// Resolve reads its settings as they are now.
func (p Place) Resolve() (config.Resolved, error) { return config.Resolve(p.Layers()) }

// Repo is the project's repository.
func (p Place) Repo() git.Repo { return git.Repo{Root: p.Project.Path, GitDir: p.Project.GitDir} }

// Refs is the ticket's folder of private refs, which are never pushed.
func (p Place) Refs() string { return "refs/ropewalk/" + p.Ticket.Tag }

// Logs is the folder of the ticket's logs.
func (p Place) Logs() string { return filepath.Join(p.Data, "logs", p.Ticket.Tag) }

// Log is the file of one run.
func (p Place) Log(run int64) string { return filepath.Join(p.Logs(), fmt.Sprintf("%d.jsonl", run)) }

// SetupLog is the log of the latest setup plan that was drafted on request.
func (p Place) SetupLog() string {
	return filepath.Join(p.Data, "logs", fmt.Sprintf("setup-%d.jsonl", p.Project.ID))
}

// Cache is the project's own package cache.
func (p Place) Cache() string {
	return filepath.Join(p.Data, "caches", strconv.FormatInt(p.Project.ID, 10))
}

func (p Place) worktrees() string { return filepath.Join(p.Data, "worktrees") }

func (p Place) temp() string { return filepath.Join(p.Data, "tmp", p.Ticket.Tag) }

// Tools is the folder of the tools that were installed for this project alone.
func (p Place) Tools() string {
	return filepath.Join(p.Data, "tools", strconv.FormatInt(p.Project.ID, 10))
}

func (p Place) desk() ticket.Desk { return *cmp.Or(p.Ticket.Desks[p.Desk], &ticket.Desk{}) }

// deskName is unique among all worktrees.
func (p Place) deskName() string {
	switch p.Desk {
	case ticket.OwnDesk:
		return p.Ticket.Tag
	case ticket.BaseDesk:
		return p.Ticket.Tag + "-base"
	case ticket.CleanDesk:
		return p.Ticket.Tag + "-clean"
	}
	return fmt.Sprintf("%s-%d", p.Ticket.Tag, p.Desk)
}

// Folder is the path of the desk's worktree.
func (p Place) Folder() string {
	if p.Desk == ticket.OwnDesk {
		return p.Ticket.Worktree
	}
	return filepath.Join(p.worktrees(), p.deskName())
}

// Port is the first of the desk's ten ports. They lie below the range that the system hands out, and a ticket's desks
// lie far apart, so that the servers of worktrees which are alive together do not meet.
func (p Place) Port() int { return 20000 + (int(p.Ticket.ID)+1200+67*p.Desk)%1200*10 }

// Worktree is the desk's worktree, with the sandbox that its commands run in.
func (p Place) Worktree() git.Worktree {
	worktree := git.Worktree{
		Repo: p.Repo(), Root: p.worktrees(), Refs: p.Refs(), Passing: p.Desk != ticket.OwnDesk,
		Site: sandbox.Site{
			Worktree: p.Folder(), Checkout: p.Project.Path, GitDir: p.Project.GitDir, Data: p.Data,
			Temp: p.temp(), Cache: p.Cache(), Tools: p.Tools(), Hidden: p.Hidden,
			Env: map[string]string{"PORT": strconv.Itoa(p.Port()), "COMPOSE_PROJECT_NAME": strings.ToLower(p.deskName())},
		},
	}
	if p.Desk == ticket.OwnDesk && p.Ticket.Kind.Builds() {
		worktree.Branch = p.Ticket.Branch
	}
	return worktree
}

// Files returns a tree of the worktree as it would be delivered: without what setup and checks left behind.
func (p Place) Files(ctx context.Context) (string, error) {
	tree, err := p.Worktree().Capture(ctx)
	if err != nil {
		return "", err
	}
	return p.withoutDroppings(ctx, tree)
}

func (p Place) withoutDroppings(ctx context.Context, tree string) (string, error) {
	return p.Repo().Without(ctx, tree, p.desk().Droppings...)
}

// Forge returns the GitHub repositories that take the pull request and the push. Without both, delivery is local.
func (p Place) Forge(ctx context.Context, hosts map[string]string) (base, head forge.Repository, found bool, err error) {
	remotes, err := p.Repo().Remotes(ctx)
	var hasBase, hasHead bool
	for _, remote := range remotes {
		if remote.Name == p.Project.BaseRemote {
			base, hasBase = forge.Parse(remote.URL, hosts)
		}
		// Children's pull requests target a carrier's branch, so that lies beside the base and never in a fork.
		if carrier := p.Ticket != nil && p.Ticket.Kind == ticket.Carrier; remote.Name == p.Project.PushRemote && !carrier || remote.Name == p.Project.BaseRemote && carrier {
			head, hasHead = forge.Parse(remote.URL, hosts)
		}
	}
	return base, head, hasBase && hasHead, err
}

func (j *Job) catalog() agent.Catalog { return agent.Catalog{Custom: j.config.Agents, Data: j.Data} }
