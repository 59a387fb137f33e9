package service

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/forge"
	"ropewalk/backend/intake"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// tracker is a connection to one service's issues.
type tracker struct {
	list func(ctx context.Context, search, after string) (ticket.IssuePage, error)
	get  func(ctx context.Context, id string) (ticket.Issue, error)
	// taken holds the tickets that each issue has already.
	taken map[string][]string
}

func (s *Service) tracker(ctx context.Context, ref string, which ticket.Tracker) (tracker, error) {
	project, err := s.project(ctx, ref)
	if err != nil {
		return tracker{}, err
	}
	place := step.Place{Data: s.Data, Project: project}
	resolved, err := place.Resolve()
	if err != nil {
		return tracker{}, err
	}
	if !resolved.Intake {
		return tracker{}, fault.New(fault.Refused, "Intake is off.").WithRemedy("Switch it on in the settings, or run `rope config set intake on`.")
	}
	taken, err := s.store.ByIssue(project.ID)
	if err != nil {
		return tracker{}, err
	}
	s.importEnvironment()
	if which == ticket.Linear {
		key := cmp.Or(forge.SavedToken(ctx, hostOf(resolved.LinearAPI)), strings.TrimSpace(os.Getenv(intake.KeyVariable)))
		linear := intake.Linear{API: resolved.LinearAPI, Key: key}
		return tracker{linear.Issues, linear.Issue, taken}, nil
	}
	client, err := place.Connect(ctx, resolved.GitHubHosts)
	return tracker{client.Issues, func(ctx context.Context, id string) (ticket.Issue, error) {
		number, _ := strconv.Atoi(id)
		return client.Issue(ctx, number)
	}, taken}, err
}

// hostOf names the keyring's entry for an API, so that a saved key is sent nowhere else.
func hostOf(api string) string {
	address, _ := url.Parse(api) // The setting has been checked.
	return strings.ToLower(address.Host)
}

func (t tracker) find(ctx context.Context, name intake.Name) (ticket.Issue, error) {
	issue, err := t.get(ctx, name.ID)
	issue.Tickets = t.taken[issue.Ref.Name()]
	if err == nil && name.Repository != "" && !strings.EqualFold(name.Repository, issue.Ref.Repository) {
		return issue, fault.New(fault.NotFound, "That issue is in %s, and this project's issues are in %s.", name.Repository, issue.Ref.Repository)
	}
	return issue, err
}

// Issues implements api.Service.
func (s *Service) Issues(ctx context.Context, request api.IssuesRequest) (page ticket.IssuePage, err error) {
	which, err := ticket.Parse("tracker", request.Tracker, ticket.GitHub)
	if err := cmp.Or(err, ticket.CheckLength("search", request.Search, ticket.MaxTitle)); err != nil {
		return page, err
	}
	issues, err := s.tracker(ctx, request.Project, which)
	if err == nil {
		page, err = issues.list(ctx, request.Search, request.After)
	}
	for i, issue := range page.Issues {
		page.Issues[i].Tickets = issues.taken[issue.Ref.Name()]
	}
	name, named := intake.ParseName(request.Search)
	if err != nil || !named || name.Tracker != which || request.After != "" {
		return page, err
	}
	// A search for a key finds that issue first. What only looks like one, such as UTF-8, finds none.
	if issue, err := issues.find(ctx, name); err == nil {
		page.Issues = append([]ticket.Issue{issue}, slices.DeleteFunc(page.Issues, func(other ticket.Issue) bool { return other.Ref == issue.Ref })...)
	}
	return page, nil
}

// Issue implements api.Service.
func (s *Service) Issue(ctx context.Context, request api.IssueRequest) (ticket.Issue, error) {
	name, named := intake.ParseName(request.Issue)
	if !named {
		return ticket.Issue{}, fault.New(fault.Invalid, "%q does not name an issue.", ticket.Shorten(request.Issue, 80)).
			WithRemedy("Give a GitHub number such as 12, a Linear key such as ENG-12, or the issue's web address.")
	}
	issues, err := s.tracker(ctx, request.Project, name.Tracker)
	if err != nil {
		return ticket.Issue{}, err
	}
	return issues.find(ctx, name)
}

// SaveLinearKey implements api.Service.
func (s *Service) SaveLinearKey(_ context.Context, request api.LinearKey) (api.None, error) {
	resolved, err := s.userSettings()
	if err != nil {
		return api.None{}, err
	}
	switch err = forge.SaveToken(hostOf(resolved.LinearAPI), request.Key); {
	case fault.Is(err, forge.CodeSignIn):
		err = fault.From(err).WithRemedy("Unlock it, or set %s.", intake.KeyVariable)
	case fault.Is(err, fault.Invalid):
		err = fault.New(fault.Invalid, "That is not a Linear API key: it holds a space or an unusual character.").WithRemedy("Copy it again.")
	}
	return api.None{}, err
}
