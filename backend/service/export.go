package service

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
	"ropewalk/backend/transfer"
)

// Export implements api.Service.
func (s *Service) Export(ctx context.Context, request api.ExportRequest) (done api.Exported, err error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return done, err
	}
	board := transfer.Board{Format: transfer.Format, Images: map[string][]byte{}, Project: transfer.Project{
		Key: project.Key, Profile: project.Profile, Overrides: project.Overrides, Plans: project.Plans, LastNumber: project.LastNumber,
		Lessons: project.LessonsThat(true),
	}}
	if board.Tickets, err = s.store.Entries(project.ID); err != nil {
		return done, err
	}
	for i, entry := range board.Tickets {
		board.Tickets[i].Ticket = transfer.Portable(entry.Ticket)
		for _, address := range step.ImageAddresses(entry.Body) {
			// An address that was merely typed has no image.
			if data, err := os.ReadFile(step.ImageFile(s.Data, address)); err == nil {
				board.Images[address] = data
			} else if !errors.Is(err, fs.ErrNotExist) {
				return done, err
			}
		}
	}
	text, err := json.Marshal(board)
	if err != nil {
		return done, err
	}
	if done.Tickets = len(board.Tickets); len(text) >= ticket.MaxImport {
		done.Warning = "This export is past the limit of 50 MB, so it cannot be imported. Delete old tickets or large images, and export again."
	}
	if request.File == "" {
		done.Text = string(text)
		return done, nil
	}
	path, err := absolute(request.File)
	if err != nil {
		return done, err
	}
	if err := os.WriteFile(path, append(text, '\n'), 0o600); err != nil {
		return done, fault.New(fault.Invalid, "%s cannot be written: %v.", path, errors.Unwrap(err))
	}
	return done, nil
}
