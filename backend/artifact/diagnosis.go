package artifact

import "fmt"

// Diagnosis explains a bug, and names the test that shows it.
type Diagnosis struct {
	Reproduction string `json:"reproduction" yaml:"reproduction" jsonschema:"How to see the bug, and what happens; or what you tried in vain."`
	RootCause    string `json:"root_cause" yaml:"root_cause" jsonschema:"The faulty code, by file and function, and why it is wrong."`
	Fix          string `json:"fix" yaml:"fix" jsonschema:"The smallest change that would mend the cause. Do not make it."`
	// Test is nil when the bug could not be reproduced. The user cannot edit it, since the app has run it.
	Test *RegressionTest `json:"test,omitempty" yaml:"-" jsonschema:"Leave out only if you cannot reproduce the bug."`
}

// RegressionTest is a test that fails until the bug is fixed.
type RegressionTest struct {
	Files        []string `json:"files" jsonschema:"Every file that you added or changed for the test."`
	Command      string   `json:"command" jsonschema:"A shell command, run from the repository's root, that runs just this test."`
	FailsWith    string   `json:"fails_with" jsonschema:"A short text that the command prints when it fails because of this bug."`
	Intermittent bool     `json:"intermittent,omitempty" jsonschema:"True if it fails only sometimes."`
}

// IntermittentRuns is how often the test of an intermittent bug is run, to see it fail or to trust it passing.
const IntermittentRuns = 10

// Script is the command as the app runs it.
func (t RegressionTest) Script() string {
	if !t.Intermittent {
		return t.Command
	}
	return fmt.Sprintf("n=0; while [ $((n += 1)) -le %d ]; do (\n%s\n) || exit; done", IntermittentRuns, t.Command)
}

// Reproduction is the app's own evidence for a diagnosis.
type Reproduction struct {
	// Commit is the base with only the test added. It is empty when the bug was not reproduced, and Reason says why.
	Commit string        `json:"commit"`
	Reason string        `json:"reason"`
	Result CommandResult `json:"result"`
}

func (d Diagnosis) check(problems *Problems) {
	problems.require("reproduction", d.Reproduction)
	problems.require("root_cause", d.RootCause)
	if d.Test != nil {
		problems.require("test.command", d.Test.Command)
		problems.require("test.fails_with", d.Test.FailsWith)
	}
}
