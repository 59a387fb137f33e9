package artifact

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// Remark is one finding of a review.
type Remark struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty" jsonschema:"The line in the changed file, if it is about one."`
	Text string `json:"text" jsonschema:"What is wrong, and what would mend it."`
	// Blocking findings make the verdict Not OK.
	Blocking bool `json:"blocking" jsonschema:"True only if this must be mended before merging."`
}

func (r Remark) String() string {
	if r.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", r.Path, r.Line, r.Text)
	}
	return r.Path + ": " + r.Text
}

// Review is an independent reading of the whole change.
type Review struct {
	Summary  string   `json:"summary" jsonschema:"Your judgement in a few sentences."`
	Findings []Remark `json:"findings"`
}

// Check lists what is wrong with a model's review.
func (r Review) Check() (problems Problems) {
	problems.require("summary", r.Summary)
	for i, finding := range r.Findings {
		problems.require(at("findings", i, "text"), finding.Text)
	}
	return problems
}

// Blocking words the findings that make the verdict Not OK.
func (r Review) Blocking() (lines []string) {
	for _, finding := range r.Findings {
		if finding.Blocking {
			lines = append(lines, finding.String())
		}
	}
	return lines
}

// Handoff implements Document.
func (r Review) Handoff() string {
	if blocking := r.Blocking(); len(blocking) > 0 {
		return "Not OK, " + ticket.Count(len(blocking), "finding")
	}
	return "OK"
}
