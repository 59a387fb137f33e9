package secret

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"ropewalk/backend/fault"
)

const maxFindings = 1000

// ScanPatch finds the credentials in the added lines of git's diff or log output, in bounded memory. Ask git for
// context lines, so that a new key between its old BEGIN and END lines is seen, and for --text, so that no attribute
// can hide a file. An error means that the scan is incomplete; the findings so far come with it.
func ScanPatch(r io.Reader) ([]Finding, error) {
	patch := patchReader{scanner: newScanner()}
	lines := bufio.NewReaderSize(r, overlap)
	for continued, wanted := false, false; len(patch.findings) <= maxFindings; {
		part, err := lines.ReadSlice('\n')
		if !continued && len(part) > 0 {
			part, wanted = patch.readLine(part)
		}
		if wanted {
			patch.write(part)
		}
		if continued = errors.Is(err, bufio.ErrBufferFull); err != nil && !continued {
			patch.finish()
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return patch.findings, err
		}
	}
	return patch.findings[:maxFindings], fault.New(fault.TooLarge, "The change holds more than 1,000 possible secrets, so the scan stopped.").
		WithRemedy("Take them out of the change, starting with %s.", patch.findings[0].File)
}

type patchReader struct {
	*scanner
	// markers is how many columns start each line of the hunk: one per parent, and none outside a hunk.
	markers int
}

// readLine takes the start of a line, and returns its text if that is part of the new file.
func (p *patchReader) readLine(line []byte) (text []byte, wanted bool) {
	if p.markers > 0 {
		marks := line[:min(p.markers, len(bytes.TrimSuffix(line, []byte("\n"))))]
		switch {
		case line[0] == '\\':
			return nil, false
		case len(bytes.Trim(marks, " +")) == 0:
			p.startLine(bytes.ContainsRune(marks, '+'))
			return line[len(marks):], true
		case len(bytes.Trim(marks, " -")) == 0:
			return nil, false
		}
		p.markers = 0
	}
	p.readHeader(strings.TrimRight(string(line), "\t\r\n"))
	return nil, false
}

func (p *patchReader) readHeader(line string) {
	switch {
	case strings.HasPrefix(line, "@@"):
		_, place, _ := strings.Cut(line, " +")
		place, _, _ = strings.Cut(place, " ")
		place, _, _ = strings.Cut(place, ",")
		first, _ := strconv.Atoi(place)
		p.begin(p.file, first)
		p.markers = len(line) - len(strings.TrimLeft(line, "@")) - 1
	case strings.HasPrefix(line, "+++ "):
		p.openFile(line[len("+++ "):])
	case strings.HasPrefix(line, "Binary files "):
		_, name, _ := strings.Cut(strings.TrimSuffix(line, " differ"), " and ")
		p.openFile(name)
	}
}

func (p *patchReader) openFile(name string) {
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	p.begin(strings.TrimPrefix(name, "b/"), 0)
	p.checkName()
}
