package forge

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
)

const requestTimeout = time.Minute

// Client works on one repository's pull requests, and is safe for concurrent use. Keep it between calls: it remembers
// what makes requests conditional, and how long a rate limit lasts.
type Client struct {
	repository Repository
	account    string
	api        *github.Client

	mu           sync.Mutex
	answers      map[string]answer
	access       map[[2]string]access
	limitedUntil time.Time
}

// Connect finds the user's token for the repository's GitHub. It makes no request.
func Connect(ctx context.Context, repository Repository) (*Client, error) {
	base, err := url.Parse(strings.TrimRight(repository.API, "/") + "/")
	if err != nil || base.Host == "" {
		return nil, fault.New(fault.Invalid, "%q is not the URL of a GitHub API.", repository.API).WithRemedy("Correct github_hosts.")
	}
	token, err := findToken(ctx, account(base))
	if err != nil {
		return nil, err
	}
	api := github.NewClient(&http.Client{Transport: bearer{base, token}})
	api.BaseURL, api.UserAgent = base, "Ropewalk"
	return &Client{repository: repository, account: account(base), api: api, answers: map[string]answer{}, access: map[[2]string]access{}}, nil
}

// bearer stands in for go-github's WithAuthToken, which also sends the token wherever a redirect points.
type bearer struct {
	api   *url.URL
	token string
}

// RoundTrip reads the whole answer, since go-github never closes the body of a refusal or of a 304.
func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	if request = request.Clone(ctx); request.URL.Scheme == b.api.Scheme && request.URL.Host == b.api.Host {
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// CanPush returns nil if the signed-in user may push to the repository, which is this client's or a fork of it.
func (c *Client) CanPush(ctx context.Context, target Repository) error {
	found, err := c.lookUp(ctx, target)
	switch {
	case err != nil:
		return err
	case found.GetArchived():
		return fault.New(fault.Refused, "%s is archived, so nothing can be pushed to it.", target).
			WithRemedy("Unarchive it, or push to a fork.")
	case found.Permissions != nil && !found.Permissions["push"]:
		return fault.New(fault.Refused, "Your GitHub account may not push to %s.", target).
			WithRemedy("Ask for write access, or add your fork as a remote and let it take pushes.")
	}
	return nil
}

func (c *Client) lookUp(ctx context.Context, target Repository) (*github.Repository, error) {
	if target.API != c.repository.API {
		return nil, fault.New(fault.Invalid, "%s is not on %s, where the pull request would be.", target, c.account).
			WithRemedy("Push to a remote on the same GitHub as the base.")
	}
	var found *github.Repository
	err := c.call(ctx, "find "+target.String(), func() (err error) {
		found, _, err = c.api.Repositories.Get(ctx, target.Owner, target.Name)
		return err
	})
	return found, err
}

// graphQL runs a query, for what the REST API cannot do. A refusal inside the answer is returned as a queryError.
func (c *Client) graphQL(ctx context.Context, query string, variables map[string]any, data any) error {
	path := "graphql"
	if strings.HasSuffix(c.api.BaseURL.Path, "/v3/") {
		path = "../graphql"
	}
	request, err := c.api.NewRequest(http.MethodPost, path, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []queryError
	}{Data: data}
	response, err := c.api.Do(ctx, request, &answer)
	if err != nil || len(answer.Errors) == 0 {
		return err
	}
	refusal := answer.Errors[0]
	refusal.header = response.Header
	return refusal
}
