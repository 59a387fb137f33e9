package step

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

func (j *Job) commands() ticket.Commands { return j.setupPlanned().Commands }

func (j *Job) setupPlanned() artifact.SetupPlan { return SetupPlanOf(j.Artifacts) }

// SetupPlanOf returns the plan that a ticket was approved with, which is empty before that.
func SetupPlanOf(set artifact.Set) artifact.SetupPlan {
	return *cmp.Or(artifact.Get[artifact.SetupPlan](set, flow.SetupPlan), &artifact.SetupPlan{})
}

// atDesk returns the job as it works in another of the ticket's worktrees.
func (j *Job) atDesk(number int) *Job {
	other := *j
	other.Desk = number
	return &other
}

func (j *Job) saveDesk(change func(*ticket.Desk)) error {
	return j.save(func(t *ticket.Ticket) { change(t.Desk(j.Desk)) })
}

// open makes sure that the desk has its worktree. The path is saved first, so that no folder is ever made that the
// ticket does not know.
func (j *Job) open(ctx context.Context, commit string) error {
	if j.Ticket.Worktree != "" && j.desk().At != "" && j.Worktree().Exists() {
		if j.desk().Watching == nil {
			return nil
		}
		_, err := j.endWatch(ctx)
		return err
	}
	err := j.save(func(t *ticket.Ticket) {
		t.Worktree = cmp.Or(t.Worktree, filepath.Join(j.worktrees(), t.Tag))
		desk := t.Desk(j.Desk)
		*desk = ticket.Desk{At: commit, Droppings: desk.Droppings}
	})
	if err != nil {
		return err
	}
	return j.Worktree().Ensure(ctx, commit)
}

// moveTo brings the desk's files to a commit. Files that git does not track stay, so what setup made is reused.
func (j *Job) moveTo(ctx context.Context, commit string) error {
	if err := j.open(ctx, commit); err != nil || j.desk().At == commit {
		return err
	}
	if err := j.Worktree().Follow(ctx, commit, "Before moving on to the latest bead"); err != nil {
		return err
	}
	return j.saveDesk(func(desk *ticket.Desk) { desk.At = commit })
}

// reset puts the desk's files into a snapshot, and makes them those of a commit.
func (j *Job) reset(ctx context.Context, commit, reason string) error {
	err := j.open(ctx, commit)
	if err == nil {
		err = j.Worktree().Reset(ctx, commit, reason)
	}
	if err != nil {
		return err
	}
	return j.saveDesk(func(desk *ticket.Desk) {
		// A reset keeps ignored files, but takes away whatever else setup made.
		if desk.At = commit; slices.ContainsFunc(desk.Droppings, func(d ticket.Dropping) bool { return !d.AddedOnly }) {
			desk.SetUpAt = ""
		}
	})
}

// lay makes the desk's files those of a tree, as uncommitted edits on a commit.
func (j *Job) lay(ctx context.Context, tree, on, reason string) error {
	laid, err := j.Repo().Commit(ctx, git.NewCommit{Tree: tree, Parents: []string{on}, Message: reason})
	if err == nil {
		err = j.Worktree().Follow(ctx, laid, reason)
	}
	if err == nil {
		err = j.Worktree().Advance(ctx, on)
	}
	if err != nil {
		return err
	}
	return j.saveDesk(func(desk *ticket.Desk) { desk.At = on })
}

// ready brings the desk to a commit, and sets it up if it is new, or its dependencies have changed since.
func (j *Job) ready(ctx context.Context, commit string) error {
	if err := j.moveTo(ctx, commit); err != nil {
		return err
	}
	if before := j.desk().SetUpAt; before == commit || before != "" && len(j.commands().Setup) == 0 {
		return nil
	} else if before != "" {
		changes, err := j.Repo().Changes(ctx, before, commit)
		if err != nil || !slices.ContainsFunc(paths(changes), namesDependencies) {
			return err
		}
	}
	_, err := j.setUp(ctx)
	return err
}

// namesDependencies reports whether a change to the file can call for another setup.
func namesDependencies(file string) bool {
	const patterns = `*.lock *.lockb *.lockfile *-lock.json *.lock.json *-lock.y*ml *.lock.hcl pylock*.toml npm-shrinkwrap.json Package.resolved
		package.json pnpm-workspace.yaml go.mod go.sum go.work requirements*.txt pyproject.toml setup.py setup.cfg
		Pipfile environment.y*ml Cargo.toml Gemfile *.gemspec composer.json pom.xml *.gradle *.gradle.kts *.csproj mix.exs
		pubspec.yaml Package.swift deno.json* .gitmodules .tool-versions mise.toml *.prisma *.proto`
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		matches, _ := path.Match(pattern, path.Base(file))
		return matches
	})
}

// RemoveDesks tears down, snapshots and removes the ticket's worktrees: all, or all but its own.
func (p Place) RemoveDesks(ctx context.Context, plan artifact.SetupPlan, ownToo bool, reason string) (err error) {
	numbers := slices.DeleteFunc(slices.Sorted(maps.Keys(p.Ticket.Desks)), func(number int) bool { return number == ticket.OwnDesk })
	if ownToo && p.Ticket.Worktree != "" {
		numbers = append(numbers, ticket.OwnDesk)
	}
	p.Granted = plan.Commands
	for _, p.Desk = range numbers {
		if p.Worktree().Exists() {
			p.tearDown(ctx, plan.Teardown)
		}
		err = errors.Join(err, p.Worktree().Remove(ctx, reason))
	}
	if err != nil {
		return fault.From(err)
	}
	return nil
}

// removeSideDesks gives back the disk space of the worktrees beside the ticket's own.
func (j *Job) removeSideDesks(ctx context.Context, reason string) error {
	if err := j.RemoveDesks(ctx, j.setupPlanned(), false, reason); err != nil {
		return err
	}
	return j.save(func(t *ticket.Ticket) {
		maps.DeleteFunc(t.Desks, func(number int, _ *ticket.Desk) bool { return number != ticket.OwnDesk })
	})
}

// tidy never holds a ticket up: what it cannot remove is tried again at clean-up.
func (j *Job) tidy(ctx context.Context) (Outcome, error) {
	if err := j.removeSideDesks(ctx, "Before removing a bead's worktree"); err != nil {
		return Outcome{Document: artifact.Receipt{}, Note: "A bead's worktree is kept. " + err.Error()}, nil
	}
	return made(artifact.Receipt{})
}
