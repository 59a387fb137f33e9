package runlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
)

const blockSize = 64 << 10

// span is an entry and the offset just after it.
type span struct {
	Entry
	end int64
}

// scanner walks the complete lines of a log, in either direction.
type scanner struct {
	file io.ReaderAt
	err  error
}

// decode fails for a line that a crash tore.
func decode(line []byte, offset int64) (span, bool) {
	var s stored
	if json.Unmarshal(line, &s) != nil || s.Kind == "" {
		return span{}, false
	}
	entry := Entry{Offset: offset, At: s.At, Kind: s.Kind, ID: s.ID, Title: s.Title, Text: s.Text, Status: s.Status}
	return span{entry, offset + int64(len(line))}, true
}

// lineStart returns the offset just after the last line break before the given one.
func (s *scanner) lineStart(before int64) int64 {
	block := make([]byte, 4096)
	for before > 0 && s.err == nil {
		part := block[:min(before, int64(len(block)))]
		before -= int64(len(part))
		_, s.err = s.file.ReadAt(part, before)
		if i := bytes.LastIndexByte(part, '\n'); i >= 0 {
			return before + int64(i) + 1
		}
	}
	return 0
}

func (s *scanner) forward(from, to int64) iter.Seq[span] {
	return func(yield func(span) bool) {
		reader := bufio.NewReaderSize(io.NewSectionReader(s.file, from, to-from), blockSize)
		for {
			line, err := reader.ReadBytes('\n')
			if err != nil {
				if !errors.Is(err, io.EOF) {
					s.err = err
				}
				return
			}
			if found, ok := decode(line, from); ok && !yield(found) {
				return
			}
			from += int64(len(line))
		}
	}
}

func (s *scanner) backward(from, to int64) iter.Seq[span] {
	return func(yield func(span) bool) {
		for to > from && s.err == nil {
			start := max(from, s.lineStart(to-blockSize))
			block := make([]byte, to-start)
			if _, err := s.file.ReadAt(block, start); err != nil {
				s.err = err
				return
			}
			for len(block) > 0 {
				i := bytes.LastIndexByte(block[:len(block)-1], '\n') + 1
				if found, ok := decode(block[i:], start+int64(i)); ok && !yield(found) {
					return
				}
				block = block[:i]
			}
			to = start
		}
	}
}

// joined merges neighbouring chunks of one message, which separate flushes left on separate lines.
func joined(spans iter.Seq[span]) iter.Seq[span] {
	return func(yield func(span) bool) {
		var held *span
		for next := range spans {
			if held != nil {
				first, second := *held, next
				if second.Offset < first.Offset {
					first, second = second, first
				}
				if continues(first.Entry, first.Text, second.Entry) {
					first.Text, first.end = first.Text+second.Text, second.end
					*held = first
					continue
				}
				if !yield(*held) {
					return
				}
			}
			held = &next
		}
		if held != nil {
			yield(*held)
		}
	}
}
