package store

import (
	"encoding/json"
	"time"

	"ropewalk/backend/flow"
	"ropewalk/backend/insight"
)

// SaveFigures keeps the figures of a ticket that has ended, so that the charts never read whole histories.
func (s *Store) SaveFigures(r flow.Record) error {
	runs, err := s.Runs(r.ID)
	if err != nil {
		return err
	}
	f := insight.Of(r, runs)
	seats, err := json.Marshal(f.Seats)
	if err != nil {
		return err
	}
	return s.writer.Exec("INSERT OR REPLACE INTO figures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
		r.ID, r.ProjectID, f.Ended.UnixMilli(), f.Cancelled, f.Lead.Milliseconds(), f.Waited.Milliseconds(), f.CostUSD, string(seats)).Error
}

// WithoutFigures lists the tickets that have ended but have no figures: imported ones, and those of an older file.
func (s *Store) WithoutFigures(projectID int64, since time.Time) (keys []string, err error) {
	err = s.reader.Raw(`SELECT key FROM tickets INDEXED BY tickets_order
		WHERE project_id = ? AND place = 'done' AND updated >= ? AND id NOT IN (SELECT ticket_id FROM figures)`,
		projectID, since.UnixMicro()).Scan(&keys).Error
	return keys, err
}

// Figures lists those of a project's tickets that have ended since a moment.
func (s *Store) Figures(projectID int64, since time.Time) (all []insight.Figures, err error) {
	rows, err := s.reader.Raw("SELECT ended, cancelled, lead, waited, cost_usd, seats FROM figures WHERE project_id = ? AND ended >= ?",
		projectID, since.UnixMilli()).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var f insight.Figures
		var ended, lead, waited int64
		var seats []byte
		if err := rows.Scan(&ended, &f.Cancelled, &lead, &waited, &f.CostUSD, &seats); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(seats, &f.Seats); err != nil {
			return nil, err
		}
		f.Ended, f.Lead, f.Waited = time.UnixMilli(ended), time.Duration(lead)*time.Millisecond, time.Duration(waited)*time.Millisecond
		all = append(all, f)
	}
	return all, rows.Err()
}

// Spending lists a project's usage for each day since a moment.
func (s *Store) Spending(projectID int64, since time.Time) (days []insight.Spending, err error) {
	err = s.reader.Raw("SELECT day, tokens, cached_tokens, cost_usd FROM spending WHERE day >= ? AND project_id = ?", Day(since), projectID).Scan(&days).Error
	return days, err
}
