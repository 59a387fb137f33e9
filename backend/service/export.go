package service

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/disk"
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
	done.Tickets = len(board.Tickets)
	tooLarge := board.Size() > ticket.MaxImport
	if request.File == "" {
		var text strings.Builder
		err := board.Write(&text)
		if done.Text = strings.TrimSuffix(text.String(), "\n"); tooLarge {
			done.Warning = "This export is past the import limit of 50 MB. Export to a file, and it is also written in parts that can be imported."
		}
		return done, err
	}
	path, err := absolute(request.File)
	if err == nil {
		err = writeExport(path, board)
	}
	if err == nil && tooLarge {
		err = writeParts(&done, path, board.Split(ticket.MaxImport, step.ImageAddresses))
	}
	return done, err
}

func writeExport(path string, board transfer.Board) error {
	err := disk.Replace(path, board.Write)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.New(fault.Invalid, "%s cannot be written: %v.", path, cause.Err)
	}
	return err
}

// writeParts writes board.1-of-2.json and board.2-of-2.json beside board.json.
func writeParts(done *api.Exported, whole string, parts []transfer.Board) error {
	var unfit []string
	extension := filepath.Ext(whole)
	for i, part := range parts {
		path := fmt.Sprintf("%s.%d-of-%d%s", strings.TrimSuffix(whole, extension), i+1, len(parts), extension)
		if part.Size() > ticket.MaxImport {
			unfit = append(unfit, part.Tickets[0].Key)
			continue
		}
		if err := writeExport(path, part); err != nil {
			return err
		}
		done.Parts = append(done.Parts, path)
	}
	done.Warning = "It is past the import limit of 50 MB."
	if len(done.Parts) > 0 {
		done.Warning += fmt.Sprintf(" Import in its place each of the parts beside it, such as %s.", filepath.Base(done.Parts[0]))
	}
	if len(unfit) > 0 {
		done.Warning += fmt.Sprintf(" No part holds %s, which with its images and related tickets is past the limit alone.", strings.Join(unfit, " or "))
	}
	return nil
}
