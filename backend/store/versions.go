package store

import "ropewalk/backend/artifact"

// Versions lists every version of one of a ticket's artifacts, oldest first.
func (s *Store) Versions(ticketID int64, name string) (versions []artifact.Version, err error) {
	var rows []artifactRow
	err = s.reader.Where("ticket_id = ? AND name = ?", ticketID, name).Order("number").Find(&rows).Error
	for _, row := range rows {
		versions = append(versions, row.version())
	}
	return versions, err
}
