package store

import (
	"time"

	"gorm.io/gorm"

	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// Group counts the tickets of a project that stand alike.
type Group struct {
	Place                   ticket.Column
	Archived, InLoop        bool
	ChipPlaying, ChipPaused board.Chip
	Count                   int
}

// Chip is the group's chip while the Loop is playing, or paused.
func (g Group) Chip(playing bool) board.Chip {
	if playing {
		return g.ChipPlaying
	}
	return g.ChipPaused
}

// Tally counts a project's tickets, from an index alone.
func (s *Store) Tally(projectID int64) (groups []Group, err error) {
	const columns = "place, archived, chip_playing, chip_paused, in_loop"
	err = s.reader.Table("tickets").Select(columns+", count(*) AS count").Where("project_id = ?", projectID).Group(columns).Scan(&groups).Error
	return groups, err
}

// Listing picks cards of one project: those of a column in its order, or else all in the order of their keys.
type Listing struct {
	ProjectID         int64
	Column            ticket.Column
	Filter            board.Filter
	Playing, Archived bool
	Offset, Limit     int
}

// Cards returns a page of tickets without their long texts.
func (s *Store) Cards(l Listing) ([]*ticket.Ticket, error) {
	query := s.reader.Select(cardColumns).Where("project_id = ?", l.ProjectID).Offset(l.Offset)
	if l.Column == "" {
		query = query.Order("id")
	} else {
		query = query.Where("place = ?", l.Column).Order("rank, updated DESC, id DESC")
	}
	// The unary plus keeps SQLite on the index that is already in order.
	chip := "+chip_paused"
	if l.Playing {
		chip = "+chip_playing"
	}
	if l.Filter == board.OnlyInLoop {
		query = query.Where("in_loop")
	} else if l.Filter != board.Everything {
		query = query.Where(chip+" IN ?", chips(func(c board.Chip) bool { return l.Filter.Keeps(c, false) }))
	}
	if !l.Archived {
		query = query.Where("NOT archived")
	}
	if l.Limit > 0 {
		query = query.Limit(l.Limit)
	}
	return tickets(query)
}

func chips(keep func(board.Chip) bool) (kept []board.Chip) {
	for _, chip := range board.NoChip.Values() {
		if keep(chip) {
			kept = append(kept, chip)
		}
	}
	return kept
}

// withChip uses the chip of a paused Loop, which for stops and stopped tickets is also that of a playing one.
func (s *Store) withChip(projectIDs []int64, keep func(board.Chip) bool) *gorm.DB {
	return s.reader.Model(&ticketRow{}).Where("chip_paused IN ? AND +project_id IN ?", chips(keep), projectIDs)
}

// WithChip returns the tickets whose chip is kept, longest unchanged first, without their long texts.
func (s *Store) WithChip(projectIDs []int64, keep func(board.Chip) bool, limit int) ([]*ticket.Ticket, error) {
	ids := s.withChip(projectIDs, keep).Select("id").Order("updated").Limit(limit)
	return tickets(s.reader.Select(cardColumns).Where("id IN (?)", ids).Order("updated"))
}

// CountNeedingUser counts the tickets that wait for the user.
func (s *Store) CountNeedingUser(projectIDs []int64) (int, error) {
	var count int64
	err := s.withChip(projectIDs, board.Chip.NeedsYou).Count(&count).Error
	return int(count), err
}

// RecentBusy returns how long the project's latest delivered tickets kept busy, shortest first.
func (s *Store) RecentBusy(projectID int64) (times []time.Duration, err error) {
	err = s.reader.Raw(`SELECT data ->> 'busy' AS busy FROM (
		SELECT data FROM tickets WHERE project_id = ? AND place = ? ORDER BY rank, updated DESC LIMIT 20
	) WHERE data ->> 'phase' = ? AND busy > 0 ORDER BY busy`, projectID, ticket.Done, ticket.PhaseDone).Scan(&times).Error
	return times, err
}

// Unarchived lists the keys of a project's finished tickets that are still in sight.
func (s *Store) Unarchived(projectID int64) (keys []string, err error) {
	err = s.reader.Model(&ticketRow{}).Where("project_id = ? AND place = ? AND NOT archived", projectID, ticket.Done).Pluck("key", &keys).Error
	return keys, err
}

// Unsettled returns those of them that still have a worktree, or an open child.
func (s *Store) Unsettled(projectID int64) ([]*ticket.Ticket, error) {
	return tickets(s.reader.Select(cardColumns).Where(`id IN (
		SELECT id FROM tickets INDEXED BY tickets_left WHERE place = 'done' AND has_worktree
		UNION SELECT parent.id FROM tickets child INDEXED BY tickets_children JOIN tickets parent ON parent.key = child.parent
		WHERE child.parent != '' AND child.place != 'done'
	) AND +project_id = ? AND +place = 'done' AND NOT archived`, projectID))
}
