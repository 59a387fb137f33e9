package store

import (
	"time"

	json "github.com/go-json-experiment/json/v1" // as encoding/json, but it reads a board in half the time
	"gorm.io/gorm"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

type ticketRow struct {
	ID, ProjectID           int64
	Key                     string
	Place                   ticket.Column
	Rank                    int
	ChipPlaying, ChipPaused board.Chip
	InLoop, Archived        bool
	Queue                   board.Queue
	Released                bool
	Priority                int
	Since, Updated          int64
	Parent                  string
	HasWorktree             bool
	Data                    string
	Guidance, Body, Spec    string
}

func (ticketRow) TableName() string { return "tickets" }

// A card shows only whether a ticket has a text, so lists leave the long ones out.
const cardColumns = "tickets.id, tickets.data, substr(body, 1, 1) AS body, substr(spec, 1, 1) AS spec"

func tickets(query *gorm.DB) ([]*ticket.Ticket, error) {
	var rows []ticketRow
	if err := query.Find(&rows).Error; err != nil {
		return nil, err
	}
	found := make([]*ticket.Ticket, len(rows))
	for i, row := range rows {
		t := &ticket.Ticket{}
		if err := json.Unmarshal([]byte(row.Data), t); err != nil {
			return nil, err
		}
		t.ID, t.Body, t.Spec, t.Guidance = row.ID, row.Body, row.Spec, row.Guidance
		found[i] = t
	}
	return found, nil
}

// Ticket returns the ticket with a key.
func (s *Store) Ticket(key string) (*ticket.Ticket, error) {
	found, err := tickets(s.reader.Where("key = ?", ticket.CleanKey(key)))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fault.New(fault.NotFound, "There is no ticket %q.", ticket.Shorten(key, 40))
	}
	return found[0], nil
}

type artifactRow struct {
	TicketID     int64
	Name         string
	Number       int
	Inputs, Hash string
	At           int64
	Body         string
}

func (artifactRow) TableName() string { return "artifacts" }

func (row artifactRow) version() artifact.Version {
	return artifact.Version{Name: row.Name, Number: row.Number, Inputs: row.Inputs, Hash: row.Hash, Body: []byte(row.Body), At: time.UnixMilli(row.At)}
}

// Record returns a ticket with the latest version of each artifact.
func (s *Store) Record(key string) (flow.Record, error) {
	t, err := s.Ticket(key)
	if err != nil {
		return flow.Record{}, err
	}
	var rows []artifactRow
	// SQLite takes the other columns from the row that holds the maximum.
	err = s.reader.Select("name, max(number) AS number, inputs, hash, at, body").Where("ticket_id = ?", t.ID).Group("name").Find(&rows).Error
	set := artifact.Set{}
	for _, row := range rows {
		set[row.Name] = row.version()
	}
	return flow.Record{Ticket: t, Artifacts: set}, err
}

// SaveTicket writes a ticket, and gives a new one its id.
func (s *Store) SaveTicket(t *ticket.Ticket) error {
	rest := *t
	rest.Body, rest.Spec, rest.Guidance = "", "", ""
	data, err := json.Marshal(rest)
	if err != nil {
		return err
	}
	since := t.StartedAt
	if t.IsDraft() {
		since = t.CreatedAt
	} else if board.QueueOf(t) == board.ForTime {
		since = t.Stop.Until
	}
	row := ticketRow{
		ID: t.ID, ProjectID: t.ProjectID, Key: t.Key, Place: t.Phase.Column(), Rank: board.Rank(t),
		ChipPlaying: board.ChipOf(t, true), ChipPaused: board.ChipOf(t, false), InLoop: board.InLoop(t), Archived: t.Archived,
		Queue: board.QueueOf(t), Released: t.Hold == ticket.Released || t.Hold == ticket.Pausing,
		Priority: t.Priority, Since: since.UnixMicro(), Updated: t.UpdatedAt.UnixMicro(),
		Parent: t.Parent, HasWorktree: t.Worktree != "",
		Data: string(data), Guidance: t.Guidance, Body: t.Body, Spec: t.Spec,
	}
	err = s.writer.Save(&row).Error
	t.ID = row.ID
	return err
}

// AddArtifact writes a new version.
func (s *Store) AddArtifact(ticketID int64, v artifact.Version) error {
	return s.writer.Create(&artifactRow{ticketID, v.Name, v.Number, v.Inputs, v.Hash, v.At.UnixMilli(), string(v.Body)}).Error
}

// DeleteTicket deletes a ticket with its history.
func (s *Store) DeleteTicket(id int64) error { return s.writer.Delete(&ticketRow{}, id).Error }
