package artifact

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/testreport"
	"ropewalk/backend/ticket"
)

// CommandResult is one command that the app ran.
type CommandResult struct {
	ticket.Check
	Passed bool `json:"passed"`
	// Flaky says that it failed first, and passed when run again.
	Flaky bool `json:"flaky"`
	// Accepted says that it fails only as the base does, and that the user has accepted that.
	Accepted bool `json:"accepted"`
	// Failures names the tests that failed, or for a flaky check failed at first, where results can be read.
	Failures []string `json:"failures"`
	// FlakyTests failed only in the first run of a check that stayed red.
	FlakyTests []string `json:"flaky_tests,omitempty"`
	// Tests holds all its results, which are not kept.
	Tests testreport.Tests `json:"-"`
	// RanNone says that its runner found no test to run.
	RanNone bool `json:"-"`

	TimedOut bool  `json:"timed_out"`
	ExitCode int   `json:"exit_code"`
	Millis   int64 `json:"millis"`
	// Output is the end of what a failing command printed.
	Output string `json:"output"`
	// Run and LogIDs find all that it printed in a log, each time that it ran.
	Run    int64    `json:"run"`
	LogIDs []string `json:"log_ids"`
}

// AsRed describes a failed result as the user is asked about it.
func (r CommandResult) AsRed() ticket.Red { return ticket.Red{Check: r.Check, Tests: r.Failures} }

// Results lists commands in the order that they ran.
type Results []CommandResult

// Red returns the commands that failed.
func (r Results) Red() Results {
	return slices.DeleteFunc(slices.Clone(r), func(result CommandResult) bool { return result.Passed || result.Accepted })
}

// Checks lists the commands.
func (r Results) Checks() (checks []ticket.Check) {
	for _, result := range r {
		checks = append(checks, result.Check)
	}
	return checks
}

// Names lists the commands' names.
func (r Results) Names() string {
	names := make([]string, len(r))
	for i, result := range r {
		names[i] = result.Name
	}
	return strings.Join(names, ", ")
}

// Preparation reports the setup steps.
type Preparation struct {
	Report
	Steps Results `json:"steps"`
}

// Handoff implements Document.
func (p Preparation) Handoff() string {
	if len(p.Steps) == 0 {
		return "Worktree ready"
	}
	return ticket.Count(len(p.Steps), "step") + " ran"
}

// Submission is what an agent hands in for a bead.
type Submission struct {
	Summary        string   `json:"summary"                    jsonschema:"What you changed and why, in a few sentences for the person who reviews it."`
	CommitSubject  string   `json:"commit_subject,omitempty"   jsonschema:"One line for the commit, in this repository's convention."`
	NoChangeReason string   `json:"no_change_reason,omitempty" jsonschema:"Only when you changed no file: why none needed to change."`
	Checks         []Claim  `json:"checks,omitempty" jsonschema:"The tests that you added or changed, as you ran them. They are run again, with and without your change, as its proof."`
	Retires        []string `json:"retires,omitempty" jsonschema:"Only where the prompt allows it: the commands of earlier checks that no longer hold."`
	Requalify      string   `json:"requalify,omitempty" jsonschema:"Only when the task is missing what you need, out of date or contradicts itself: say how."`
}

// Validate refuses an empty or overlong submission.
func (s Submission) Validate() error {
	if strings.TrimSpace(s.Summary) == "" {
		return fault.New(fault.Invalid, "The summary is empty.")
	}
	return ticket.CheckLength("submission", s.Summary+s.CommitSubject+s.NoChangeReason+s.Requalify, ticket.MaxText)
}

// Landing is a bead on the ticket's branch. It is a fact, and never goes stale.
type Landing struct {
	Submission
	// Parent equals Commit when the bead changed nothing.
	Parent string `json:"parent"`
	Commit string `json:"commit"`
	Tree   string `json:"tree"`
	// Results are those of its checks. Commands is the hash of their list, if they ran on exactly Tree.
	Results  Results `json:"results"`
	Commands string  `json:"commands"`
	// Carries is the tree whose change this landing moved to a new base without a conflict, and so without altering it.
	Carries string `json:"carries,omitempty"`
	// Order counts the beads as they landed, from 1.
	Order int `json:"order"`
}

// Handoff implements Document.
func (l Landing) Handoff() string { return ticket.Shorten(l.Summary, 400) }

// TestReport holds the project's checks, run by the app on one tree.
type TestReport struct {
	Tree   string  `json:"tree"`
	Checks Results `json:"checks"`
	// Claims say what the checks are to prove. Dropped lists the drafted ones that could not run.
	Claims  []Claim  `json:"claims"`
	Dropped []string `json:"dropped"`
	// Delivered and LocalOnly sort the worktree's changed files.
	Delivered []string `json:"delivered"`
	LocalOnly []string `json:"local_only"`
}

// Passed counts the checks that are green.
func (t TestReport) Passed() int {
	return len(slices.DeleteFunc(slices.Clone(t.Checks), func(result CommandResult) bool { return !result.Passed }))
}

// Accepted counts the checks that are red only by failures which the user has accepted.
func (t TestReport) Accepted() int { return len(t.Checks) - t.Passed() - len(t.Checks.Red()) }

// Handoff implements Document.
func (t TestReport) Handoff() string {
	if red := len(t.Checks.Red()); red > 0 {
		return ticket.Count(red, "check") + " failed"
	}
	return ChecksLine(t.Passed(), t.Accepted())
}

// ChecksLine words the checks of a ticket that has none left to mend.
func ChecksLine(passed, accepted int) string {
	switch {
	case passed == 0:
		return "Unverified"
	case accepted > 0:
		return fmt.Sprintf("%s passed, %d red accepted", ticket.Count(passed, "check"), accepted)
	}
	return ticket.Count(passed, "check") + " passed"
}

// Approval records that a gate was passed.
type Approval struct {
	Subject string       `json:"subject"`
	By      ticket.Actor `json:"by"`
}

// Handoff implements Document.
func (a Approval) Handoff() string {
	if a.By == ticket.User {
		return "Approved"
	}
	return "Gate off"
}
