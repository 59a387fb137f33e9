package api

import "ropewalk/backend/ticket"

// InsightsRequest asks for a project's charts over the last days, or with none, over all time.
type InsightsRequest struct {
	Project string `json:"project"`
	Days    int    `json:"days"`
}

// Lessons holds a project's lessons, oldest first. Limit is the most characters that one can have.
type Lessons struct {
	Offered  []ticket.Lesson `json:"offered"`
	Accepted []ticket.Lesson `json:"accepted"`
	Limit    int             `json:"limit"`
}

// LessonRequest names a lesson. A text replaces its own.
type LessonRequest struct {
	Project string  `json:"project"`
	ID      int     `json:"id"`
	Text    *string `json:"text,omitempty"`
}
