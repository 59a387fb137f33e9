package artifact

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// Relevance is how much a file matters to a ticket.
type Relevance string

// Values lists the degrees of relevance.
func (Relevance) Values() []Relevance { return []Relevance{"high", "medium", "low"} }

// RelevantFile is a file that later steps should read first.
type RelevantFile struct {
	Path      string    `json:"path"`
	Excerpt   string    `json:"excerpt" jsonschema:"The few lines that matter, copied exactly."`
	Relevance Relevance `json:"relevance"`
	Reason    string    `json:"reason"`
}

// SubTicket is work that qualification would split off.
type SubTicket struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}

// Route is the part of a qualification that picks the ticket's steps.
type Route struct {
	Kind  ticket.Kind  `json:"kind"`
	Depth ticket.Depth `json:"depth"`
}

// Handoff implements Document.
func (r Route) Handoff() string { return fmt.Sprintf("%s %s", ticket.Capital(string(r.Depth)), r.Kind) }

// Qualification settles what sort of ticket this is, and where in the code it lies.
type Qualification struct {
	Route
	Reason     string         `json:"reason" jsonschema:"One sentence: why this kind and depth."`
	Criteria   []string       `json:"criteria" jsonschema:"Acceptance criteria: each one observable outcome."`
	Labels     []string       `json:"labels,omitempty" jsonschema:"Up to three one-word names of the areas touched."`
	SubTickets []SubTicket    `json:"sub_tickets,omitempty" jsonschema:"Only work that should follow in a pull request of its own."`
	Files      []RelevantFile `json:"files"`
}

const mostSubTickets = 10

// Check lists what is wrong with a model's qualification.
func (q Qualification) Check() (problems Problems) {
	if len(q.Criteria) == 0 {
		problems.Add("criteria", "Give at least one acceptance criterion.")
	}
	for i, criterion := range q.Criteria {
		problems.require(at("criteria", i), criterion)
	}
	if len(q.SubTickets) > mostSubTickets {
		problems.Add("sub_tickets", "Propose at most %d.", mostSubTickets)
	}
	for i, sub := range q.SubTickets {
		if _, err := (ticket.Draft{Title: sub.Title, Body: sub.Body}).Clean(); err != nil {
			problems.Add(at("sub_tickets", i), "%v", err)
		}
	}
	return problems
}

// Numbered gives the criteria their ids.
func Numbered(texts []string) []Criterion {
	criteria := make([]Criterion, len(texts))
	for i, text := range texts {
		criteria[i] = Criterion{ID: fmt.Sprint("AC", i+1), Text: text}
	}
	return criteria
}

// Handoff implements Document.
func (q Qualification) Handoff() string {
	note := q.Route.Handoff()
	if len(q.Files) > 0 {
		note += ", " + ticket.Count(len(q.Files), "relevant file")
	}
	return note
}
