package step

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/git"
	"ropewalk/backend/sandbox"
)

const (
	leastSpace = 100 << 20
	ampleSpace = 2 << 30
)

// readiness pins the base, names the branch, and looks for what would stop the ticket later.
func (j *Job) readiness(ctx context.Context) (Outcome, error) {
	var report artifact.Readiness
	implementer, err := j.catalog().Find(j.Ticket.Settings.Implementer.Agent)
	if err == nil {
		report.Add("Agent", artifact.Pass, "%s is installed.", implementer.Title)
	} else if j.Ticket.Kind.Builds() {
		return Outcome{}, err
	}
	if status := sandbox.Detect(); status.Mechanism == sandbox.None || status.Remedy != "" {
		report.Add("Sandbox", artifact.Warning, "%s", status.Remedy)
	} else {
		report.Add("Sandbox", artifact.Pass, "Agents and checks are confined by %s.", status.Mechanism)
	}
	if err := j.checkSpace(&report.Report); err != nil {
		return Outcome{}, err
	}
	onGitHub, err := j.checkDelivery(ctx, &report.Report)
	if err != nil {
		return Outcome{}, err
	}
	start, footing := j.Place, j.Ticket.Footing
	if footing.Key != "" {
		start.Project.Base = j.Ticket.Base
	}
	if report.BaseCommit = footing.Commit; footing.Commit == "" {
		report.BaseCommit, err = start.StartingPoint(ctx, onGitHub, &report.Report)
	} else {
		report.Add("Base", artifact.Pass, "Starts from the final commit of %s, %.7s.", footing.Key, footing.Commit)
	}
	if fault.Is(err, git.CodeUnreachable) {
		return j.waitOut("Remote unreachable", err, time.Time{}), nil
	} else if err != nil {
		return Outcome{}, err
	}
	branch := j.Ticket.Branch
	if branch == "" && j.Ticket.Kind.Builds() {
		branch, err = j.Repo().FreeBranch(ctx, j.Ticket.Key, j.Ticket.Title)
	}
	return Outcome{Document: report, Apply: func(r flow.Record) error {
		if r.Branch, r.Settings.Implementer.Agent = branch, cmp.Or(implementer.Name, r.Settings.Implementer.Agent); r.Footing.Key == "" {
			r.Base = j.Project.Base
		}
		return nil
	}}, err
}

func (j *Job) checkSpace(report *artifact.Report) error {
	space, err := disk.Usage(j.Data)
	switch {
	case err != nil:
		report.Add("Disk space", artifact.Warning, "It could not be measured: %v.", err)
	case space.Free < leastSpace:
		return fault.New("disk_full", "Only %s is free in %s.", humanize.IBytes(space.Free), j.Data).WithRemedy("Free some space, then retry.")
	case space.Free < ampleSpace:
		report.Add("Disk space", artifact.Warning, "Only %s is free.", humanize.IBytes(space.Free))
	default:
		report.Add("Disk space", artifact.Pass, "%s is free.", humanize.IBytes(space.Free))
	}
	return nil
}

func (j *Job) checkDelivery(ctx context.Context, report *artifact.Report) (onGitHub bool, err error) {
	repository, _, onGitHub, err := j.Forge(ctx, j.config.GitHubHosts)
	if err != nil {
		return false, err
	}
	if !onGitHub {
		report.Add("Delivery", artifact.Pass, "A local branch, to merge into %s.", j.Project.Base)
	} else if _, err := forge.Connect(ctx, repository); err != nil {
		report.Add("Delivery", artifact.Warning, "%v", err)
	} else {
		report.Add("Delivery", artifact.Pass, "A draft pull request on %s.", repository)
	}
	return onGitHub, nil
}

// StartingPoint returns the commit that new work starts from, after a fresh fetch. With local delivery that is the
// local base, where earlier tickets were merged, unless the remote is simply ahead of it.
func (p Place) StartingPoint(ctx context.Context, onGitHub bool, report *artifact.Report) (string, error) {
	repo, base, remote := p.Repo(), p.Project.Base, p.Project.BaseRemote
	var fetched string
	var err error
	if remote != "" {
		fetched, err = repo.Fetch(ctx, remote, base)
	}
	local, missing := repo.Resolve(ctx, "refs/heads/"+base)
	if err != nil && (onGitHub || missing != nil) {
		return "", err
	} else if err != nil {
		report.Add("Fetch", artifact.Warning, "%v", err)
	}
	if cmp.Or(fetched, local) == "" {
		return "", fault.New(fault.NotFound, "The base branch %s does not exist in %s.", base, filepath.Base(p.Project.Path)).
			WithRemedy("Create it, or choose another base in the project's settings.")
	}
	useRemote := fetched != "" && (onGitHub || missing != nil)
	if fetched != "" && !useRemote {
		if useRemote, err = repo.IsAncestor(ctx, local, fetched); err != nil {
			return "", err
		}
	}
	if useRemote {
		local, base = fetched, remote+"/"+base
	}
	report.Add("Base", artifact.Pass, "Starts from %s at %.7s.", base, local)
	return local, nil
}
