package sandbox

import (
	"os"
	"sync"
	"sync/atomic"
)

// The mechanisms that Detect reports.
const (
	Bubblewrap = "bubblewrap"
	Landlock   = "landlock"
	Seatbelt   = "seatbelt"
	None       = "none"
)

// Status says what confines commands on this machine.
type Status struct {
	Mechanism string `json:"mechanism"`
	// Exposed lists, in sentences, what the mechanism cannot protect.
	Exposed []string `json:"exposed"`
	Remedy  string   `json:"remedy"`
}

// Detect tries the system's mechanisms, best first. The answer is cached.
func Detect() Status { return detect() }

var detect = sync.OnceValue(probe)

func unconfined(remedy string) Status {
	return Status{Mechanism: None, Remedy: remedy, Exposed: []string{
		"Agents, checks and hooks can read and change everything that you can, your keys and your checkout included.",
	}}
}

// helperFlag, as the first argument, marks a run of this program as one of the package's helpers.
const helperFlag = "--sandbox-helper"

// hasHelpers is set once this program is known to answer to helperFlag.
var hasHelpers atomic.Bool

// Main must be the first call in main. It returns at once, unless this package started the process as its helper.
// A program that never calls it has no Landlock, and no guardian to clean up after a crash.
func Main() {
	if len(os.Args) > 2 && os.Args[1] == helperFlag {
		os.Exit(runHelper(os.Args[2], os.Args[3:]))
	}
	hasHelpers.Store(true)
}
