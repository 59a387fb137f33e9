package runlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
	"unicode/utf8"
)

const flushDelay = 40 * time.Millisecond

// Writer appends to a log. It is safe for concurrent use.
type Writer struct {
	// Run is the run whose log this is, for results that refer to it.
	Run int64

	onFlush func()

	mu      sync.Mutex
	file    *os.File // nil once closed
	buffer  *bufio.Writer
	encoder *json.Encoder
	timer   *time.Timer // nil while there is nothing to flush
	open    *Entry      // the newest entry, which further chunks may join
	text    []byte      // its text so far
	err     error
}

// Create opens the log at path for appending. onFlush, if given, is called whenever there is more to read.
func Create(path string, onFlush func()) (*Writer, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	if err := endTornLine(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	if onFlush == nil {
		onFlush = func() {}
	}
	w := &Writer{onFlush: onFlush, file: file, buffer: bufio.NewWriterSize(file, 64<<10)}
	w.encoder = json.NewEncoder(w.buffer)
	w.encoder.SetEscapeHTML(false)
	return w, nil
}

// endTornLine keeps the half line that a crash left from swallowing the next entry.
func endTornLine(file *os.File) error {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil || size == 0 {
		return err
	}
	var last [1]byte
	if _, err := file.ReadAt(last[:], size-1); err != nil || last[0] == '\n' {
		return err
	}
	_, err = file.WriteString("\n")
	return err
}

// Add appends an entry, stamped with the present time unless it has one. Close reports a failure to write.
func (w *Writer) Add(entry Entry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.file == nil {
		return
	}
	if w.open == nil || !continues(*w.open, w.text, entry) {
		w.seal()
		first := entry
		if first.At.IsZero() {
			first.At = time.Now().UTC().Truncate(time.Millisecond)
		}
		w.open = &first
	}
	w.text = append(w.text, entry.Text...)
	if w.timer == nil {
		w.timer = time.AfterFunc(flushDelay, w.flush)
	}
}

// seal moves the open entry to the buffer.
func (w *Writer) seal() {
	if w.open == nil {
		return
	}
	e := w.open
	w.keep(w.encoder.Encode(stored{e.At, e.Kind, e.ID, e.Title, string(w.text), e.Status}))
	w.open, w.text = nil, w.text[:0]
	if cap(w.text) > 2*longestLine {
		w.text = nil
	}
}

func (w *Writer) keep(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *Writer) flush() {
	w.mu.Lock()
	open := w.file != nil
	if open {
		w.timer = nil
		w.seal()
		w.keep(w.buffer.Flush())
	}
	w.mu.Unlock()
	if open {
		w.onFlush()
	}
}

// Close flushes the log and returns the first failure to write it. Later entries are dropped.
func (w *Writer) Close() error {
	w.mu.Lock()
	unflushed := w.timer != nil
	if unflushed {
		w.timer.Stop()
		w.timer = nil
	}
	if w.file != nil {
		w.seal()
		w.keep(w.buffer.Flush())
		w.keep(w.file.Close())
		w.file = nil
	}
	err := w.err
	w.mu.Unlock()
	if unflushed {
		w.onFlush()
	}
	return err
}

// Stream returns a writer for a command's output. Bytes that are not UTF-8 become U+FFFD.
func (w *Writer) Stream(kind Kind, id string) io.Writer {
	return &stream{log: w, kind: kind, id: id}
}

type stream struct {
	log  *Writer
	kind Kind
	id   string

	mu   sync.Mutex
	held []byte // the start of a character that the next write completes
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := data
	if len(s.held) > 0 {
		rest = slices.Concat(s.held, data)
	}
	for {
		piece := rest[:min(len(rest), longestLine)]
		if end := bytes.IndexByte(piece, '\n'); end >= 0 {
			piece = piece[:end+1]
		}
		if piece = wholeCharacters(piece); len(piece) == 0 {
			s.held = bytes.Clone(rest)
			return len(data), nil
		}
		s.log.Add(Entry{Kind: s.kind, ID: s.id, Text: string(piece)})
		rest = rest[len(piece):]
	}
}

func wholeCharacters(text []byte) []byte {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRune(text[i:]) {
				return text[:i]
			}
			break
		}
	}
	return text
}
