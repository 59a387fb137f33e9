package service

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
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
	content, size := io.ReaderAt(bytes.NewReader(file.Data)), int64(len(file.Data))
	if file.File != "" {
		info, err := os.Stat(file.File)
		if err == nil && !info.Mode().IsRegular() {
			return api.Evidence{}, fault.New(fault.Invalid, "%s is not an ordinary file.", file.Name)
		}
		source, unopened := os.Open(file.File)
		if err := cmp.Or(err, unopened); err != nil {
			return api.Evidence{}, fault.New(fault.Invalid, "%s cannot be read: %v.", file.Name, errors.Unwrap(err))
		}
		defer func() { _ = source.Close() }()
		content, size = source, info.Size()
	}
	if size > ticket.MaxAttachment {
		return api.Evidence{}, fault.New(fault.TooLarge, "%s is past the limit of 250 MB.", file.Name)
	}
	name, err := keepEvidence(place.Evidence(), file.Name, io.NewSectionReader(content, 0, size))
	return api.Evidence{Key: file.Key, Name: name}, err
}

// keepEvidence saves a file under a name that starts with a hash of its content.
func keepEvidence(folder, given string, content io.Reader) (name string, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	kept, err := os.CreateTemp(folder, ".adding-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(kept.Name()) }()
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(kept, sum), content)
	if err := errors.Join(err, kept.Close()); err != nil {
		return "", err
	}
	extension := filepath.Ext(given)
	name = fmt.Sprintf("%x-%s", sum.Sum(nil)[:4], slug.Make(ticket.Shorten(strings.TrimSuffix(filepath.Base(given), extension), 40)))
	if extension = slug.Make(ticket.Shorten(extension, 12)); extension != "" {
		name += "." + extension
	}
	return name, os.Rename(kept.Name(), filepath.Join(folder, name))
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
