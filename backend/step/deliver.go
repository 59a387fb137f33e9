package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// codeNotArrived is a merge that the fetched base does not show, as it may not for a moment.
const codeNotArrived = "merge_not_on_base"

func (j *Job) final() artifact.FinalCommit {
	return *artifact.Get[artifact.FinalCommit](j.Artifacts, flow.FinalCommit)
}

// propose pushes the final commit and opens a draft pull request. Without GitHub, the local branch is the proposal.
func (j *Job) propose(ctx context.Context) (Outcome, error) {
	final := j.final()
	base, head, onGitHub, err := j.Forge(ctx, j.config.GitHubHosts)
	earlier := j.Ticket.Summary
	if err != nil || !onGitHub {
		return Outcome{Document: artifact.Proposal{Commit: final.Commit}}, err
	} else if j.Ticket.Ending == ticket.EndOpen {
		return made(artifact.Proposal{Number: earlier.PullRequest, URL: earlier.URL, Commit: final.Commit})
	}
	client, err := forge.Connect(ctx, base)
	var pull forge.PullRequest
	// The pull request may have ended while its next commit was built, and a push would then open another.
	if err == nil && earlier.PullRequest != 0 {
		pull, err = client.Get(ctx, earlier.PullRequest)
	}
	switch {
	case err != nil:
	case pull.Merged:
		return mergedEarly(pull, j.Ticket.Branch), nil
	case pull.Closed:
		err = forge.Closed(pull.Number)
	case j.Ticket.Kind != ticket.Carrier:
		err = j.push(ctx, final.Commit)
	default:
		// Its children's merges put the commit there, so it is no stranger's.
		err = j.save(func(t *ticket.Ticket) { t.Pushed = []string{final.Commit} })
	}
	text := pullText{Job: j}
	if err == nil {
		pull, err = client.Propose(ctx, forge.Proposal{
			Head: head, Branch: j.Ticket.Branch, Base: j.Ticket.Base, Title: final.Title, Body: final.Body, Revise: text.revise,
		})
	}
	if outcome, passing := j.waitForForge(client, err); passing {
		return outcome, nil
	}
	return text.outcome(pull), err
}

func mergedEarly(pull forge.PullRequest, branch string) Outcome {
	return Outcome{
		Document: artifact.Proposal{Number: pull.Number, URL: pull.URL, Commit: pull.Head},
		Note:     fmt.Sprintf("Pull request #%d was merged on GitHub before the latest changes. They stay on the local branch %s.", pull.Number, branch),
		Apply: func(r flow.Record) error {
			r.Ending = ticket.EndMerge
			return nil
		},
	}
}

// push replaces only a commit that this ticket pushed itself, whichever of them last arrived.
func (j *Job) push(ctx context.Context, commit string) (err error) {
	leases := append([]string{""}, slices.DeleteFunc(slices.Clone(j.Ticket.Pushed), func(pushed string) bool { return pushed == commit })...)
	if err := j.save(func(t *ticket.Ticket) { t.Pushed = append(slices.Clone(leases[1:]), commit) }); err != nil {
		return err
	}
	for _, lease := range slices.Backward(leases) {
		if err = j.Repo().Push(ctx, j.Project.PushRemote, j.Ticket.Branch, commit, lease); !fault.Is(err, git.CodePushRejected) {
			break
		}
	}
	return err
}

// waitForForge waits out the faults that pass by themselves.
func (j *Job) waitForForge(client *forge.Client, err error) (_ Outcome, passing bool) {
	switch {
	case fault.Is(err, forge.CodeRateLimit):
		return j.waitOut("GitHub's rate limit", err, client.LimitedUntil()), true
	case fault.Is(err, forge.CodeUnreachable) || fault.Is(err, git.CodeUnreachable):
		return j.waitOut("GitHub unreachable", err, time.Time{}), true
	case fault.Is(err, codeNotArrived):
		return j.waitOut("Verifying the merge", err, time.Time{}), true
	}
	return Outcome{}, false
}

// Connect returns a client for the repository that takes the project's pull requests.
func (p Place) Connect(ctx context.Context, hosts map[string]string) (*forge.Client, error) {
	base, _, onGitHub, err := p.Forge(ctx, hosts)
	if err != nil {
		return nil, err
	}
	if !onGitHub {
		return nil, fault.New(fault.Refused, "%s has no base remote on GitHub.", p.Project.Name).
			WithRemedy("Check the project's remotes and the github_hosts setting.")
	}
	return forge.Connect(ctx, base)
}
