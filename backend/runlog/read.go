package runlog

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

const (
	defaultLimit = 200
	// A page ends early once it holds this much text.
	pageSize = 4 << 20
)

// Query picks a page. With neither After nor Before it is the last one.
type Query struct {
	// After reads forward from this offset: a page's End, or an entry's Offset to read that entry again.
	After *int64 `json:"after,omitempty"`
	// Before reads the entries that end at or before this offset, such as a page's Start.
	Before *int64 `json:"before,omitempty"`
	// Limit is the most entries to return; 0 means 200.
	Limit int    `json:"limit,omitempty"`
	Kinds []Kind `json:"kinds,omitempty"`
	// IDs keeps the entries of these tool calls or commands.
	IDs []string `json:"ids,omitempty"`
	// Search keeps the entries whose title or text holds it, in any letter case.
	Search string `json:"search,omitempty"`
	// MaxText cuts each Text to this many characters; 0 keeps it whole.
	MaxText int `json:"max_text,omitempty"`
}

// Page holds the matching entries between two offsets, oldest first.
type Page struct {
	Entries    []Entry `json:"entries"`
	Start      int64   `json:"start"`
	End        int64   `json:"end"`
	HasEarlier bool    `json:"has_earlier"`
	HasLater   bool    `json:"has_later"`
}

// Read returns one page of the log at path. A log that does not exist yet is empty.
func Read(path string, q Query) (Page, error) {
	page := Page{Entries: []Entry{}}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return page, nil
	} else if err != nil {
		return page, err
	}
	defer func() { _ = file.Close() }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return page, err
	}
	lines := &scanner{file: file}
	size = lines.lineStart(size)
	page.End = size
	if q.Before != nil {
		page.End = lines.lineStart(min(*q.Before, size))
	}
	forward := q.After != nil
	spans := lines.backward(0, page.End)
	if forward {
		page.Start = min(max(*q.After, 0), page.End)
		spans = lines.forward(page.Start, page.End)
	}
	if q.Limit <= 0 {
		q.Limit = defaultLimit
	}
	q.Search = strings.ToLower(q.Search)

	held := 0
	for found := range joined(spans) {
		if !q.matches(found.Entry) {
			continue
		}
		if len(page.Entries) == q.Limit || held >= pageSize {
			if forward {
				page.End = found.Offset
			} else {
				page.Start = found.end
			}
			break
		}
		entry := shortened(found.Entry, q.MaxText)
		held += len(entry.Text)
		page.Entries = append(page.Entries, entry)
	}
	if !forward {
		slices.Reverse(page.Entries)
	}
	page.HasEarlier, page.HasLater = page.Start > 0, page.End < size
	return page, lines.err
}

func (q Query) matches(entry Entry) bool {
	if len(q.Kinds) > 0 && !slices.Contains(q.Kinds, entry.Kind) || len(q.IDs) > 0 && !slices.Contains(q.IDs, entry.ID) {
		return false
	}
	return q.Search == "" || strings.Contains(strings.ToLower(entry.Title+"\n"+entry.Text), q.Search)
}

func shortened(entry Entry, characters int) Entry {
	if characters <= 0 {
		return entry
	}
	for i := range entry.Text {
		if characters--; characters < 0 {
			entry.Text, entry.Cut = strings.Clone(entry.Text[:i]), true
			break
		}
	}
	return entry
}
