package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gosimple/slug"

	"ropewalk/backend/api"
	"ropewalk/backend/config"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// candidate is a folder that may be attached.
type candidate struct {
	api.Folder
	info git.Info
	// earlier is the project that this repository was before, if any.
	earlier *ticket.Project
}

// InspectFolder implements api.Service.
func (s *Service) InspectFolder(ctx context.Context, request api.FolderRequest) (api.Folder, error) {
	found, err := s.inspect(ctx, request.Path, "")
	return found.Folder, err
}

func absolute(path string) (string, error) {
	path = strings.TrimSpace(path)
	if rest, found := strings.CutPrefix(path, "~"); found && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(path) {
		return "", fault.New(fault.Invalid, "%q is not a full path.", path).WithRemedy("Give the folder's whole path.")
	}
	return filepath.Clean(path), nil
}

func (s *Service) inspect(ctx context.Context, path, baseRemote string) (found candidate, err error) {
	s.importEnvironment()
	if path, err = absolute(path); err != nil {
		return found, err
	}
	found.info, err = git.Inspect(ctx, path)
	if entries, unreadable := os.ReadDir(path); fault.Is(err, git.CodeNotRepository) && unreadable == nil && len(entries) == 0 {
		found.info, err = git.Info{Root: path}, nil
	}
	if err != nil {
		return found, err
	}
	info := found.info
	found.Path, found.NeedsStart, found.Remotes, found.Name = info.Root, !info.HasCommits, info.Remotes, filepath.Base(info.Root)
	found.BaseRemote = cmp.Or(baseRemote, firstRemote(info.Remotes, "upstream", "origin"))
	found.PushRemote = firstRemote(info.Remotes, "origin", found.BaseRemote)
	if found.BaseRemote != "" {
		// An unreachable remote leaves the branch that is checked out, which the user sees and can change.
		found.Base, _ = git.Repo{Root: info.Root, GitDir: info.GitDir}.DefaultBranch(ctx, found.BaseRemote)
	}
	found.Base = cmp.Or(found.Base, info.Branch)
	resolved, err := config.Resolve(config.Layers{Checkout: info.Root})
	if err != nil {
		return found, err
	}
	found.Commands, found.NeedsPlan = resolved.Lines(), !resolved.CommandsGiven && info.HasCommits
	return found, s.recognise(&found)
}

func firstRemote(remotes []git.Remote, preferred ...string) string {
	for _, name := range preferred {
		if hasRemote(remotes, name) {
			return name
		}
	}
	if len(remotes) == 0 {
		return ""
	}
	return remotes[0].Name
}

// recognise looks for the repository among the projects: at the same path, or moved from one that is gone.
func (s *Service) recognise(found *candidate) error {
	projects, err := s.store.Projects()
	if err != nil {
		return err
	}
	found.Key = freeKey(found.Name, projects)
	at := slices.IndexFunc(projects, func(p ticket.Project) bool { return p.Path == found.Path })
	if at >= 0 && !projects[at].Closed {
		found.Attached = projects[at].Key
		return nil
	}
	if at < 0 {
		at = slices.IndexFunc(projects, func(p ticket.Project) bool {
			_, err := os.Stat(p.Path)
			return p.RootCommit == found.info.RootCommit && errors.Is(err, fs.ErrNotExist)
		})
	}
	if at < 0 {
		return nil
	}
	found.earlier = &projects[at]
	found.Key, found.Profile = found.earlier.Key, found.earlier.Profile
	groups, err := s.store.Tally(found.earlier.ID)
	found.Seen = &api.Seen{Key: found.earlier.Key, Name: found.earlier.Name}
	for _, group := range groups {
		found.Seen.Tickets += group.Count
	}
	return err
}

func freeKey(name string, projects []ticket.Project) string {
	letters := strings.TrimLeft(strings.NewReplacer("-", "", "_", "").Replace(slug.Make(name)), "0123456789")
	stem := strings.ToUpper(cmp.Or(letters[:min(len(letters), 4)], "proj"))
	key := stem
	for n := 2; slices.ContainsFunc(projects, func(p ticket.Project) bool { return p.Key == key }); n++ {
		key = fmt.Sprint(stem, n)
	}
	return key
}

