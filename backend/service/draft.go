package service

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// NewTicket implements api.Service.
func (s *Service) NewTicket(ctx context.Context, request api.NewTicketRequest) (api.Ticket, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.Ticket{}, err
	}
	keys, err := s.engine.File(project.ID, []ticket.Draft{request.Draft}, request.Start)
	if err != nil {
		return api.Ticket{}, err
	}
	return s.ticket(keys[0], nil)
}

// EditDraft implements api.Service.
func (s *Service) EditDraft(_ context.Context, request api.EditDraftRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.EditDraft(request.Key, request.Draft))
}

// PreviewDraft implements api.Service.
func (s *Service) PreviewDraft(ctx context.Context, request api.PreviewRequest) (preview api.DraftPreview, err error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return preview, err
	}
	// A draft that is still being written may be incomplete; what is valid in it has been tidied all the same.
	draft, _ := request.Draft.Clean()
	place := step.Place{Data: s.Data, Project: project, Ticket: &ticket.Ticket{Draft: draft}}
	resolved, err := place.Resolve()
	if err != nil {
		return preview, err
	}
	if preview.Rows, err = config.Rows(place.Layers(), config.ScopeTicket); err != nil {
		return preview, err
	}
	s.importEnvironment()
	preview.Seat, preview.Intake = resolved.Settings.Implementer, resolved.Intake
	if found, err := s.catalog(resolved).Find(preview.Seat.Agent); err == nil {
		preview.Seat.Agent = found.Name
	}
	preview.Interviewer = cmp.Or(resolved.Settings.Interviewer, preview.Seat)
	depth, gates := draft.Depth, "no gates"
	if err := flow.CanStart(draft, resolved.Settings); err != nil {
		preview.CannotStart = err.Error()
	}
	if count := len(resolved.Settings.Gates); draft.Lane == ticket.Manual {
		gates = "every gate"
	} else if count > 0 {
		gates = ticket.Count(count, "gate")
	}
	showApplied(preview.Rows, draft, preview.Seat)
	preview.Summary = fmt.Sprintf("%s · %s · %s · $%g ceiling",
		ticket.Capital(string(depth)), cmp.Or(preview.Seat.String(), "no agent found"), gates, resolved.Settings.TicketCostCeiling)
	preview.ReleaseCaption, preview.GuidanceNote = flow.ReleaseCaptions(draft)
	return preview, nil
}

// showApplied words the rows whose effect depends on more than their value.
func showApplied(rows []config.Row, draft ticket.Draft, seat ticket.Seat) {
	for i, row := range rows {
		if row.Key == "gates" && draft.Lane == ticket.Manual {
			rows[i].Display = "All, on the Manual lane"
		}
		if row.Key == "implementer" && seat.Agent != "" {
			rows[i].Display = seat.String()
		}
	}
}

// AddImage implements api.Service.
func (s *Service) AddImage(_ context.Context, image api.ImageUpload) (api.ImageRef, error) {
	if len(image.Data) > ticket.MaxAttachment {
		return api.ImageRef{}, fault.New(fault.TooLarge, "The image is past the limit of 250 MB.")
	}
	format := strings.TrimPrefix(http.DetectContentType(image.Data), "image/")
	if !slices.Contains([]string{"png", "jpeg", "gif", "webp"}, format) {
		return api.ImageRef{}, fault.New(fault.Invalid, "That is not a PNG, JPEG, GIF or WebP image.")
	}
	address := "image:" + artifact.Hash(image.Data) + "." + format
	return api.ImageRef{Address: address}, disk.ReplaceWith(step.ImageFile(s.Data, address), image.Data)
}

// Image implements api.Service.
func (s *Service) Image(_ context.Context, image api.ImageRef) (api.ImageUpload, error) {
	if slices.Contains(step.ImageAddresses(image.Address), image.Address) {
		if data, err := os.ReadFile(step.ImageFile(s.Data, image.Address)); err == nil {
			return api.ImageUpload{MIME: http.DetectContentType(data), Data: data}, nil
		}
	}
	return api.ImageUpload{}, fault.New(fault.NotFound, "There is no such image.")
}
