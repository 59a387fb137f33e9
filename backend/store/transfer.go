package store

import (
	"gorm.io/gorm"

	"ropewalk/backend/transfer"
)

// Entries returns all of a project's tickets with their histories, as they stood at one moment.
func (s *Store) Entries(projectID int64) (entries []transfer.Entry, err error) {
	err = s.reader.Transaction(func(tx *gorm.DB) error {
		all, err := tickets(tx.Where("project_id = ?", projectID).Order("id"))
		if err != nil {
			return err
		}
		entries = make([]transfer.Entry, len(all))
		byID := map[int64]*transfer.Entry{}
		for i, t := range all {
			entries[i].Ticket, byID[t.ID] = *t, &entries[i]
		}
		var versions []artifactRow
		var runs []runRow
		var events []eventRow
		for _, rows := range []any{&versions, &runs, &events} {
			if err := tx.Where("ticket_id IN (SELECT id FROM tickets WHERE project_id = ?)", projectID).Order("rowid").Find(rows).Error; err != nil {
				return err
			}
		}
		for _, row := range versions {
			entry, v := byID[row.TicketID], row.version()
			entry.Artifacts = append(entry.Artifacts, transfer.Version{Name: v.Name, Number: v.Number, Inputs: v.Inputs, Hash: v.Hash, At: v.At, Body: v.Body})
		}
		for _, row := range runs {
			row.Data.ID = 0 // It means nothing in another database.
			byID[row.TicketID].Runs = append(byID[row.TicketID].Runs, row.Data)
		}
		for _, row := range events {
			byID[row.TicketID].Timeline = append(byID[row.TicketID].Timeline, row.Data)
		}
		return nil
	})
	return entries, err
}

// AddEntry writes a new ticket with its history.
func (s *Store) AddEntry(entry *transfer.Entry) error {
	if err := s.SaveTicket(&entry.Ticket); err != nil {
		return err
	}
	for _, version := range entry.Artifacts {
		if err := s.AddArtifact(entry.ID, version.Stored()); err != nil {
			return err
		}
	}
	for _, run := range entry.Runs {
		run.TicketID = entry.ID
		if err := s.SaveRun(&run); err != nil {
			return err
		}
	}
	for _, event := range entry.Timeline {
		if err := s.AddEvent(entry.ID, event); err != nil {
			return err
		}
	}
	return s.Index(entry.Record())
}

// RenameArtifact gives every version of an artifact another name.
func (s *Store) RenameArtifact(ticketID int64, from, to string) error {
	return s.writer.Exec("UPDATE artifacts SET name = ? WHERE ticket_id = ? AND name = ?", to, ticketID, from).Error
}
