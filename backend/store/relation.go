package store

import (
	"slices"

	"ropewalk/backend/ticket"
)

// SaveRelations records which tickets this one names as blocker or parent.
func (s *Store) SaveRelations(t *ticket.Ticket) error {
	err := s.writer.Exec("DELETE FROM relations WHERE ticket_id = ?", t.ID).Error
	for _, key := range t.Related() {
		if err == nil {
			err = s.writer.Exec("INSERT OR IGNORE INTO relations VALUES (?, ?)", t.ID, key).Error
		}
	}
	return err
}

// Dependents lists the keys of the unfinished tickets that name this one as blocker or parent.
func (s *Store) Dependents(key string) (keys []string, err error) {
	err = s.reader.Raw("SELECT key FROM relations JOIN tickets ON id = ticket_id WHERE other_key = ? AND place != ?", key, ticket.Done).Scan(&keys).Error
	return keys, err
}

// WaitsOn reports whether a chain of blockers and parents leads from one ticket to the other.
func (s *Store) WaitsOn(from, to string) (found bool, err error) {
	err = s.reader.Raw(`WITH RECURSIVE chain(key) AS (
		VALUES (?) UNION SELECT other_key FROM chain JOIN tickets USING (key) JOIN relations ON ticket_id = id
	) SELECT EXISTS (SELECT 1 FROM chain WHERE key = ?)`, from, to).Scan(&found).Error
	return found, err
}

// Children returns the tickets that name this one as parent, oldest first, without their long texts.
func (s *Store) Children(key string) ([]*ticket.Ticket, error) {
	return tickets(s.reader.Select(cardColumns).Joins("JOIN relations ON ticket_id = tickets.id").Where("other_key = ? AND parent = other_key", key).Order("tickets.id"))
}

// Undeployed returns a project's merged tickets that no deployment has stamped, the latest merge first.
func (s *Store) Undeployed(projectID int64) ([]*ticket.Ticket, error) {
	found, err := tickets(s.reader.Select(cardColumns).
		Where("project_id = ? AND place = ? AND data ->> '$.summary.merged' AND data ->> 'deployed' IS NULL", projectID, ticket.Done))
	slices.SortFunc(found, func(a, b *ticket.Ticket) int { return b.FinishedAt.Compare(a.FinishedAt) })
	return found, err
}

// ByIssue lists the keys of a project's tickets under the name of the issue that each was started from, except cancelled ones.
func (s *Store) ByIssue(projectID int64) (map[string][]string, error) {
	var rows []struct {
		Key   string
		Issue ticket.IssueRef `gorm:"serializer:json"`
	}
	err := s.reader.Raw(`SELECT key, data -> 'issue' AS issue FROM tickets
		WHERE project_id = ? AND data ->> 'issue' IS NOT NULL AND data ->> 'phase' != ? ORDER BY id`, projectID, ticket.PhaseCancelled).Scan(&rows).Error
	keys := map[string][]string{}
	for _, row := range rows {
		keys[row.Issue.Name()] = append(keys[row.Issue.Name()], row.Key)
	}
	return keys, err
}
