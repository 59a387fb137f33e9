package store

import (
	"time"

	"ropewalk/backend/ticket"
)

type runRow struct {
	ID, TicketID int64
	Data         ticket.Run `gorm:"serializer:json"`
}

func (runRow) TableName() string { return "runs" }

// SaveRun writes a run, and gives a new one its id.
func (s *Store) SaveRun(run *ticket.Run) error {
	row := runRow{run.ID, run.TicketID, *run}
	err := s.writer.Save(&row).Error
	run.ID = row.ID
	return err
}

// Runs lists a ticket's runs, oldest first.
func (s *Store) Runs(ticketID int64) ([]ticket.Run, error) {
	var rows []runRow
	err := s.reader.Where("ticket_id = ?", ticketID).Order("id").Find(&rows).Error
	runs := make([]ticket.Run, len(rows))
	for i, row := range rows {
		runs[i] = row.Data
		runs[i].ID, runs[i].TicketID = row.ID, row.TicketID
	}
	return runs, err
}

type eventRow struct {
	ID, TicketID int64
	Kind         ticket.EventKind
	At           int64
	Data         ticket.Event `gorm:"serializer:json"`
}

func (eventRow) TableName() string { return "events" }

// AddEvent appends to a ticket's timeline.
func (s *Store) AddEvent(ticketID int64, event ticket.Event) error {
	return s.writer.Create(&eventRow{TicketID: ticketID, Kind: event.Kind, At: event.At.UnixMilli(), Data: event}).Error
}

// Timeline lists a ticket's events, oldest first.
func (s *Store) Timeline(ticketID int64) ([]ticket.Event, error) {
	var rows []eventRow
	err := s.reader.Where("ticket_id = ?", ticketID).Order("id").Find(&rows).Error
	events := make([]ticket.Event, len(rows))
	for i, row := range rows {
		events[i] = row.Data
		events[i].ID = row.ID
	}
	return events, err
}

// News is a stop or an ending, with its ticket.
type News struct {
	ID, ProjectID int64
	Key, Title    string
	Event         ticket.Event `gorm:"serializer:json"`
}

// NewsSince lists the latest stops and endings, newest first.
func (s *Store) NewsSince(projectIDs []int64, since time.Time, limit int) (news []News, err error) {
	err = s.reader.Raw(`SELECT e.id, t.project_id, t.key, t.data ->> 'title' AS title, e.data AS event
		FROM events e INDEXED BY events_news CROSS JOIN tickets t ON t.id = e.ticket_id
		WHERE e.kind IN ('stop', 'finished') AND e.at > ? AND t.project_id IN ? ORDER BY e.at DESC LIMIT ?`,
		since.UnixMilli(), projectIDs, limit).Scan(&news).Error
	return news, err
}

// Day names the local day that a moment counts towards.
func Day(moment time.Time) string { return moment.Local().Format(time.DateOnly) }

// Spend adds to a project's usage for a day.
func (s *Store) Spend(day string, projectID int64, usage ticket.Usage) error {
	return s.writer.Exec(`INSERT INTO spending VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens,
		cached_tokens = cached_tokens + excluded.cached_tokens, cost_usd = cost_usd + excluded.cost_usd`,
		day, projectID, usage.Tokens, usage.CachedTokens, usage.CostUSD).Error
}

// Spent returns a day's usage: one project's, or with id 0 that of all.
func (s *Store) Spent(day string, projectID int64) (usage ticket.Usage, err error) {
	err = s.reader.Raw(`SELECT coalesce(sum(tokens), 0) AS tokens, coalesce(sum(cached_tokens), 0) AS cached_tokens, total(cost_usd) AS cost_usd
		FROM spending WHERE day = ? AND ? IN (0, project_id)`, day, projectID).Scan(&usage).Error
	return usage, err
}
