package service

import (
	"context"
	"os"
	"runtime"
	"slices"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// usualOpeners lists commands to try when the settings name none. Each runs in the worktree.
func usualOpeners(folder string) map[api.Opener][][]string {
	usual := map[api.Opener][][]string{
		api.Editor:      {{"code", folder}, {"cursor", folder}, {"zed", folder}, {"codium", folder}, {"subl", folder}, {"idea", folder}},
		api.Terminal:    {{"xdg-terminal-exec"}, {"x-terminal-emulator"}, {"gnome-terminal"}, {"konsole"}, {"kitty"}, {"alacritty"}, {"xterm"}},
		api.FileManager: {{"xdg-open", folder}},
	}
	switch runtime.GOOS {
	case "darwin":
		usual[api.Terminal], usual[api.FileManager] = [][]string{{"open", "-a", "Terminal", folder}}, [][]string{{"open", folder}}
	case "windows":
		usual[api.Terminal], usual[api.FileManager] = [][]string{{"wt", "-d", "."}, {"cmd", "/c", "start", "cmd"}}, [][]string{{"explorer", folder}}
	}
	return usual
}

// OpenWorktree implements api.Service.
func (s *Service) OpenWorktree(_ context.Context, request api.OpenRequest) (api.None, error) {
	record, place, err := s.recordAndPlace(request.Key)
	if err != nil {
		return api.None{}, err
	}
	place = placeOfBead(place, record, request.Bead)
	folder := place.Folder()
	if request.With == api.EvidenceFolder {
		folder, request.With = place.Evidence(), api.FileManager
		if _, err := os.Stat(folder); err != nil {
			return api.None{}, fault.New(fault.NotFound, "%s has no files as evidence.", place.Ticket.Key)
		}
	} else if !place.Worktree().Exists() {
		return api.None{}, fault.New(fault.Refused, "%s has no worktree now.", place.Ticket.Key)
	}
	resolved, err := s.userSettings()
	if err != nil {
		return api.None{}, err
	}
	s.importEnvironment()
	openers := usualOpeners(folder)
	if len(resolved.Terminal) > 0 {
		openers[api.Terminal] = [][]string{resolved.Terminal}
	}
	openers[api.Editor] = append(openers[api.Editor], openers[api.Terminal]...)
	if len(resolved.Editor) > 0 {
		openers[api.Editor] = [][]string{append(slices.Clone(resolved.Editor), folder)}
	}
	for _, command := range openers[request.With] {
		if _, err := sandbox.LookPath(command[0]); err == nil {
			return api.None{}, sandbox.Launch(command, folder)
		}
	}
	return api.None{}, fault.New("no_opener", "No program was found to open %s.", folder).WithRemedy("Name your editor or terminal in Settings.")
}
