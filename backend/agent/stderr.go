package agent

import (
	"strings"
	"sync"

	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

const (
	loggedStderr = 64 << 10
	keptStderr   = 4 << 10
)

// maskedLog is a log, which may be nil, and what to keep out of it.
type maskedLog struct {
	writer *runlog.Writer
	runlog.Mask
}

func (l maskedLog) add(entry runlog.Entry) {
	if l.writer != nil {
		entry.Title, entry.Text = l.Apply(entry.Title), l.Apply(entry.Text)
		l.writer.Add(entry)
	}
}

// stderrLog logs the start of what an agent prints outside the protocol, and keeps the end for an error's detail.
type stderrLog struct {
	log maskedLog

	mu         sync.Mutex
	logged     int
	held, last string
	latest     string
}

func (s *stderrLog) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var text string
	text, s.held = s.log.ApplyToChunk(s.held + string(data))
	s.add(text)
	s.latest = s.last[max(0, len(s.last)-len(s.latest)-len(text)):]
	return len(data), nil
}

func (s *stderrLog) add(text string) {
	s.last += text
	s.last = s.last[max(0, len(s.last)-keptStderr):]
	room := loggedStderr - s.logged
	if room <= 0 || text == "" {
		return
	}
	s.logged += len(text)
	if len(text) >= room {
		text = text[:room] + cutMark + "\n"
	}
	s.log.add(runlog.Entry{Kind: runlog.Output, ID: "stderr", Text: text})
}

func (s *stderrLog) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(s.held)
	s.held = ""
}

// turnTo starts afresh, in another log.
func (s *stderrLog) turnTo(log maskedLog) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log, s.logged, s.last, s.latest = log, 0, "", ""
}

// takeLatest returns what was printed since the last call.
func (s *stderrLog) takeLatest() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	latest := s.latest
	s.latest = ""
	return latest
}

func (s *stderrLog) tail() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.TrimSpace(ticket.Lines(strings.ToValidUTF8(s.last, "")))
}
