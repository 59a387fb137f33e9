// Package intake reads issues from Linear. Those of GitHub come through package forge.
package intake

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// The codes of this package's faults, beside those of package fault.
const (
	CodeSignIn      = "linear_sign_in"
	CodeRateLimit   = "linear_rate_limit"
	CodeUnreachable = "linear_unreachable"
)

// KeyVariable holds the API key when the keyring has none.
const KeyVariable = "LINEAR_API_KEY"

const (
	requestTimeout = 30 * time.Second
	largestAnswer  = 64 << 20
	signInRemedy   = "Save a personal API key in Ropewalk's settings or with `rope login linear`, or set " + KeyVariable + "."

	issueFields = `identifier title description url priority labels(first: 20) { nodes { name } }`
	listQuery   = `query($first: Int, $after: String, $filter: IssueFilter) {
  issues(first: $first, after: $after, filter: $filter) { nodes { ` + issueFields + ` } pageInfo { hasNextPage endCursor } } }`
	issueQuery = `query($id: String!) { issue(id: $id) { ` + issueFields + ` } }`
)

// Linear is one workspace, reached at the URL of its GraphQL API with a personal key.
type Linear struct{ API, Key string }

type object = map[string]any

type linearIssue struct {
	Identifier, Title, Description, URL string
	// Priority is 0 for none, then 1 (urgent) to 4 (low).
	Priority float64
	Labels   struct{ Nodes []struct{ Name string } }
}

func (found linearIssue) issue() ticket.Issue {
	issue := ticket.Issue{
		Ref:   ticket.IssueRef{Tracker: ticket.Linear, Key: found.Identifier, URL: found.URL},
		Title: found.Title, Body: found.Description, Priority: int(found.Priority),
	}
	for _, label := range found.Labels.Nodes {
		issue.Labels = append(issue.Labels, label.Name)
	}
	return issue.Tidy()
}

// Issues gives a page of the open issues, or of those that hold every word.
func (l Linear) Issues(ctx context.Context, search, after string) (page ticket.IssuePage, err error) {
	conditions := []object{{"state": object{"type": object{"nin": []string{"completed", "canceled", "duplicate"}}}}}
	for word := range strings.FieldsSeq(search) {
		holds := object{"containsIgnoreCase": word}
		conditions = append(conditions, object{"or": []object{{"title": holds}, {"description": holds}}})
	}
	variables := object{"first": ticket.IssuesPerPage, "filter": object{"and": conditions}}
	if after != "" {
		variables["after"] = after
	}
	var data struct {
		Issues struct {
			Nodes    []linearIssue
			PageInfo struct {
				HasNextPage bool
				EndCursor   string
			}
		}
	}
	err = l.ask(ctx, "list the issues", listQuery, variables, &data)
	for _, found := range data.Issues.Nodes {
		page.Issues = append(page.Issues, found.issue())
	}
	if data.Issues.PageInfo.HasNextPage {
		page.Next = data.Issues.PageInfo.EndCursor
	}
	return page, err
}

// Issue gives the issue with a key such as ENG-12, open or closed.
func (l Linear) Issue(ctx context.Context, key string) (ticket.Issue, error) {
	var data struct{ Issue linearIssue }
	err := l.ask(ctx, "read "+key, issueQuery, object{"id": key}, &data)
	return data.Issue.issue(), err
}

// refusal is an entry of an answer's errors, which may come with any HTTP status.
type refusal struct {
	Message    string
	Extensions struct{ Type, Code, UserPresentableMessage string }
}

func (l Linear) ask(ctx context.Context, goal, query string, variables object, data any) error {
	if l.Key == "" {
		return fault.New(CodeSignIn, "You are not signed in to Linear.").WithRemedy("%s", signInRemedy)
	}
	body, _ := json.Marshal(object{"query": query, "variables": variables}) // Plain data always encodes.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.API, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	// A personal key goes without "Bearer", and never where a redirect points.
	request.Header.Set("Authorization", l.Key)
	client := http.Client{Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return explain(goal, 0, refusal{}).WithDetail(err.Error())
	}
	defer response.Body.Close()
	answer := struct {
		Data   any
		Errors []refusal
	}{Data: data}
	err = json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(&answer)
	if err == nil && len(answer.Errors) == 0 && response.StatusCode == http.StatusOK {
		return nil
	}
	return explain(goal, response.StatusCode, append(answer.Errors, refusal{})[0])
}

func explain(goal string, status int, said refusal) *fault.Error {
	switch kind := said.Extensions.Type; {
	case kind == "ratelimited" || said.Extensions.Code == "RATELIMITED" || status == http.StatusTooManyRequests:
		return fault.New(CodeRateLimit, "Linear's rate limit is reached.").WithRemedy("Try again in a few minutes.")
	case kind == "authentication error" || status == http.StatusUnauthorized:
		return fault.New(CodeSignIn, "Linear did not accept your API key.").WithRemedy("%s", signInRemedy)
	case said.Message == "" || status >= http.StatusInternalServerError:
		return fault.New(CodeUnreachable, "Ropewalk got no usable answer from Linear when it tried to %s.", goal).WithRemedy("Check the network, then try again.")
	case strings.HasPrefix(said.Message, "Entity not found"):
		return fault.New(fault.NotFound, "Linear could not %s: it does not exist, or your key may not see it.", goal)
	}
	reason := ticket.Shorten(ticket.OneLine(cmp.Or(said.Extensions.UserPresentableMessage, said.Message)), 200)
	return fault.New(fault.Refused, "Linear refused to %s: %s.", goal, strings.TrimSuffix(reason, "."))
}
