package service

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gosimple/slug"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// ManualQA implements api.Service.
func (s *Service) ManualQA(_ context.Context, request api.TicketRef) (view api.ManualQA, err error) {
	record, err := s.store.Record(request.Key)
	if err != nil {
		return view, err
	}
	if view.Current = record.Round(); view.Current == nil {
		return view, nil
	}
	view.Open = record.Stop.At(ticket.GateManualQA)
	for _, criterion := range record.Criteria() {
		view.Coverage = append(view.Coverage, api.Coverage{Criterion: criterion, Items: view.Current.Covering(criterion.ID)})
	}
	versions, err := s.store.Versions(record.ID, flow.QARound)
	for _, version := range versions {
		round := *artifact.Get[artifact.QARound](artifact.Set{flow.QARound: version}, flow.QARound)
		// A round that other work overtook never ended, and what was entered in it is kept all the same.
		if last := len(view.Earlier) - 1; last >= 0 && view.Earlier[last].Number == round.Number {
			view.Earlier[last] = round
		} else if round.Number < view.Current.Number {
			view.Earlier = append(view.Earlier, round)
		}
	}
	return view, err
}

// EnterQA implements api.Service.
func (s *Service) EnterQA(ctx context.Context, request api.QAEntryRequest) (_ api.ManualQA, err error) {
	entry := request.Entry
	entry.Note = ticket.Lines(entry.Note)
	if entry.Status, err = ticket.Parse("status", entry.Status, artifact.QAPending); err == nil {
		err = ticket.CheckLength("note", entry.Note+strings.Join(entry.Links, ""), ticket.MaxText/2)
	}
	for _, link := range entry.Links {
		if address, bad := url.Parse(link); err == nil && (bad != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
			err = fault.New(fault.Invalid, "%q is not a web address.", ticket.Shorten(link, 80)).WithRemedy("Give one that starts with https:// or http://.")
		}
	}
	for _, name := range entry.Files {
		if err == nil {
			_, err = s.evidenceFile(api.Evidence{Key: request.Key, Name: name})
		}
	}
	if err == nil {
		err = s.engine.EnterQA(request.Key, request.Round, request.Item, entry)
	}
	if err != nil {
		return api.ManualQA{}, err
	}
	return s.ManualQA(ctx, api.TicketRef{Key: request.Key})
}

// AddEvidence implements api.Service.
func (s *Service) AddEvidence(_ context.Context, file api.Evidence) (api.Evidence, error) {
	place, err := s.placeOf(file.Key)
	if err != nil {
		return api.Evidence{}, err
	}
	if len(file.Data) > ticket.MaxAttachment {
		return api.Evidence{}, fault.New(fault.TooLarge, "The file is past the limit of 250 MB.")
	}
	extension := filepath.Ext(file.Name)
	name := artifact.Hash(file.Data)[:8] + "-" + slug.Make(ticket.Shorten(strings.TrimSuffix(filepath.Base(file.Name), extension), 40))
	if extension = slug.Make(ticket.Shorten(extension, 12)); extension != "" {
		name += "." + extension
	}
	if err := os.MkdirAll(place.Evidence(), 0o700); err != nil {
		return api.Evidence{}, err
	}
	return api.Evidence{Key: file.Key, Name: name}, os.WriteFile(filepath.Join(place.Evidence(), name), file.Data, 0o600)
}

func (s *Service) evidenceFile(file api.Evidence) (string, error) {
	place, err := s.placeOf(file.Key)
	if err != nil {
		return "", err
	}
	path := filepath.Join(place.Evidence(), file.Name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.Base(file.Name) != file.Name {
		return "", fault.New(fault.NotFound, "%s has no evidence file %q.", place.Ticket.Key, ticket.Shorten(file.Name, 80))
	}
	return path, nil
}

// Evidence implements api.Service.
func (s *Service) Evidence(_ context.Context, file api.Evidence) (api.Evidence, error) {
	path, err := s.evidenceFile(file)
	if err == nil {
		file.Data, err = os.ReadFile(path)
	}
	file.MIME = http.DetectContentType(file.Data)
	return file, err
}
