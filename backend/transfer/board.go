// Package transfer is the file that a board is exported to, and the rules for what an import may bring. It does no I/O.
package transfer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Format is the version of the file.
const Format = 1

// Board is one project with all of its tickets.
type Board struct {
	Format  int     `json:"ropewalk_export"`
	Project Project `json:"project"`
	Tickets []Entry `json:"tickets"`
	// Images holds the pasted images by their addresses.
	Images map[string][]byte `json:"images"`
}

// Project is the part of a project that is not tied to one machine, and approves nothing.
type Project struct {
	Key string `json:"key"`
	ticket.Profile
	Overrides map[string]string    `json:"overrides"`
	Plans     []ticket.PlanVersion `json:"plans"`
	// Lessons arrive as offers.
	Lessons    []ticket.Lesson `json:"lessons,omitempty"`
	LastNumber int             `json:"last_number"`
}

// Entry is a ticket with its history, each part oldest first.
type Entry struct {
	ticket.Ticket
	Artifacts []Version      `json:"artifacts"`
	Runs      []ticket.Run   `json:"runs"`
	Timeline  []ticket.Event `json:"timeline"`
}

// Version is one version of an artifact.
type Version struct {
	Name   string          `json:"name"`
	Number int             `json:"number"`
	Inputs string          `json:"inputs"`
	Hash   string          `json:"hash"`
	At     time.Time       `json:"at"`
	Body   json.RawMessage `json:"body"`
}

// Stored returns the version as it is kept.
func (v Version) Stored() artifact.Version {
	return artifact.Version{Name: v.Name, Number: v.Number, Inputs: v.Inputs, Hash: v.Hash, Body: v.Body, At: v.At}
}

// Record returns the ticket with the latest version of each artifact.
func (e *Entry) Record() flow.Record {
	set := artifact.Set{}
	for _, version := range e.Artifacts {
		if version.Number > set[version.Name].Number {
			set[version.Name] = version.Stored()
		}
	}
	return flow.Record{Ticket: &e.Ticket, Artifacts: set}
}

// IsExport tells an export, even a damaged one, from a list of drafts.
func IsExport(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"ropewalk_export"`))
}

// Read reads an export, and keeps of each ticket only what may travel.
func Read(file string, data []byte) (*Board, error) {
	if err := checkSyntax(file, data); err != nil {
		return nil, err
	}
	board := &Board{}
	err := json.Unmarshal(data, board)
	if board.Format > Format {
		return nil, fault.New(fault.Invalid, "%s was exported by a newer Ropewalk.", file).WithRemedy("Update this one first.")
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, damaged(file, data[:mismatch.Offset], mismatch.Field+" cannot be a "+mismatch.Value)
	}
	if err == nil {
		err = board.admit()
	}
	if err != nil {
		cause := *fault.From(err)
		if cause.Message = file + ": " + cause.Message; cause.Code == fault.Internal {
			cause.Code = fault.Invalid
		}
		return nil, &cause
	}
	return board, nil
}

func checkSyntax(file string, data []byte) error {
	for decoder := jsontext.NewDecoder(bytes.NewBuffer(data)); ; {
		_, err := decoder.ReadToken()
		switch read := data[:decoder.InputOffset()]; {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return damaged(file, data, "it is cut short")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(file, read, "this is not valid JSON")
		case decoder.StackDepth() > artifact.MaxDepth:
			return fault.New(fault.TooLarge, "%s, line %d: it is nested deeper than the limit of %d levels.", file, lastLine(read), artifact.MaxDepth)
		}
	}
}

func damaged(file string, read []byte, cause string) error {
	return fault.New(fault.Invalid, "%s, line %d: the export is damaged: %s.", file, lastLine(read), cause).WithRemedy("Export the board again.")
}

func lastLine(read []byte) int { return 1 + bytes.Count(read, []byte("\n")) }

func (b *Board) admit() error {
	if b.Format != Format || !ticket.IsProjectKey(b.Project.Key) {
		return fault.New(fault.Invalid, "It names no format or no project.")
	}
	for _, plan := range b.Project.Plans {
		if problems := (artifact.SetupDraft{Commands: plan.Commands}).Check(); len(problems) > 0 {
			return fault.New(fault.Invalid, "Its setup plan cannot be used. %s", problems[0].Message)
		}
	}
	b.Project.LastNumber = min(max(b.Project.LastNumber, 0), mostNumber)
	seen := map[string]bool{}
	for i := range b.Tickets {
		entry := &b.Tickets[i]
		number := Number(b.Project.Key, entry.Key)
		if number == 0 || seen[entry.Key] {
			return fault.New(fault.Invalid, "The key %q is used twice, or is not one of %s.", ticket.Shorten(entry.Key, 40), b.Project.Key)
		}
		seen[entry.Key], b.Project.LastNumber = true, max(b.Project.LastNumber, number)
		if err := entry.admit(); err != nil {
			cause := *fault.From(err)
			cause.Message = entry.Key + ": " + cause.Message
			return &cause
		}
	}
	return b.refuseCycles()
}
