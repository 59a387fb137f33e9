package forge

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
)

// GitHub's limits, in characters.
const (
	maxTitle = 256
	maxBody  = 65536
)

// Proposal is a pushed branch and the text of its pull request.
type Proposal struct {
	// Head holds the branch. It may be a fork; if empty, it is the client's own repository.
	Head                      Repository
	Branch, Base, Title, Body string
	// Revise, if set, gives the text for a pull request that is open already, from the text that it has now.
	Revise func(title, body string) (string, string)
}

func (p Proposal) withinLimits() Proposal {
	p.Title = shorten(strings.Join(strings.Fields(p.Title), " "), maxTitle, "…")
	p.Body = shorten(p.Body, maxBody, "\n\n… (cut to fit GitHub's limit)")
	return p
}

// PullRequest is a pull request's state on GitHub.
type PullRequest struct {
	Number int
	// Head is the commit at the tip of the branch. MergeCommit is set once merged, and is on the base.
	URL, Head, MergeCommit string
	Title, Body            string
	// Closed means closed without a merge.
	Draft, Merged, Closed bool
}

func summarise(pull *github.PullRequest) PullRequest {
	summary := PullRequest{
		Number: pull.GetNumber(), URL: pull.GetHTMLURL(), Head: pull.GetHead().GetSHA(), Title: pull.GetTitle(), Body: pull.GetBody(),
		Draft: pull.GetDraft(), Merged: pull.GetMerged() || !pull.GetMergedAt().IsZero(),
	}
	summary.Closed = pull.GetState() == "closed" && !summary.Merged
	if summary.Merged { // Before that, the field names a trial merge.
		summary.MergeCommit = pull.GetMergeCommitSHA()
	}
	return summary
}

// Propose opens a draft pull request, or updates the branch's open one. Repeating it is harmless.
func (c *Client) Propose(ctx context.Context, p Proposal) (PullRequest, error) {
	if p.Head == (Repository{}) {
		p.Head = c.repository
	}
	// The remote's URL may hold a name from before a rename or transfer, which filters do not follow.
	head, err := c.lookUp(ctx, p.Head)
	if err != nil {
		return PullRequest{}, err
	}
	var pull *github.PullRequest
	err = c.call(ctx, "open a pull request for "+p.Branch, func() (err error) {
		switch pull, err = c.findOpen(ctx, head, p); {
		case err != nil:
		case pull == nil:
			pull, err = c.create(ctx, head, p.withinLimits())
		default:
			pull, err = c.update(ctx, pull, p)
		}
		return err
	})
	return summarise(pull), err
}

func label(head *github.Repository, branch string) string {
	return head.GetOwner().GetLogin() + ":" + branch
}

// findOpen prefers the pull request into the proposal's base. One into another base is retargeted.
func (c *Client) findOpen(ctx context.Context, head *github.Repository, p Proposal) (*github.PullRequest, error) {
	open, _, err := c.api.PullRequests.List(ctx, c.repository.Owner, c.repository.Name,
		&github.PullRequestListOptions{State: "open", Head: label(head, p.Branch)})
	var found *github.PullRequest
	for _, pull := range open {
		ours := pull.GetHead().GetRef() == p.Branch && pull.GetHead().GetRepo().GetID() == head.GetID()
		if ours && (found == nil || pull.GetBase().GetRef() == p.Base) {
			found = pull
		}
	}
	return found, err
}

func (c *Client) create(ctx context.Context, head *github.Repository, p Proposal) (*github.PullRequest, error) {
	wanted := &github.NewPullRequest{Title: &p.Title, Body: &p.Body, Base: &p.Base, Head: new(label(head, p.Branch)), Draft: new(true)}
	if strings.EqualFold(p.Head.Owner, c.repository.Owner) && !strings.EqualFold(p.Head.Name, c.repository.Name) {
		wanted.HeadRepo = head.FullName // The owner alone cannot tell these two apart.
	}
	pull, _, err := c.api.PullRequests.Create(ctx, c.repository.Owner, c.repository.Name, wanted)
	if refusalOf(err).mentions("draft pull requests are not supported") {
		wanted.Draft = nil
		pull, _, err = c.api.PullRequests.Create(ctx, c.repository.Owner, c.repository.Name, wanted)
	}
	if refusalOf(err).mentions("already exists") {
		if raced, _ := c.findOpen(ctx, head, p); raced != nil {
			return c.update(ctx, raced, p)
		}
	}
	return pull, err
}

func (c *Client) update(ctx context.Context, pull *github.PullRequest, p Proposal) (*github.PullRequest, error) {
	if p.Revise != nil {
		p.Title, p.Body = p.Revise(pull.GetTitle(), pull.GetBody())
	}
	p = p.withinLimits()
	change := &github.PullRequest{Title: &p.Title, Body: &p.Body}
	if pull.GetBase().GetRef() != p.Base {
		change.Base = &github.PullRequestBranch{Ref: &p.Base}
	} else if pull.GetTitle() == p.Title && pull.GetBody() == p.Body {
		return pull, nil
	}
	pull, _, err := c.api.PullRequests.Edit(ctx, c.repository.Owner, c.repository.Name, pull.GetNumber(), change)
	return pull, err
}

func shorten(text string, limit int, mark string) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s%s", limit-utf8.RuneCountInString(mark), text, mark)
}

// Get reads a pull request. While it is unchanged, asking again costs none of the rate limit.
func (c *Client) Get(ctx context.Context, number int) (PullRequest, error) {
	pull, err := c.fetch(ctx, number)
	return summarise(pull), err
}

func (c *Client) fetch(ctx context.Context, number int) (*github.PullRequest, error) {
	pull, _, err := read[*github.PullRequest](ctx, c, fmt.Sprintf("read pull request #%d of %s", number, c.repository), fmt.Sprint("pulls/", number))
	return pull, err
}

// MarkReady turns a draft into an ordinary pull request. Repeating it is harmless.
func (c *Client) MarkReady(ctx context.Context, number int) error {
	pull, err := c.fetch(ctx, number)
	if err != nil {
		return err
	}
	return c.markReady(ctx, pull)
}

func (c *Client) markReady(ctx context.Context, pull *github.PullRequest) error {
	if summarise(pull).Closed {
		return Closed(pull.GetNumber())
	}
	if !pull.GetDraft() {
		return nil
	}
	const mutation = `mutation($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId } }`
	return c.call(ctx, fmt.Sprintf("mark pull request #%d ready", pull.GetNumber()), func() error {
		return c.graphQL(ctx, mutation, map[string]any{"id": pull.GetNodeID()}, nil)
	})
}

// Closed is the fault of a pull request that was closed without a merge.
func Closed(number int) error {
	return fault.New(CodeClosed, "Pull request #%d was closed on GitHub without being merged.", number).
		WithRemedy("Reopen it there, or finish without merging.")
}
