package service

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

func (s *Service) openProjects() ([]ticket.Project, error) {
	projects, err := s.store.Projects()
	return slices.DeleteFunc(projects, func(project ticket.Project) bool { return project.Closed }), err
}

func ids(projects []ticket.Project) (ids []int64) {
	for _, project := range projects {
		ids = append(ids, project.ID)
	}
	return ids
}

// project finds an open project by its key or name, or by the absolute path of a folder that it holds.
func (s *Service) project(ctx context.Context, ref string) (ticket.Project, error) {
	projects, err := s.openProjects()
	if err != nil {
		return ticket.Project{}, err
	}
	tests := []func(ticket.Project) bool{
		func(p ticket.Project) bool { return p.Key == ticket.CleanKey(ref) },
		func(p ticket.Project) bool { return strings.EqualFold(p.Name, ref) },
	}
	missing := fault.New(fault.NotFound, "There is no project %q.", ticket.Shorten(ref, 60)).WithRemedy("`rope project list` names them.")
	if filepath.IsAbs(ref) {
		folder, _ := filepath.EvalSymlinks(ref)
		tests = []func(ticket.Project) bool{func(p ticket.Project) bool { return p.Path == folder }}
		// Asking git takes a process, so it is left for a subfolder or a worktree.
		if !slices.ContainsFunc(projects, tests[0]) {
			info, _ := git.Inspect(ctx, ref)
			folder = info.Root
		}
		missing = fault.New("no_project", "%s is not in an attached project.", ref).WithRemedy("Run `rope project add .`, or pass --project.")
	}
	for _, test := range tests {
		if at := slices.IndexFunc(projects, test); at >= 0 {
			return projects[at], nil
		}
	}
	return ticket.Project{}, missing
}

// Projects implements api.Service.
func (s *Service) Projects(context.Context, api.None) ([]api.ProjectSummary, error) {
	projects, err := s.openProjects()
	summaries := make([]api.ProjectSummary, len(projects))
	for i, project := range projects {
		if err == nil {
			summaries[i], err = s.summary(project.ID)
		}
	}
	return summaries, err
}

// Project implements api.Service.
func (s *Service) Project(ctx context.Context, request api.ProjectRef) (api.ProjectSummary, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.ProjectSummary{}, err
	}
	return s.summary(project.ID)
}

func (s *Service) summary(id int64) (api.ProjectSummary, error) {
	project, err := s.store.Project(id)
	summary := api.ProjectSummary{Key: project.Key, Profile: project.Profile, Path: project.Path, Playing: s.engine.State().Playing[id]}
	draft, _ := s.draftOf(id)
	summary.Offers, summary.DraftingSince = len(project.LessonsThat(false)), draft.since
	if err == nil {
		summary.NeedsYou, err = s.store.CountNeedingUser([]int64{id})
	}
	if err == nil {
		summary.Live, err = s.liveTickets(id, summary.Playing)
	}
	return summary, err
}

// EditProject implements api.Service.
func (s *Service) EditProject(ctx context.Context, request api.EditProjectRequest) (api.ProjectSummary, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.ProjectSummary{}, err
	}
	profile, err := cleanProfile(ctx, git.Repo{Root: project.Path, GitDir: project.GitDir}, request.Profile)
	if err == nil {
		err = s.engine.EditProject(project.ID, func(p *ticket.Project) error {
			p.Profile = profile
			return nil
		})
	}
	if err != nil {
		return api.ProjectSummary{}, err
	}
	return s.summary(project.ID)
}

func cleanProfile(ctx context.Context, repo git.Repo, profile ticket.Profile) (ticket.Profile, error) {
	profile.Name, profile.Description, profile.Base = ticket.OneLine(profile.Name), ticket.Lines(profile.Description), strings.TrimSpace(profile.Base)
	profile.PushRemote = cmp.Or(profile.PushRemote, profile.BaseRemote)
	if profile.Name == "" {
		return profile, fault.New(fault.Invalid, "A project needs a name.")
	}
	remotes, err := repo.Remotes(ctx)
	if err := cmp.Or(err, ticket.CheckLength("name", profile.Name+profile.Colour+profile.Icon, ticket.MaxTitle),
		ticket.CheckLength("description", profile.Description, ticket.MaxText)); err != nil {
		return profile, err
	}
	for _, name := range []string{profile.BaseRemote, profile.PushRemote} {
		if name != "" && !hasRemote(remotes, name) {
			return profile, fault.New(fault.Invalid, "The repository has no remote called %q.", name)
		}
	}
	if profile.Base == "" {
		return profile, fault.New(fault.Invalid, "No branch is checked out, and no remote names a default one.").
			WithRemedy("Check out the branch that tickets should start from, or name it as the base.")
	}
	return profile, findBase(ctx, repo, profile)
}

func findBase(ctx context.Context, repo git.Repo, profile ticket.Profile) error {
	missing := fault.New(fault.Invalid, "The repository has no branch called %q to be the base.", profile.Base)
	if git.CheckBranch(profile.Base) != nil {
		return missing
	}
	for _, ref := range []string{"refs/heads/" + profile.Base, "refs/remotes/" + profile.BaseRemote + "/" + profile.Base} {
		if _, err := repo.Resolve(ctx, ref); err == nil {
			return nil
		}
	}
	if profile.BaseRemote != "" {
		if _, err := repo.Fetch(ctx, profile.BaseRemote, profile.Base); err == nil {
			return nil
		}
	}
	return missing
}

func hasRemote(remotes []git.Remote, name string) bool {
	return slices.ContainsFunc(remotes, func(remote git.Remote) bool { return remote.Name == name })
}

// CloseProject implements api.Service.
func (s *Service) CloseProject(ctx context.Context, request api.ProjectRef) (api.None, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.None{}, err
	}
	s.cancelDraft(project.ID)
	return api.None{}, s.engine.CloseProject(project.ID)
}

// open refuses a ticket whose project has been closed.
func (s *Service) open(key string) error {
	place, err := s.placeOf(key)
	if err == nil && place.Project.Closed {
		return fault.New(fault.Refused, "The project %s is closed.", engine.ProjectKey(place.Ticket.Key)).
			WithRemedy("Attach %s again to restore it.", place.Project.Path)
	}
	return err
}
