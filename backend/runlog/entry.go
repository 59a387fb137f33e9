// Package runlog keeps one append-only file of JSON lines per run, and reads it back a page at a time.
package runlog

import "time"

// Kind is what an entry records.
type Kind string

// The kinds.
const (
	Prompt   Kind = "prompt"
	Message  Kind = "message"
	Thinking Kind = "thinking"
	Tool     Kind = "tool"
	Edit     Kind = "edit"
	Command  Kind = "command"
	Output   Kind = "output"
	Note     Kind = "note"
	Error    Kind = "error"
)

// Values lists every kind.
func (Kind) Values() []Kind {
	return []Kind{Prompt, Message, Thinking, Tool, Edit, Command, Output, Note, Error}
}

// The statuses of a tool call or a command.
const (
	Running = "running"
	OK      = "ok"
	Failed  = "failed"
)

// Entry is one record of a log.
type Entry struct {
	// Offset is where the entry starts in its file. It is set on reading.
	Offset int64     `json:"offset"`
	At     time.Time `json:"at"`
	Kind   Kind      `json:"kind"`
	// ID joins a tool call to its updates and output, and the parts of a long message to each other.
	ID     string `json:"id,omitempty"`
	Title  string `json:"title,omitempty"`
	Text   string `json:"text,omitempty"`
	Status string `json:"status,omitempty"`
	// Cut says that Text was shortened to the query's MaxText.
	Cut bool `json:"cut,omitempty"`
}

// stored is an entry as its file holds it.
type stored struct {
	At     time.Time `json:"at"`
	Kind   Kind      `json:"kind"`
	ID     string    `json:"id,omitempty"`
	Title  string    `json:"title,omitempty"`
	Text   string    `json:"text,omitempty"`
	Status string    `json:"status,omitempty"`
}

const (
	// Joined text ends at a line break near this size, so that a preview shows all of it.
	joinedSize = 3000
	// A single line is joined up to this size.
	longestLine = 64 << 10
)

// continues reports whether next is a further chunk of first, whose text so far is given.
func continues[Text string | []byte](first Entry, text Text, next Entry) bool {
	streamed := first.Kind == Message || first.Kind == Thinking || first.Kind == Output
	if !streamed || next.Kind != first.Kind || next.ID != first.ID || next.Title != "" || next.Status != "" {
		return false
	}
	size := len(text) + len(next.Text)
	midLine := len(text) > 0 && text[len(text)-1] != '\n'
	return size <= joinedSize || midLine && size <= longestLine
}
