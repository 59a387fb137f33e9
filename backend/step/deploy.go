package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// preDeploy checks the pinned base, and lists the tickets that it would release.
func (j *Job) preDeploy(ctx context.Context) (Outcome, error) {
	release := artifact.Operation{Commit: j.record().BaseCommit(), Deploy: j.config.Deploy, Health: j.config.Health}
	if release.Deploy == "" {
		return Outcome{}, fault.New("no_deploy_command", "%s has no deploy command.", j.Project.Name).WithRemedy("Set deploy in the project's settings, then retry.")
	}
	tested, err := j.checkCommit(ctx, release.Commit, "Nothing was deployed. Mend "+j.Ticket.Base+", and file another deployment.")
	if err != nil {
		return Outcome{}, err
	}
	undeployed, err := j.Board.Undeployed(j.Project.ID)
	merged := slices.DeleteFunc(slices.Clone(undeployed), func(t *ticket.Ticket) bool { return t.Base != j.Ticket.Base })
	// Merges into one base follow each other, so all before the latest that this commit holds are in it too.
	latest := slices.IndexFunc(merged, func(t *ticket.Ticket) bool {
		held, _ := j.Repo().IsAncestor(ctx, t.Summary.MergedAs, release.Commit)
		return held
	})
	for i := len(merged) - 1; latest >= 0 && i >= latest; i-- {
		release.Tickets = append(release.Tickets, withCarried(merged[i], undeployed)...)
	}
	release.Results = tested.Checks
	release.Summary = fmt.Sprintf("%s at %.7s. %s.", ticket.Count(len(release.Tickets), "ticket"), release.Commit, tested.Handoff())
	return Outcome{Document: release}, err
}

// withCarried names a ticket, after those that were merged into its branch.
func withCarried(t *ticket.Ticket, undeployed []*ticket.Ticket) (names []artifact.Named) {
	for _, child := range slices.Backward(undeployed) {
		if child.Parent == t.Key && child.Base == t.Branch && child.FinishedAt.Before(t.FinishedAt) {
			names = append(names, withCarried(child, undeployed)...)
		}
	}
	return append(names, artifact.Named{Key: t.Key, Title: ticket.Shorten(t.Title, 120)})
}

// deploy runs the approved command at most once for each word of the user's, since it may not be safe to repeat.
func (j *Job) deploy(ctx context.Context) (Outcome, error) {
	release, turn := j.operation(flow.PreDeploy), j.state().Extra+1
	approval, unknown := artifact.Hash(release.Commit, release.Deploy, release.Health), fmt.Sprint("run-", turn)
	switch grants := j.Ticket.Grants; {
	case !grants.Has(ticket.GateDeploy, approval):
		items := []string{"deploy: " + release.Deploy}
		if release.Health != "" {
			items = append(items, "health check: "+release.Health)
		}
		var released []string
		for _, one := range release.Tickets {
			released = append(released, one.Key+" "+one.Title)
		}
		return gate(ticket.GateDeploy, approval, "Deploy "+release.Summary, "Approving runs this once, on exactly that commit.", append(items, firstOf(released)...)...)
	case grants.Has(ticket.GateCutShort, unknown):
		return made(artifact.Operation{Summary: "The command was cut short, and you confirmed that it had run.", Commit: release.Commit})
	case j.state().Begun == turn:
		return gate(ticket.GateCutShort, unknown, "The deploy command was cut short",
			"It may have done all, some or none of its work. Look at its log and at the environment. It is not run again unless you say so.")
	}
	err := j.ready(ctx, release.Commit)
	if err == nil {
		err = j.saveState(func(s *ticket.StepState) { s.Begun = turn })
	}
	log, failed := j.openLog()
	if err := cmp.Or(err, failed); err != nil {
		return Outcome{}, err
	}
	result, err := j.withDeployVariables().command(ctx, log, ticket.Check{Name: "deploy", Command: release.Deploy}, j.Ticket.Settings.CheckTimeout)
	if results := (artifact.Results{result}); err == nil && !result.Passed {
		err = fault.New("deploy_failed", "The deploy command failed.").WithDetail(describe(results)).WithRemedy("Retry runs it again.")
	}
	return Outcome{Document: artifact.Operation{Summary: fmt.Sprintf("Deployed %.7s.", release.Commit), Commit: release.Commit, Results: artifact.Results{result}}}, err
}

func (j *Job) withDeployVariables() Place {
	place := j.Place
	place.Granted.Variables = slices.Concat(place.Granted.Variables, j.config.DeployVariables)
	return place
}

// postDeploy stamps the release's tickets, once the health check has passed.
func (j *Job) postDeploy(ctx context.Context) (Outcome, error) {
	release := j.operation(flow.PreDeploy)
	after := artifact.Operation{Commit: release.Commit, Tickets: release.Tickets, Summary: "This project has no health check."}
	if release.Health != "" {
		log, err := j.openLog()
		if err == nil {
			after.Results, err = j.withDeployVariables().checks(ctx, log, []ticket.Check{{Name: "health", Command: release.Health}})
		}
		if red := after.Results.Red(); err == nil && len(red) > 0 {
			err = fault.New("unhealthy", "The deployment ran, and its health check fails.").WithDetail(describe(red)).WithRemedy("Retry checks again, and deploys nothing.")
		}
		if after.Summary = "The health check passed."; err != nil {
			return Outcome{}, err
		}
	}
	after.Summary += fmt.Sprintf(" %s stamped as deployed.", ticket.Count(len(release.Tickets), "ticket"))
	return Outcome{Document: after, Stamps: release.Tickets}, nil
}

// signOff has the user confirm an operation's summary.
func (j *Job) signOff(context.Context) (Outcome, error) {
	last := flow.PostDeploy
	if j.Ticket.Kind == ticket.Verification {
		last = flow.Verify
	}
	subject, done := j.Artifacts[last].Hash, j.operation(last)
	if j.Ticket.Grants.Has(ticket.GateConfirm, subject) {
		return made(artifact.Approval{Subject: subject, By: ticket.User})
	}
	return gate(ticket.GateConfirm, subject, ticket.Shorten(done.Summary, 90), done.Summary)
}
