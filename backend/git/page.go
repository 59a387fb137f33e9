package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"ropewalk/backend/fault"
)

// The kinds of a DiffLine.
const (
	LineHunk    = "hunk"
	LineContext = "context"
	LineAdd     = "add"
	LineRemove  = "remove"
	LineNote    = "note"
)

// DiffLine is one line of a file's diff.
type DiffLine struct {
	Kind string `json:"kind"`
	// Old and New are line numbers, and 0 on a side that lacks the line.
	Old  int    `json:"old"`
	New  int    `json:"new"`
	Text string `json:"text"`
	// Cut says that the line is longer than Text.
	Cut bool `json:"cut"`
}

// lineLimit is how many bytes of a line are kept.
const lineLimit = 4000

var errPageFull = errors.New("the page is full")

// PatchPage returns up to limit lines of one file's diff, starting at offset, and whether more follow.
func (r Repo) PatchPage(ctx context.Context, from, to string, file FileChange, offset, limit int) (lines []DiffLine, more bool, err error) {
	if offset < 0 || limit < 1 || file.Path == "" {
		return nil, false, fault.New(fault.Invalid, "A page of a diff needs a file, an offset of 0 or more, and at least one line.")
	}
	diff := r.diff(from, to, "-p", "-M")
	diff.args = append(diff.args, exactly(file.Path, file.OldPath)...)
	diff.args = append(diff.args, exactly(file.OldPath, file.Path)...)
	p := &page{skip: offset, limit: limit, lines: []DiffLine{}}
	if err = diff.stream(ctx, p); errors.Is(err, errPageFull) {
		return p.lines, true, nil
	}
	return p.lines, false, err
}

// exactly returns pathspecs for a file alone, without the folder of the same name that may have replaced it.
func exactly(path, partner string) []string {
	if path == "" {
		return nil
	}
	specs := []string{":(literal)" + path}
	if !strings.HasPrefix(partner, path+"/") {
		specs = append(specs, ":(exclude)"+strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(path)+"/?*")
	}
	return specs
}

// page collects the wanted lines of a patch that is written to it.
type page struct {
	skip, limit      int
	lines            []DiffLine
	partial          []byte
	cut, inHunk      bool
	oldLine, newLine int
}

func (p *page) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		piece, complete := bytes.CutSuffix(piece, []byte("\n"))
		kept := min(len(piece), lineLimit-len(p.partial))
		p.partial, p.cut = append(p.partial, piece[:kept]...), p.cut || kept < len(piece)
		if !complete {
			break
		}
		line := p.parse(string(p.partial))
		line.Cut, p.partial, p.cut = p.cut, p.partial[:0], false
		switch {
		case line.Kind == "":
		case p.skip > 0:
			p.skip--
		case len(p.lines) == p.limit:
			return 0, errPageFull
		default:
			line.Text = strings.ToValidUTF8(strings.TrimSuffix(line.Text, "\r"), string(utf8.RuneError))
			p.lines = append(p.lines, line)
		}
	}
	return len(data), nil
}

// parse returns a line without a kind for the headers that say nothing to a reader.
func (p *page) parse(text string) DiffLine {
	switch {
	case strings.HasPrefix(text, "@@ "):
		p.inHunk = true
		_, newRange, _ := strings.Cut(text, " +")
		_, _ = fmt.Sscanf(text, "@@ -%d", &p.oldLine)
		_, _ = fmt.Sscanf(newRange, "%d", &p.newLine)
		return DiffLine{Kind: LineHunk, Text: text}
	case strings.HasPrefix(text, "diff --git "):
		p.inHunk = false
	case strings.HasPrefix(text, "Binary files "):
		return DiffLine{Kind: LineNote, Text: "Binary file"}
	case strings.HasPrefix(text, "new mode "):
		return DiffLine{Kind: LineNote, Text: "Mode changed to " + strings.TrimPrefix(text, "new mode 100")}
	case p.inHunk && text != "":
		return p.parseChange(text[0], text[1:])
	}
	return DiffLine{}
}

func (p *page) parseChange(sign byte, text string) DiffLine {
	line := DiffLine{Kind: LineContext, Old: p.oldLine, New: p.newLine, Text: text}
	switch sign {
	case '\\':
		return DiffLine{Kind: LineNote, Text: strings.TrimSpace(text)}
	case '+':
		line.Kind, line.Old = LineAdd, 0
		p.newLine++
	case '-':
		line.Kind, line.New = LineRemove, 0
		p.oldLine++
	default:
		p.oldLine++
		p.newLine++
	}
	return line
}
