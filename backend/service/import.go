package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
	"ropewalk/backend/transfer"
)

// ProposeTicket implements api.Service.
func (s *Service) ProposeTicket(ctx context.Context, request api.PreviewRequest) (api.Ticket, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.Ticket{}, err
	}
	return s.ticket(s.engine.Propose(project.ID, request.Draft))
}

// Import implements api.Service.
func (s *Service) Import(ctx context.Context, request api.ImportRequest) (done api.Imported, err error) {
	data, err := readImport(request)
	if err != nil {
		return done, err
	}
	if transfer.IsExport(data) {
		board, err := transfer.Read(request.Name, data)
		if err != nil {
			return done, err
		}
		return s.restore(ctx, request.Project, board)
	}
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return done, err
	}
	drafts, err := config.ReadDrafts(request.Name, string(data))
	if err == nil {
		done.Project = project.Key
		done.Keys, err = s.engine.File(project.ID, drafts, false)
	}
	return done, err
}

func readImport(request api.ImportRequest) (data []byte, err error) {
	data, size := request.Data, int64(len(request.Data))
	if request.File != "" {
		var info os.FileInfo
		if info, err = os.Stat(request.File); err == nil && info.Mode().IsRegular() {
			if size = info.Size(); size <= ticket.MaxImport {
				data, err = os.ReadFile(request.File)
			}
		}
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s cannot be read: %v.", request.Name, errors.Unwrap(err))
	}
	if size > ticket.MaxImport {
		return nil, transfer.TooLarge(request.Name)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

func (s *Service) restore(ctx context.Context, ref string, board *transfer.Board) (done api.Imported, err error) {
	project, err := s.project(ctx, ref)
	if fault.Is(err, "no_project") {
		project, err = s.projectFor(ctx, ref, board.Project)
	}
	if err != nil {
		return done, err
	}
	if board.Project.Key != project.Key {
		done.Notes = append(done.Notes, fmt.Sprintf("The tickets of %s keep their numbers, under the key %s.", board.Project.Key, project.Key))
		board.Rekey(project.Key)
	}
	notes, err := s.siftSettings(project, board)
	if err == nil {
		err = s.addImages(ctx, board.Images)
	}
	if err != nil {
		return done, err
	}
	unfinished := 0
	for _, entry := range board.Tickets {
		if done.Keys = append(done.Keys, entry.Key); entry.Hold == ticket.Stopped {
			unfinished++
		}
	}
	done.Project, done.Notes = project.Key, append(done.Notes, notes...)
	if unfinished > 0 {
		done.Notes = append(done.Notes, fmt.Sprintf("Stopped: %s. Re-queue builds each again from its plan, once you have approved that.", ticket.Count(unfinished, "unfinished ticket")))
	}
	if len(board.Project.Lessons) > 0 {
		done.Notes = append(done.Notes, "Its lessons are offered again, and no agent reads them until you accept them.")
	}
	done.Notes = append(done.Notes, "The Loop is paused. Approvals, trust, worktrees, snapshots, logs and Manual QA files do not travel.")
	return done, s.engine.Restore(project, board.Tickets, func(p *ticket.Project) { adopt(p, board.Project) })
}

// adopt takes over what an export says of its project, without undoing what the user has set here.
func adopt(p *ticket.Project, from transfer.Project) {
	if p.LastNumber == 0 {
		p.Profile = ticket.Profile{
			Name: ticket.Shorten(ticket.OneLine(from.Name), 100), Description: ticket.Lines(from.Description[:min(len(from.Description), ticket.MaxText)]),
			Colour: ticket.Shorten(from.Colour, 40), Icon: ticket.Shorten(from.Icon, 40),
		}.Over(p.Profile)
	}
	p.Overrides, p.LastNumber = layered(from.Overrides, p.Overrides), max(p.LastNumber, from.LastNumber)
	if len(p.Plans) == 0 {
		p.Plans = from.Plans
	}
	for _, lesson := range from.Lessons[:min(len(from.Lessons), ticket.MaxLessons)] {
		p.Offer(lesson.Text, ticket.Shorten(lesson.From, 40), lesson.At)
	}
}

// projectFor describes the project that a folder becomes along with the import. Nothing of it is trusted.
func (s *Service) projectFor(ctx context.Context, folder string, from transfer.Project) (project ticket.Project, err error) {
	found, err := s.inspect(ctx, folder, "")
	if err != nil {
		return project, err
	}
	if found.NeedsStart || found.earlier != nil {
		return project, fault.New("no_project", "%s is not in an attached project.", folder).WithRemedy("Run `rope project add .` first.")
	}
	project = ticket.Project{Key: from.Key, Path: found.Path, GitDir: found.info.GitDir, RootCommit: found.info.RootCommit}
	projects, err := s.store.Projects()
	if err != nil {
		return project, err
	}
	if engine.KeyTaken(project.Key, projects) != nil {
		project.Key = found.Key
	}
	repo := step.Place{Project: project}.Repo()
	// The export's base and remotes count only if this repository has them.
	asExported := ticket.Profile{Base: from.Base, BaseRemote: from.BaseRemote, PushRemote: from.PushRemote}.Over(found.Profile)
	if strings.HasPrefix(from.Base, "-") {
		asExported = found.Profile
	}
	if project.Profile, err = cleanProfile(ctx, repo, asExported); err != nil {
		project.Profile, err = cleanProfile(ctx, repo, found.Profile)
	}
	return project, err
}

// siftSettings takes out of a board the settings that would run a command or loosen a safeguard, and says which.
func (s *Service) siftSettings(project ticket.Project, board *transfer.Board) (notes []string, err error) {
	beneath, from := step.Place{Data: s.Data, Project: project}.Layers(), &board.Project
	own, err := config.Sift(beneath, config.ScopeProject, from.Overrides)
	if err != nil {
		return nil, err
	}
	given, err := config.Resolve(config.Layers{Project: own.Commands})
	if err != nil {
		return nil, err
	}
	if from.Overrides = own.Kept; len(own.Commands) > 0 {
		plan := ticket.PlanVersion{Summary: "The commands in the imported project's settings.", Commands: given.Commands, By: ticket.App, At: time.Now()}
		if !given.CommandsGiven {
			plan.Commands = plan.Over(ticket.Project{Plans: from.Plans}.Plan().Commands)
		}
		if problems := (artifact.SetupDraft{Commands: plan.Commands}).Check(); len(problems) > 0 {
			return nil, fault.New(fault.Invalid, "The commands in the export cannot be used. %s", problems[0].Message)
		}
		from.Plans = append(from.Plans, plan)
		notes = append(notes, "Commands are not imported as settings: "+strings.Join(slices.Sorted(maps.Keys(own.Commands)), ", ")+".")
	}
	if len(from.Plans) > 0 && len(project.Plans) == 0 {
		notes = append(notes, "Its commands are in the setup plan, and run only once you have approved them.")
	}
	refused := own.Refused
	for i, entry := range board.Tickets {
		sifted, err := config.Sift(beneath, config.ScopeTicket, entry.Overrides)
		if err != nil {
			return nil, err
		}
		board.Tickets[i].Overrides, refused = sifted.Kept, append(refused, sifted.Refused...)
	}
	if slices.Sort(refused); len(refused) > 0 {
		notes = append(notes, "Left out, as they would loosen your settings: "+strings.Join(slices.Compact(refused), ", ")+".")
	}
	return notes, nil
}

// addImages names each file after its content, never after the address that the export gives it.
func (s *Service) addImages(ctx context.Context, images map[string][]byte) error {
	for address, data := range images {
		if added, err := s.AddImage(ctx, api.ImageUpload{Data: data}); err != nil || added.Address != address {
			return cmp.Or(err, error(fault.New(fault.Invalid, "The image %q in the export is damaged.", ticket.Shorten(address, 40))))
		}
	}
	return nil
}
