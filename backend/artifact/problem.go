package artifact

import (
	"fmt"
	"strconv"
	"strings"

	"ropewalk/backend/fault"
)

// Problem is one thing wrong with a document.
type Problem struct {
	// Path leads to the place, as in beads.2.after. Line is its line in YAML, where that is known.
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Problems lists all that is wrong with a document, so that one answer can mend it.
type Problems []Problem

// Add appends a problem.
func (p *Problems) Add(path, format string, args ...any) {
	*p = append(*p, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

func (p *Problems) require(path, text string) {
	if strings.TrimSpace(text) == "" {
		p.Add(path, "This must not be empty.")
	}
}

// Under returns the problems as those of a field that holds the document.
func (p Problems) Under(field string) Problems {
	for i := range p {
		p[i].Path = field + "." + p[i].Path
	}
	return p
}

// Shift renumbers the problems of a list's items, for a list that was checked with others in front of it.
func (p Problems) Shift(list string, by int) Problems {
	for i := range p {
		if parts := strings.Split(p[i].Path, "."); len(parts) > 1 && parts[0] == list {
			index, _ := strconv.Atoi(parts[1])
			parts[1] = strconv.Itoa(index + by)
			p[i].Path = strings.Join(parts, ".")
		}
	}
	return p
}

// Lines words each problem with its place.
func (p Problems) Lines() (lines []string) {
	for _, problem := range p {
		line := problem.Message
		if problem.Path != "" {
			line = problem.Path + ": " + line
		}
		if problem.Line > 0 {
			line = fmt.Sprintf("line %d: %s", problem.Line, line)
		}
		lines = append(lines, line)
	}
	return lines
}

// Err returns the problems as one error, or nil if there are none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return fault.New(fault.Invalid, "%s", strings.Join(p.Lines(), "\n"))
}

func at(parts ...any) string {
	return strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(parts...)), " ", ".")
}
