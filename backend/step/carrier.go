package step

import (
	"cmp"
	"context"
	"fmt"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Board is what a step may read of other tickets.
type Board interface {
	Record(key string) (flow.Record, error)
	Children(key string) ([]*ticket.Ticket, error)
	// Undeployed lists a project's merged tickets that no deployment has stamped, latest first.
	Undeployed(projectID int64) ([]*ticket.Ticket, error)
}

// carrierTip is the commit that a carrier's branch stands at: on GitHub where it has one, since children merge there.
func (j *Job) carrierTip(ctx context.Context) (tip string, onGitHub bool, err error) {
	if _, _, onGitHub, err = j.Forge(ctx, j.config.GitHubHosts); err == nil && onGitHub {
		tip, err = j.Repo().Fetch(ctx, j.Project.BaseRemote, j.Ticket.Branch)
	} else if err == nil {
		tip, err = j.Repo().Resolve(ctx, "refs/heads/"+j.Ticket.Branch)
	}
	return tip, onGitHub, err
}

// openBranch makes the carrier's branch at its base. One that exists already is taken as it is.
func (j *Job) openBranch(ctx context.Context) (Outcome, error) {
	branch, base := j.Ticket.Branch, j.record().BaseCommit()
	if branch == j.Ticket.Base || branch == j.Project.Base {
		return Outcome{}, fault.New(fault.Invalid, "A carrier cannot have its base, %s, as its own branch.", branch).WithRemedy("Cancel it, and file one with another name.")
	}
	tip, onGitHub, err := j.carrierTip(ctx)
	summary := "The branch " + branch + " exists, and is taken as it is."
	if fault.Is(err, fault.NotFound) {
		if tip, summary = base, "Made the branch "+branch+"."; onGitHub {
			err = j.Repo().Push(ctx, j.Project.BaseRemote, branch, base, "")
		} else {
			err = j.Repo().SetRef(ctx, "refs/heads/"+branch, base)
		}
	}
	if outcome, passing := j.waitForForge(nil, err); passing {
		return outcome, nil
	}
	return Outcome{Document: artifact.Operation{Summary: summary, Commit: tip}}, err
}

// gather pins the branch once its children have merged.
func (j *Job) gather(ctx context.Context) (Outcome, error) {
	var gathered artifact.Operation
	children, err := j.Board.Children(j.Ticket.Key)
	for _, child := range children {
		if child.Delivered() {
			gathered.Tickets = append(gathered.Tickets, artifact.Named{Key: child.Key, Title: child.Title})
		}
	}
	if err == nil {
		gathered.Commit, _, err = j.carrierTip(ctx)
	}
	if outcome, passing := j.waitForForge(nil, err); passing {
		return outcome, nil
	}
	gathered.Summary = fmt.Sprintf("%s merged into %s.", ticket.Count(len(gathered.Tickets), "ticket"), j.Ticket.Branch)
	return Outcome{Document: gathered}, err
}

func (j *Job) operation(name string) artifact.Operation {
	return *artifact.Get[artifact.Operation](j.Artifacts, name)
}

// checkCommit runs the project's checks on a commit that no agent of this ticket may change.
func (j *Job) checkCommit(ctx context.Context, commit, remedy string) (report artifact.TestReport, err error) {
	var captured string
	if err = j.ready(ctx, commit); err == nil {
		captured, err = j.Worktree().Capture(ctx)
	}
	if err == nil {
		report.Checks, _, _, err = j.verify(ctx, captured, j.commands().Checks)
	}
	if red := report.Checks.Red(); err == nil && len(red) > 0 {
		err = fault.New(codeRed, "The checks are red: %s.", red.Names()).WithDetail(describe(red)).WithRemedy("%s", remedy)
	}
	if err == nil {
		report.Tree, err = j.Repo().TreeOf(ctx, commit)
	}
	return report, err
}

func (j *Job) testCarrier(ctx context.Context) (Outcome, error) {
	report, err := j.checkCommit(ctx, j.operation(flow.Gather).Commit, "Nothing is built on a carrier. File a child that mends this.")
	return Outcome{Document: report}, err
}

// presentCarrier proposes the branch with its children's commits as they are.
func (j *Job) presentCarrier(context.Context) (Outcome, error) {
	gathered, tested, own := j.operation(flow.Gather), j.tested(), j.Ticket.Wording
	var children []string
	for _, child := range gathered.Tickets {
		children = append(children, "- "+child.Key+": "+inert(child.Title))
	}
	title := disarm(ticket.Shorten(j.Ticket.Title, 200))
	return made(artifact.FinalCommit{Commit: gathered.Commit, Tree: tested.Tree, Wording: ticket.Wording{
		Message: title, Title: cmp.Or(own.Title, title),
		Body: cmp.Or(j.withCurrentProof(own.Body), "## Tickets\n\n"+lines(children)+"\n\n## Checks\n\n"+carrierChecks(tested)+"\n"),
	}})
}

func carrierChecks(tested artifact.TestReport) string {
	if len(tested.Checks) == 0 {
		return "**Unverified.** The project names no checks."
	}
	return fmt.Sprintf("Ropewalk ran these on the whole branch (tree `%.12s`):\n\n%s", tested.Tree, checkLines(tested.Checks))
}
