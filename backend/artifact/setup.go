package artifact

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ropewalk/backend/ticket"
)

// SetupDraft is a setup plan as a model or the user writes it.
type SetupDraft struct {
	Summary         string `json:"summary" yaml:"summary" jsonschema:"The readiness assessment, for the owner, in two or three sentences: what the project needs to build and test, and what is missing on this machine."`
	ticket.Commands `yaml:",inline"`
}

// Check lists all that is wrong with the plan.
func (d SetupDraft) Check() (problems Problems) {
	for i, input := range d.Inputs {
		if !IsInput(input) {
			problems.Add(at("inputs", i), "An input is a path inside the repository, and outside .git.")
		}
	}
	for i, name := range d.Variables {
		if !IsVariable(name) {
			problems.Add(at("variables", i), "Give only the variable's name, such as NPM_TOKEN.")
		}
	}
	for field, paths := range map[string][]string{"files": d.Files, "sockets": d.Sockets} {
		for i, path := range paths {
			if !IsOutside(path) {
				problems.Add(at(field, i), "Give a whole path, or one that starts with ~/.")
			}
		}
	}
	for _, list := range []struct {
		name  string
		items []string
	}{{"inputs", d.Inputs}, {"setup", d.Setup}, {"probes", d.Probes}, {"hook_checks", d.HookChecks}, {"teardown", d.Teardown}} {
		for i, item := range list.items {
			problems.requireLegible(at(list.name, i), item)
		}
	}
	for i, check := range d.Checks {
		problems.requireLegible(at("checks", i, "name"), check.Name)
		problems.requireLegible(at("checks", i, "command"), check.Command)
		if strings.ContainsAny(check.Name, ":\n") || slices.ContainsFunc(d.Checks[:i], func(other ticket.Check) bool { return other.Name == check.Name }) {
			problems.Add(at("checks", i, "name"), "A check has a short name that no other has, without a colon.")
		}
	}
	if d.Dev != "" {
		problems.requireLegible("dev", d.Dev)
	}
	return problems
}

// IsInput reports whether a path may be copied from the user's checkout.
func IsInput(path string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(filepath.Clean(path)), "/")
	return filepath.IsLocal(path) && first != "." && !strings.EqualFold(first, ".git")
}

// HomePrefix starts a path in the user's home folder.
const HomePrefix = "~/"

// IsOutside reports whether a path can name a file or a socket of the machine.
func IsOutside(path string) bool {
	return (filepath.IsAbs(path) || strings.HasPrefix(path, HomePrefix)) && !strings.ContainsFunc(path, unicode.IsControl) && !strings.ContainsFunc(path, Disguises)
}

// IsVariable reports whether a text is the name of an environment variable.
func IsVariable(name string) bool { return regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) }

// Disguises reports whether a character could make a command look like another to the user who is asked to approve it.
func Disguises(r rune) bool {
	return unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && r != '\n' && r != '\t'
}

func (p *Problems) requireLegible(path, text string) {
	if p.require(path, text); strings.ContainsFunc(text, Disguises) {
		p.Add(path, "This must not hold control characters.")
	}
}

// SetupPlan holds the commands that were approved for a ticket.
type SetupPlan struct {
	SetupDraft
	// Hooks names the repository's active git hooks.
	Hooks []string `json:"hooks"`
	// Version is that of the project's plan, or 0 where its settings stand in. Bare says that it has no checks yet.
	Version int  `json:"version"`
	Bare    bool `json:"bare"`
}

// Handoff implements Document.
func (p SetupPlan) Handoff() string {
	return ticket.Count(len(p.Setup), "setup step") + ", " + ticket.Count(len(p.Checks), "check")
}

// Claim is a check, with what it is said to show. The proof tries each claim.
type Claim struct {
	Command   string   `json:"command" jsonschema:"A shell command, run from the repository's root, that runs just these tests and reports each by name: Go's -json, TAP, or JUnit XML written into $ROPEWALK_REPORTS."`
	Criteria  []string `json:"criteria" jsonschema:"The ids of the acceptance criteria that these tests show."`
	TestFiles []string `json:"test_files" jsonschema:"The files that hold these tests and their fixtures, and no code under test."`
	Preserves bool     `json:"preserves,omitempty" jsonschema:"True if they are existing tests, which show that behaviour is unchanged."`
}

// CheckClaims lists what is wrong with claims about these criteria.
func CheckClaims(field string, claims []Claim, criteria []Criterion) (problems Problems) {
	for i, claim := range claims {
		problems.requireLegible(at(field, i, "command"), claim.Command)
		problems.requireCriteria(at(field, i, "criteria"), claim.Criteria, criteria)
		for k, file := range claim.TestFiles {
			if !IsInput(file) {
				problems.Add(at(field, i, "test_files", k), "Give a path relative to the repository's root.")
			}
		}
	}
	return problems
}

// TestPlan holds the checks of the whole ticket, drafted before its code exists.
type TestPlan struct {
	Checks []Claim `json:"checks"`
}

// Handoff implements Document.
func (p TestPlan) Handoff() string { return "Test plan: " + ticket.Count(len(p.Checks), "check") }
