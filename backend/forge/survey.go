package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Survey reads a pull request and, while it is open, its checks and comments.
func (c *Client) Survey(ctx context.Context, number int) (PullRequest, ticket.Sighting, error) {
	found, err := c.fetch(ctx, number)
	pull := summarise(found)
	if err != nil || pull.Merged || pull.Closed {
		return pull, ticket.Sighting{}, err
	}
	// Mergeable is null while GitHub works it out.
	seen := ticket.Sighting{Head: pull.Head, Conflicts: found.Mergeable != nil && !*found.Mergeable}
	for _, list := range []func(context.Context, string) ([]ticket.PullCheck, error){c.checkRuns, c.statuses} {
		checks, err := list(ctx, pull.Head)
		if denied(err) {
			seen.Unread = "Your token may not read all of this repository's checks."
		} else if err != nil {
			return pull, seen, err
		}
		seen.Checks = append(seen.Checks, checks...)
	}
	slices.SortStableFunc(seen.Checks, func(a, b ticket.PullCheck) int { return cmp.Compare(a.Name, b.Name) })
	seen.Comments, err = c.comments(ctx, number)
	return pull, seen, err
}

func denied(err error) bool { return fault.Is(err, fault.Refused) || fault.Is(err, fault.NotFound) }

// checkRuns lists the latest run of each check, which is GitHub's default.
func (c *Client) checkRuns(ctx context.Context, commit string) (checks []ticket.PullCheck, _ error) {
	runs, err := readAll(ctx, c, "read the checks", "commits/"+url.PathEscape(commit)+"/check-runs",
		func(page github.ListCheckRunsResults) []*github.CheckRun { return page.CheckRuns })
	for _, run := range runs {
		output := run.GetOutput()
		check := ticket.PullCheck{
			Name: run.GetName(), URL: run.GetHTMLURL(), State: ticket.CIUnfinished,
			Report: strings.TrimSpace(output.GetTitle() + "\n" + output.GetSummary() + "\n" + output.GetText()),
		}
		switch cmp.Or(run.GetConclusion(), run.GetStatus()) {
		case "success", "neutral", "skipped":
			check.State = ticket.CIPassing
		case "failure", "timed_out":
			check.State = ticket.CIFailing
		case "queued", "in_progress":
			check.State = ticket.CIRunning
		}
		if run.GetApp().GetSlug() == "github-actions" {
			check.Job = run.GetID() // A job and its check run have the same id.
		}
		checks = append(checks, check)
	}
	return checks, err
}

func (c *Client) statuses(ctx context.Context, commit string) (checks []ticket.PullCheck, _ error) {
	statuses, err := readAll(ctx, c, "read the commit statuses", "commits/"+url.PathEscape(commit)+"/status",
		func(page github.CombinedStatus) []*github.RepoStatus { return page.Statuses })
	states := map[string]ticket.CIState{"success": ticket.CIPassing, "failure": ticket.CIFailing, "error": ticket.CIFailing}
	for _, status := range statuses {
		checks = append(checks, ticket.PullCheck{
			Name: status.GetContext(), State: cmp.Or(states[status.GetState()], ticket.CIUnfinished), URL: status.GetTargetURL(), Report: status.GetDescription(),
		})
	}
	return checks, err
}

// comments lists all that may ask for a change, oldest first. An approval's text asks for none.
func (c *Client) comments(ctx context.Context, number int) (comments []ticket.PullComment, _ error) {
	reviews, err := readAll(ctx, c, "read the reviews", fmt.Sprintf("pulls/%d/reviews", number), itself[*github.PullRequestReview])
	if err != nil {
		return nil, err
	}
	onLines, err := readAll(ctx, c, "read the review comments", fmt.Sprintf("pulls/%d/comments", number), itself[*github.PullRequestComment])
	if err != nil {
		return nil, err
	}
	general, err := readAll(ctx, c, "read the comments", fmt.Sprintf("issues/%d/comments", number), itself[*github.IssueComment])
	if err != nil {
		return nil, err
	}
	written, withdrawn, reviewBy := map[string]time.Time{}, map[int64]bool{}, map[string]string{}
	add := func(kind string, id int64, by *github.User, at github.Timestamp, comment ticket.PullComment) {
		comment.ID, comment.Author = fmt.Sprint(kind, ":", id), by.GetLogin()
		if written[comment.ID] = at.Time; strings.TrimSpace(comment.Text) != "" {
			comments = append(comments, comment)
		}
	}
	for _, review := range reviews {
		reviewBy[review.GetUser().GetLogin()] = review.GetNodeID()
		switch review.GetState() {
		case "PENDING", "DISMISSED":
			withdrawn[review.GetID()] = true
		case "CHANGES_REQUESTED", "COMMENTED":
			add("review", review.GetID(), review.User, review.GetSubmittedAt(), ticket.PullComment{Text: review.GetBody(), URL: review.GetHTMLURL()})
		}
	}
	for _, comment := range onLines {
		place := comment.GetPath()
		if line := cmp.Or(comment.GetLine(), comment.GetOriginalLine()); line > 0 {
			place = fmt.Sprint(place, ":", line)
		}
		if !withdrawn[comment.GetPullRequestReviewID()] {
			add("line", comment.GetID(), comment.User, comment.GetCreatedAt(),
				ticket.PullComment{Text: comment.GetBody(), URL: comment.GetHTMLURL(), Place: place, Hunk: comment.GetDiffHunk()})
		}
	}
	for _, comment := range general {
		add("comment", comment.GetID(), comment.User, comment.GetCreatedAt(), ticket.PullComment{Text: comment.GetBody(), URL: comment.GetHTMLURL()})
	}
	slices.SortStableFunc(comments, func(a, b ticket.PullComment) int { return written[a.ID].Compare(written[b.ID]) })
	for i, comment := range comments {
		if comments[i].Trusted, err = c.mayWrite(ctx, comment.Author, reviewBy[comment.Author]); err != nil {
			return nil, err
		}
	}
	return comments, nil
}

type access struct {
	writes bool
	asked  time.Time
}

// mayWrite asks GitHub, since author_association also calls those members and collaborators who may only read.
// GitHub tells a permission only to someone who may push. To others, such as a fork's owner, it tells it of a review's author.
func (c *Client) mayWrite(ctx context.Context, login, review string) (writes bool, err error) {
	const remembered = 5 * time.Minute
	c.mu.Lock()
	known := c.access[[2]string{login, review}]
	c.mu.Unlock()
	if login == "" || time.Since(known.asked) < remembered {
		return known.writes, nil
	}
	level, _, err := read[github.RepositoryPermissionLevel](ctx, c, "read a permission", "collaborators/"+url.PathEscape(login)+"/permission")
	writes = level.GetPermission() == "admin" || level.GetPermission() == "write"
	if denied(err) && review != "" {
		const query = `query($id: ID!) { node(id: $id) { ... on PullRequestReview { authorCanPushToRepository } } }`
		var data struct {
			Node struct{ AuthorCanPushToRepository bool }
		}
		err = c.call(ctx, "read a review", func() error { return c.graphQL(ctx, query, map[string]any{"id": review}, &data) })
		writes = data.Node.AuthorCanPushToRepository
	}
	if err != nil && !denied(err) {
		return false, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.access[[2]string{login, review}] = access{writes, time.Now()}
	return writes, nil
}