// Attach implements api.Service.
func (s *Service) Attach(ctx context.Context, request api.AttachRequest) (api.ProjectSummary, error) {
	if request.Key != "" && !ticket.IsProjectKey(ticket.CleanKey(request.Key)) {
		return api.ProjectSummary{}, fault.New(fault.Invalid, "%q cannot be a key.", request.Key).WithRemedy("Use up to 10 letters and digits, starting with a letter.")
	}
	found, err := s.inspect(ctx, request.Path, request.BaseRemote)
	if err == nil && found.NeedsStart {
		found, err = s.startRepository(ctx, found.Path, request)
	}
	if err != nil {
		return api.ProjectSummary{}, err
	}
	var project ticket.Project
	if found.Attached != "" {
		// Attaching again changes nothing, but is a way to trust changed commands.
		if project, err = s.project(ctx, found.Attached); err == nil && request.Key != "" && ticket.CleanKey(request.Key) != project.Key {
			err = fault.New(fault.Refused, "%s is already attached, as %s.", found.Path, project.Key)
		}
	} else {
		project, err = s.addProject(ctx, found, request)
	}
	if err == nil && request.Trust {
		var resolved config.Resolved
		if resolved, err = (step.Place{Project: project}).Resolve(); err == nil && resolved.RepositoryCommands != "" {
			err = s.engine.Allow(project.ID, &ticket.Stop{Gate: ticket.GateTrust, Subject: resolved.RepositoryCommands})
		}
	}
	if err != nil {
		return api.ProjectSummary{}, err
	}
	return s.summary(project.ID)
}

func (s *Service) startRepository(ctx context.Context, path string, request api.AttachRequest) (candidate, error) {
	if !request.Start {
		return candidate{}, fault.New("no_commits", "%s has no commit for tickets to start from.", path).
			WithRemedy("Commit your files, or let Ropewalk start a repository with an empty first commit (--init).")
	}
	if err := git.Init(ctx, path); err != nil {
		return candidate{}, err
	}
	return s.inspect(ctx, path, request.BaseRemote)
}

func (s *Service) addProject(ctx context.Context, found candidate, request api.AttachRequest) (project ticket.Project, err error) {
	project = ticket.Project{
		Key: ticket.CleanKey(cmp.Or(request.Key, found.Key)), Path: found.Path, GitDir: found.info.GitDir, RootCommit: found.info.RootCommit,
	}
	project.Profile, err = cleanProfile(ctx, step.Place{Project: project}.Repo(), request.Over(found.Profile))
	if err != nil {
		return project, err
	}
	if project.Overrides, err = engine.CleanOverrides(config.ScopeProject, request.Overrides); err != nil {
		return project, err
	}
	choice, err := ticket.Parse("choice for an earlier project", request.Earlier, api.Restore)
	if err != nil {
		return project, err
	}
	if found.earlier == nil {
		err := s.engine.AddProject(&project)
		return project, err
	}
	return s.succeed(ctx, *found.earlier, project, choice)
}

// succeed restores, clears or replaces the project that a repository was before.
func (s *Service) succeed(ctx context.Context, earlier, project ticket.Project, choice api.Earlier) (ticket.Project, error) {
	rekeyed := choice == api.Fresh && project.Key != earlier.Key
	projects, err := s.store.Projects()
	if rekeyed {
		err = cmp.Or(err, engine.KeyTaken(project.Key, projects))
	}
	if err == nil && choice != api.Restore {
		err = s.deleteTickets(ctx, earlier.ID, project)
	}
	if err != nil {
		return project, err
	}
	if rekeyed {
		earlier.Key, earlier.LastNumber = project.Key, 0
	}
	err = s.engine.EditProject(earlier.ID, func(p *ticket.Project) error {
		if choice == api.Fresh {
			// Numbers go on counting under the same key, since old branches and pull requests carry the earlier ones.
			*p = ticket.Project{ID: earlier.ID, Key: earlier.Key, LastNumber: earlier.LastNumber, CreatedAt: earlier.CreatedAt}
		}
		p.Closed, p.Profile, p.Overrides = false, project.Profile, layered(p.Overrides, project.Overrides)
		p.Path, p.GitDir, p.RootCommit = project.Path, project.GitDir, project.RootCommit
		project = *p
		return nil
	})
	return project, err
}

// layered returns the settings of both, the upper where they differ.
func layered(lower, upper map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, lower)
	maps.Copy(both, upper)
	return both
}

func (s *Service) deleteTickets(ctx context.Context, projectID int64, now ticket.Project) error {
	// The repository may have moved, and its worktrees are snapshotted into it.
	err := s.engine.EditProject(projectID, func(p *ticket.Project) error {
		p.Path, p.GitDir = now.Path, now.GitDir
		return nil
	})
	if err != nil {
		return err
	}
	tickets, err := s.store.Cards(store.Listing{ProjectID: projectID, Archived: true})
	for _, t := range tickets {
		if err == nil {
			err = s.deleteTicket(ctx, t.Key, false)
		}
	}
	return err
}
