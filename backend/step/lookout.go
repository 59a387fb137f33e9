package step

import (
	"encoding/json"
	"strings"

	"ropewalk/backend/ticket"
)

// lookout watches a command's output for a text, which may come in colours, or quoted as in go test -json.
type lookout struct {
	text, quoted string
	// recent holds the latest output, since one write may end in the middle of the text.
	recent string
	seen   bool
}

func lookFor(text string) *lookout {
	quoted, _ := json.Marshal(text)
	return &lookout{text: text, quoted: string(quoted[1 : len(quoted)-1])}
}

func (l *lookout) Write(data []byte) (int, error) {
	const roomForColours = 1 << 10
	if !l.seen {
		l.recent = l.recent[max(0, len(l.recent)-len(l.quoted)-roomForColours):] + string(data)
		l.seen = strings.Contains(ticket.Lines(l.recent), l.text) || strings.Contains(l.recent, l.quoted)
	}
	return len(data), nil
}
