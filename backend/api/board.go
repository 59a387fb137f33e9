package api

import (
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// BoardRequest picks a board, and narrows it.
type BoardRequest struct {
	Project string       `json:"project"`
	Filter  board.Filter `json:"filter,omitempty"`
	// Archived shows archived tickets too.
	Archived bool `json:"archived,omitempty"`
}

// Board is one project's board, with the first cards of each column.
type Board struct {
	Hub     board.Hub `json:"hub"`
	Columns []Column  `json:"columns"`
	// Today is this project's usage since local midnight. Its cost is zero where agents report none.
	Today    ticket.Usage `json:"today"`
	Archived int          `json:"archived"`
	// Archivable is the count in "Archive N Finished Tickets"; Stopped that of the tickets that Resume All re-queues.
	Archivable int `json:"archivable"`
	Stopped    int `json:"stopped"`
	// Ready counts the tickets that are ready to confirm, and Landing those that Land all has yet to merge.
	Ready   int `json:"ready"`
	Landing int `json:"landing"`
}

// Column holds a column's count and its first cards, in order.
type Column struct {
	Column ticket.Column `json:"column"`
	Title  string        `json:"title"`
	Count  int           `json:"count"`
	Cards  []board.Card  `json:"cards"`
}

// CardsRequest picks a page of cards. A Limit of 0 takes all.
type CardsRequest struct {
	BoardRequest
	Column ticket.Column `json:"column,omitempty"`
	Offset int           `json:"offset"`
	Limit  int           `json:"limit"`
}

// HomeRequest says when the user last looked at Home.
type HomeRequest struct {
	Since time.Time `json:"since,omitzero"`
}

// Home is what needs the user across all projects, and what happened while they were away.
type Home struct {
	// NeedsYou holds the first of Count cards, longest waiting first.
	NeedsYou []board.Card `json:"needs_you"`
	Count    int          `json:"count"`
	Stopped  []board.Card `json:"stopped"`
	// Away holds the latest stops and endings, newest first.
	Away []Happening `json:"away"`
}

// Happening is an event with its ticket.
type Happening struct {
	ticket.Event
	Project string `json:"project"`
	Key     string `json:"key"`
	Title   string `json:"title"`
}

// SearchRequest searches keys, titles, texts and artifacts; without a project, those of all.
type SearchRequest struct {
	Project string `json:"project,omitempty"`
	Text    string `json:"text"`
}

// Hit is a ticket that matches, with the words around the match when it is not in the title.
type Hit struct {
	Card    board.Card `json:"card"`
	Excerpt string     `json:"excerpt"`
}

// ArchiveRequest archives a project's finished tickets.
type ArchiveRequest struct {
	Project string `json:"project"`
	Preview bool   `json:"preview"`
}

// Archival counts the tickets taken, and lists those held back.
type Archival struct {
	Count    int        `json:"count"`
	HeldBack []HeldBack `json:"held_back"`
}

// HeldBack is a finished ticket that stays on the board.
type HeldBack struct {
	Key    string `json:"key"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}
