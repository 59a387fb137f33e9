package forge

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
)

// Merge marks a pull request ready and merges it, if its tip is still the commit head. One that is merged already is a
// success. After CodeMergeHeld, CodeAwaitsReview or CodeQueued, call again later. queued says that an earlier call
// gave CodeQueued.
func (c *Client) Merge(ctx context.Context, number int, head string, queued bool) (PullRequest, error) {
	pull, err := c.fetch(ctx, number)
	before := summarise(pull)
	switch {
	case err != nil || before.Merged:
		return before, err
	case before.Head != head && !before.Closed:
		return before, headMoved(number)
	}
	if err := c.markReady(ctx, pull); err != nil {
		return before, err
	}
	before.Draft = false
	var commit string
	err = c.call(ctx, fmt.Sprintf("merge pull request #%d", number), func() (err error) {
		commit, err = c.merge(ctx, pull, queued)
		return err
	})
	if err == nil {
		before.Merged, before.MergeCommit = true, commit
		return before, nil
	}
	// The answer may have been lost, or someone else may have merged it meanwhile.
	if after, _ := c.Get(ctx, number); after.Merged {
		return after, nil
	}
	return before, err
}

func (c *Client) merge(ctx context.Context, pull *github.PullRequest, queued bool) (commit string, err error) {
	number := pull.GetNumber()
	state, err := c.mergeState(ctx, pull)
	switch {
	case err != nil:
		return "", err
	case state.MergeStateStatus == "DIRTY":
		return "", fault.New(CodeConflict, "Pull request #%d conflicts with %s.", number, pull.GetBase().GetRef())
	case queued && !state.IsInMergeQueue:
		// Queueing it again would run the same failing checks for ever, or overrule whoever took it out.
		return "", fault.New(CodeDequeued, "Pull request #%d was taken out of the merge queue.", number).
			WithRemedy("See why on GitHub. Merging again queues it again.")
	case state.IsMergeQueueEnabled:
		return "", c.enqueue(ctx, pull, state)
	case state.MergeStateStatus == "BEHIND":
		return "", fault.New(CodeBehind, "Pull request #%d must be up to date with %s.", number, pull.GetBase().GetRef())
	case state.hold(number) != nil:
		// Asking anyway would let an administrator's token slip past the protection.
		return "", state.hold(number)
	}
	for _, method := range state.methods() {
		var result *github.PullRequestMergeResult
		result, _, err = c.api.PullRequests.Merge(ctx, c.repository.Owner, c.repository.Name, number, "",
			&github.PullRequestOptions{SHA: pull.GetHead().GetSHA(), MergeMethod: method})
		if err == nil {
			return result.GetSHA(), nil
		}
		// A branch's rules can forbid a method that the repository allows.
		if said := refusalOf(err); !said.mentions("not allowed") && !said.mentions("merge method") && !said.mentions("merge commits") {
			break
		}
	}
	switch said := refusalOf(err); said.status {
	case http.StatusConflict:
		return "", headMoved(number)
	case http.StatusMethodNotAllowed:
		return "", held(CodeMergeHeld, number, said.reason)
	}
	return "", err
}

func (c *Client) enqueue(ctx context.Context, pull *github.PullRequest, state mergeState) error {
	const mutation = `mutation($id: ID!, $head: GitObjectID!) {
  enqueuePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head}) { clientMutationId }
}`
	if !state.IsInMergeQueue {
		err := c.graphQL(ctx, mutation, map[string]any{"id": pull.GetNodeID(), "head": pull.GetHead().GetSHA()}, nil)
		if said := refusalOf(err); said.status == http.StatusUnprocessableEntity {
			return held(CodeMergeHeld, pull.GetNumber(), said.reason)
		} else if err != nil {
			return err
		}
	}
	return fault.New(CodeQueued, "Pull request #%d is in the merge queue.", pull.GetNumber())
}

type mergeState struct {
	MergeStateStatus, ReviewDecision    string
	IsMergeQueueEnabled, IsInMergeQueue bool
	Repository                          struct {
		ViewerDefaultMergeMethod                                   string
		SquashMergeAllowed, MergeCommitAllowed, RebaseMergeAllowed bool
	}
}

// mergeState waits a few seconds for GitHub, which works out in the background whether a merge is possible.
func (c *Client) mergeState(ctx context.Context, pull *github.PullRequest) (mergeState, error) {
	const query = `query($id: ID!) { node(id: $id) { ... on PullRequest {
  mergeStateStatus reviewDecision isMergeQueueEnabled isInMergeQueue
  repository { viewerDefaultMergeMethod squashMergeAllowed mergeCommitAllowed rebaseMergeAllowed }
} } }`
	for pause := 250 * time.Millisecond; ; pause *= 2 {
		var data struct{ Node mergeState }
		err := c.graphQL(ctx, query, map[string]any{"id": pull.GetNodeID()}, &data)
		if status := data.Node.MergeStateStatus; err != nil || pause > 4*time.Second || status != "UNKNOWN" && status != "DRAFT" {
			return data.Node, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return mergeState{}, ctx.Err()
		}
	}
}

// hold is why the pull request must wait, or nil.
func (s mergeState) hold(number int) error {
	switch {
	case slices.Contains([]string{"CLEAN", "HAS_HOOKS", "UNSTABLE"}, s.MergeStateStatus):
		return nil
	case s.MergeStateStatus != "BLOCKED":
		return held(CodeMergeHeld, number, "GitHub is still working out whether it can")
	case s.ReviewDecision == "REVIEW_REQUIRED":
		return held(CodeAwaitsReview, number, "it needs an approving review")
	case s.ReviewDecision == "CHANGES_REQUESTED":
		return held(CodeAwaitsReview, number, "a reviewer has asked for changes")
	}
	return held(CodeMergeHeld, number, "a required check has not passed, or another rule of the base is not met")
}

// methods starts with the one that GitHub's own merge button would offer.
func (s mergeState) methods() []string {
	methods := []string{strings.ToLower(s.Repository.ViewerDefaultMergeMethod)}
	allowed := []bool{s.Repository.SquashMergeAllowed, s.Repository.RebaseMergeAllowed, s.Repository.MergeCommitAllowed}
	for i, method := range []string{"squash", "rebase", "merge"} {
		if allowed[i] && method != methods[0] {
			methods = append(methods, method)
		}
	}
	return methods
}

func held(code string, number int, reason string) error {
	return fault.New(code, "Pull request #%d cannot merge yet: %s.", number, reason)
}

func headMoved(number int) error {
	return fault.New(CodeHeadMoved, "Pull request #%d no longer ends at the commit that was reviewed.", number).
		WithRemedy("Look at its new commits, and merge it on GitHub if they are right.")
}
