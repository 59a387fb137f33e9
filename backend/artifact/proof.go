package artifact

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ropewalk/backend/testreport"
	"ropewalk/backend/ticket"
)

// Reading is how much the app's own runs show of a criterion.
type Reading string

// The readings, strongest first.
const (
	Proven        Reading = "proven"
	FailsWithout  Reading = "fails_without_the_change"
	Preserved     Reading = "preserved"
	CheckedByUser Reading = "checked_by_the_user"
	PassingOnly   Reading = "passing_only"
	Unproven      Reading = "unproven"
)

// Values lists the readings, strongest first.
func (Reading) Values() []Reading {
	return []Reading{Proven, FailsWithout, Preserved, CheckedByUser, PassingOnly, Unproven}
}

// Beats reports whether the reading is the stronger.
func (r Reading) Beats(other Reading) bool {
	return slices.Index(r.Values(), r) < slices.Index(r.Values(), other)
}

// Evidence is what one check showed.
type Evidence struct {
	Claim
	Reading Reading `json:"reading"`
	Reason  string  `json:"reason"`
	// Tests names those that fail without the change and pass with it.
	Tests []string `json:"tests"`
	// Without is its result on the base with only its test files added, if it was run there.
	Without *CommandResult `json:"without"`
}

// mostNamed bounds the tests that a piece of evidence names.
const mostNamed = 20

// Read compares a check's results with and without the change. Untouched says that the change leaves its test files alone.
func (e *Evidence) Read(with CommandResult, untouched bool) {
	without := e.Without
	e.Tests = slices.DeleteFunc(without.Tests.Having(testreport.Failed), func(name string) bool { return with.Tests[name] != testreport.Passed })
	e.Tests, e.Reading = e.Tests[:min(len(e.Tests), mostNamed)], PassingOnly
	switch {
	case without.TimedOut:
		e.Tests, e.Reason = nil, "It timed out without the change."
	case without.Flaky:
		e.Tests, e.Reason = nil, "It is flaky without the change."
	case without.RanNone:
		e.Reason = "No tests ran without the change."
	case without.Passed && e.Preserves && untouched:
		e.readPreserved(with)
	case without.Passed:
		e.Tests, e.Reason = nil, "It passes without the change too."
	case len(e.Tests) > 0:
		e.Reading, e.Reason = Proven, "These tests fail without the change, and pass with it."
	case without.cannotRun():
		e.Reason = "Its command cannot be run without the change."
	case with.RanNone:
		e.Reason = "No tests ran with the change."
	case len(without.Tests.Having(testreport.Broken)) > 0:
		e.Reading, e.Reason = FailsWithout, "Its tests do not compile or load without the change."
	default:
		e.Reading, e.Reason = FailsWithout, fmt.Sprintf("It exits with %d without the change, and names no test.", without.ExitCode)
	}
}

// readPreserved wants the same tests to pass by name, since a command that runs none is green on both as well.
func (e *Evidence) readPreserved(with CommandResult) {
	switch before := e.Without.Tests.Having(testreport.Passed); {
	case with.RanNone:
		e.Reason = "No tests ran with the change."
	case len(before) == 0:
		e.Reason = "It passes with and without the change, but names no test that ran."
	case slices.ContainsFunc(before, func(name string) bool { return with.Tests[name] != testreport.Passed }):
		e.Reason = "The tests that pass without the change do not all pass with it."
	default:
		e.Reading, e.Reason = Preserved, "Its unchanged tests pass with and without the change."
	}
}

// cannotRun reports whether the shell, a package manager or make had no such command.
func (r CommandResult) cannotRun() bool {
	return r.ExitCode == 126 || r.ExitCode == 127 ||
		regexp.MustCompile(`Missing script|Command "\S+" not found|Script not found|No rule to make target \S+\s+Stop`).MatchString(r.Output)
}

// Verdict is how one criterion reads, with the checks that are about it.
type Verdict struct {
	Criterion
	Reading  Reading    `json:"reading"`
	Reason   string     `json:"reason"`
	Evidence []Evidence `json:"evidence"`
}

// Judge gives a criterion the strongest reading among its evidence.
func Judge(criterion Criterion, evidence []Evidence) Verdict {
	verdict := Verdict{Criterion: criterion, Reading: Unproven, Reason: "No check covers it.", Evidence: evidence}
	for _, one := range evidence {
		if one.Reading.Beats(verdict.Reading) || verdict.Reading == Unproven {
			verdict.Reading, verdict.Reason = one.Reading, one.Reason
		}
	}
	return verdict
}

// Proof is what the app's own runs show of one tree. It holds for any commit of that tree on that base.
type Proof struct {
	Tree     string    `json:"tree"`
	Base     string    `json:"base"`
	Criteria []Verdict `json:"criteria"`
	// Flags name deleted or skipped tests, and edited check scripts.
	Flags []string `json:"flags"`
}

// WithQA returns the proof with the criteria that the user has checked by hand, where nothing stronger shows them.
func (p Proof) WithQA(round *QARound) Proof {
	if round == nil || round.Tree != p.Tree || round.Skipped {
		return p
	}
	p.Criteria = slices.Clone(p.Criteria)
	for i, verdict := range p.Criteria {
		if round.Passed(verdict.ID) && CheckedByUser.Beats(verdict.Reading) {
			p.Criteria[i].Reading, p.Criteria[i].Reason = CheckedByUser, "It passed Manual QA."
		}
	}
	return p
}

// Handoff implements Document.
func (p Proof) Handoff() string {
	var parts []string
	for _, reading := range Proven.Values() {
		if count := len(slices.DeleteFunc(slices.Clone(p.Criteria), func(v Verdict) bool { return v.Reading != reading })); count > 0 {
			words := strings.ReplaceAll(string(reading), "_", " ")
			if count > 1 {
				words = strings.Replace(words, "fails", "fail", 1)
			}
			parts = append(parts, fmt.Sprint(count, " ", words))
		}
	}
	if len(p.Flags) > 0 {
		parts = append(parts, ticket.Count(len(p.Flags), "flag"))
	}
	return strings.Join(parts, ", ")
}
