package artifact

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// Grade is the outcome of one line of a report.
type Grade string

// The grades.
const (
	Pass    Grade = "pass"
	Warning Grade = "warning"
	Failure Grade = "failure"
)

// Values lists every grade.
func (Grade) Values() []Grade { return []Grade{Pass, Warning, Failure} }

// Finding is one line of a report.
type Finding struct {
	Name  string `json:"name"`
	Grade Grade  `json:"grade"`
	Text  string `json:"text"`
}

// Report is a list of findings.
type Report struct {
	Findings []Finding `json:"findings"`
}

// Add appends a finding.
func (r *Report) Add(name string, grade Grade, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{name, grade, fmt.Sprintf(format, args...)})
}

// Handoff implements Document.
func (r Report) Handoff() string {
	warnings := 0
	for _, finding := range r.Findings {
		if finding.Grade != Pass {
			warnings++
		}
	}
	if warnings == 0 {
		return "All clear"
	}
	return ticket.Count(warnings, "warning")
}

// Readiness pins the commit that the ticket starts from, and reports what could stop it.
type Readiness struct {
	Report
	BaseCommit string `json:"base_commit"`
}

// Handoff implements Document.
func (r Readiness) Handoff() string {
	return fmt.Sprintf("Starts from %.7s. %s", r.BaseCommit, r.Report.Handoff())
}
