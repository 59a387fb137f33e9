package store

import (
	"time"

	"ropewalk/backend/board"
)

// Queued is a ticket in one of the scheduler's queues.
type Queued struct {
	Key       string
	ProjectID int64
	Released  bool
	// Since is when it joined the queue; in the queue for time, when it may leave.
	Since int64
}

// Time is Since as a time.
func (q Queued) Time() time.Time { return time.UnixMicro(q.Since) }

// Queue lists the tickets that are released, or in a playing project, by priority and then oldest first.
// A negative limit takes all.
func (s *Store) Queue(queue board.Queue, playing []int64, limit int) (found []Queued, err error) {
	err = s.reader.Raw(`SELECT key, project_id, released, since FROM tickets INDEXED BY tickets_queue
		WHERE queue = ? AND (released OR project_id IN ?) ORDER BY priority, since, id LIMIT ?`, queue, playing, limit).Scan(&found).Error
	return found, err
}
