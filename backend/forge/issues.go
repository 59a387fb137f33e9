package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// GitHub refuses a search of more than 256 characters, qualifiers aside.
const longestSearch = 256

// Issues gives a page of the repository's open issues, newest first, or of those that hold every word.
func (c *Client) Issues(ctx context.Context, search, after string) (page ticket.IssuePage, err error) {
	var words []string
	for word := range strings.FieldsSeq(strings.NewReplacer(`"`, " ", `\`, " ").Replace(search)) {
		// In quotes a word is never a qualifier or an operator.
		words = append(words, `"`+word+`"`)
	}
	terms := strings.Join(words, " ")
	if err := ticket.CheckLength("search", terms, longestSearch); err != nil {
		return page, err
	}
	// GitHub lists pull requests among the issues, so a whole page may hold none.
	page.Next = after
	for range mostPages {
		if page, err = c.issuePage(ctx, terms, page.Next); err != nil || len(page.Issues) > 0 || page.Next == "" {
			break
		}
	}
	return page, err
}

func (c *Client) issuePage(ctx context.Context, terms, after string) (page ticket.IssuePage, err error) {
	number, cursor, _ := strings.Cut(after, ":")
	query := url.Values{"per_page": {strconv.Itoa(ticket.IssuesPerPage)}, "page": {cmp.Or(number, "1")}}
	if cursor != "" {
		query.Set("after", cursor)
	}
	var found github.IssuesSearchResult
	path, into := fmt.Sprintf("repos/%s/issues", c.repository), any(&found.Issues)
	if terms != "" {
		path, into = "search/issues", &found
		query.Set("q", fmt.Sprintf("repo:%s is:issue is:open in:title,body %s", c.repository, terms))
	}
	err = c.call(ctx, "list the issues of "+c.repository.String(), func() error {
		request, err := c.api.NewRequest(http.MethodGet, path+"?"+query.Encode(), nil)
		if err != nil {
			return err
		}
		response, err := c.api.Do(ctx, request, into)
		// The link to the next page has a number, a cursor or both.
		if err == nil && (response.NextPage != 0 || response.After != "") {
			page.Next = fmt.Sprint(max(response.NextPage, 1), ":", response.After)
		}
		return err
	})
	for _, issue := range found.Issues {
		if !issue.IsPullRequest() {
			page.Issues = append(page.Issues, c.issueOf(issue))
		}
	}
	return page, aboutIssues(err)
}

// Issue gives one issue, open or closed.
func (c *Client) Issue(ctx context.Context, number int) (ticket.Issue, error) {
	var found *github.Issue
	err := c.call(ctx, fmt.Sprintf("read issue #%d of %s", number, c.repository), func() (err error) {
		found, _, err = c.api.Issues.Get(ctx, c.repository.Owner, c.repository.Name, number)
		return err
	})
	if err != nil {
		return ticket.Issue{}, aboutIssues(err)
	}
	if found.IsPullRequest() {
		return ticket.Issue{}, fault.New(fault.NotFound, "#%d is a pull request, not an issue.", number)
	}
	return c.issueOf(found), nil
}

// aboutIssues replaces the advice that is meant for pull requests.
func aboutIssues(err error) error {
	if denied(err) {
		return fault.From(err).WithRemedy("Check that the repository has issues switched on, and that the token may read them.")
	}
	return err
}

func (c *Client) issueOf(found *github.Issue) ticket.Issue {
	// GitHub follows an issue that was transferred, so its repository may be another.
	_, repository, _ := strings.Cut(found.GetRepositoryURL(), "/repos/")
	issue := ticket.Issue{Title: found.GetTitle(), Body: found.GetBody(), Ref: ticket.IssueRef{
		Tracker: ticket.GitHub, Key: fmt.Sprint("#", found.GetNumber()), Repository: cmp.Or(repository, c.repository.String()), URL: found.GetHTMLURL(),
	}}
	for _, label := range found.Labels {
		issue.Labels = append(issue.Labels, label.GetName())
	}
	return issue.Tidy()
}
