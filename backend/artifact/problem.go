package artifact

import (
	"fmt"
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

func (p *Problems) add(path, format string, args ...any) {
	*p = append(*p, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

func (p *Problems) require(path, text string) {
	if strings.TrimSpace(text) == "" {
		p.add(path, "This must not be empty.")
	}
}

// Err returns the problems as one error, or nil if there are none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.Message
		if problem.Path != "" {
			lines[i] = problem.Path + ": " + lines[i]
		}
		if problem.Line > 0 {
			lines[i] = fmt.Sprintf("line %d: %s", problem.Line, lines[i])
		}
	}
	return fault.New(fault.Invalid, "%s", strings.Join(lines, "\n"))
}

func at(parts ...any) string {
	return strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(parts...)), " ", ".")
}
