package api

import (
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// RevisionRequest holds all the criteria that a ticket is to have. A new one has no id.
type RevisionRequest struct {
	Key      string               `json:"key"`
	Criteria []artifact.Criterion `json:"criteria"`
}

// RevisionPreview says what a revision would do. Kept are the beads that it leaves alone.
type RevisionPreview struct {
	Changes []ticket.CriterionChange `json:"changes"`
	Effects []ticket.Effect          `json:"effects"`
	Kept    []int                    `json:"kept"`
	// Subject, passed on to the action, has it refused unless it still does just this.
	Subject string `json:"subject"`
}

// LandRequest starts Land all, only says what it would do, or stops it.
type LandRequest struct {
	Project string `json:"project"`
	Preview bool   `json:"preview,omitempty"`
	Stop    bool   `json:"stop,omitempty"`
	// Without names the ready tickets to leave out.
	Without []string `json:"without,omitempty"`
	// Subject is that of the preview. If given, no other commits land.
	Subject string `json:"subject,omitempty"`
}

// Lineup holds the tickets that land, in order, and the ready ones that cannot.
type Lineup struct {
	Line     []board.Card `json:"line"`
	HeldBack []HeldBack   `json:"held_back"`
	Subject  string       `json:"subject"`
}
