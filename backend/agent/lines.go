package agent

import (
	"bufio"
	"errors"
	"io"
)

const (
	// The SDK closes the connection at a line of 10 MiB, and an agent that edits a large file sends its whole text.
	longestLine = 8 << 20
	// A string is cut here, and much sooner once its line is half full.
	longestString     = 1 << 20
	longestLateString = 256
	cutMark           = "… [shortened]"
)

// lineReader reads lines of JSON in bounded memory, by shortening the strings in them.
type lineReader struct {
	source *bufio.Reader
	line   []byte

	inString bool
	length   int // of the present string
	cut      bool
	escape   int // bytes left in an escape sequence, or -1 just after its backslash
}

func newLineReader(source io.Reader) *lineReader {
	return &lineReader{source: bufio.NewReaderSize(source, 64<<10)}
}

// next returns a line that is valid until the next call. One that is too long even when shortened ends early.
func (r *lineReader) next() ([]byte, error) {
	piece, err := r.source.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return piece, err
	}
	*r = lineReader{source: r.source}
	for {
		for _, b := range piece {
			if r.keeps(b) && len(r.line) < longestLine {
				r.line = append(r.line, b)
			}
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return r.line, err
		}
		piece, err = r.source.ReadSlice('\n')
	}
}

func (r *lineReader) keeps(b byte) bool {
	switch {
	case !r.inString:
		r.inString, r.length = b == '"', 0
	case r.escape == -1 && b == 'u':
		r.escape = 4
	case r.escape != 0:
		r.escape = max(r.escape-1, 0)
	case b == '"':
		if r.cut && len(r.line) < longestLine {
			r.line = append(r.line, cutMark...)
		}
		r.inString, r.cut = false, false
	default:
		full := r.length > longestString || r.length > longestLateString && len(r.line) > longestLine/2
		startsCharacter := b&0xC0 != 0x80
		r.cut = r.cut || full && startsCharacter
		if b == '\\' {
			r.escape = -1
		}
	}
	r.length++
	return !r.cut
}
