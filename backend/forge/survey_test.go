package forge

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	simulated "ropewalk/backend/sim/github"
	"ropewalk/backend/ticket"
)

func (f *fixture) survey() ticket.Sighting {
	f.Helper()
	_, seen, err := f.client.Survey(f.Context(), 1)
	must(f.T, err)
	return seen
}

func TestSurveyReadsEveryPageAndThenAsksConditionally(t *testing.T) {
	rules := simulated.Rules{Permissions: map[string]string{"maintainer": "write"}}
	for i := range 200 {
		rules.Checks = append(rules.Checks, simulated.Check{Name: fmt.Sprint("check ", i), State: "success", Status: i >= 150})
		rules.Comments = append(rules.Comments, simulated.Comment{Pull: 1, Author: "stranger", Body: "Noise"})
	}
	f := newFixture(t, rules)
	f.propose()
	seen := f.survey()
	equal(t, [2]int{len(seen.Checks), len(seen.Comments)}, [2]int{200, 200})
	equal(t, seen.CI(), ticket.CIPassing)

	// Both pages of comments are full and unchanged, and one more is behind them.
	rules.Comments = append(rules.Comments, simulated.Comment{Pull: 1, Author: "maintainer", Body: "Signal"})
	f.rules(rules)
	seen = f.survey()
	equal(t, [2]bool{seen.Comments[199].Trusted, seen.Comments[200].Trusted}, [2]bool{false, true})

	log := filepath.Join(f.root, "requests.log")
	must(t, os.Remove(log))
	equal(t, len(f.survey().Comments), 201)
	requests, err := os.ReadFile(log)
	must(t, err)
	equal(t, strings.Count(string(requests), "304 GET"), strings.Count(string(requests), "\n"))
}

func TestCIStates(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	f.propose()
	// GitHub calls a commit without statuses pending.
	equal(t, f.survey().CI(), ticket.NoCI)
	for check, want := range map[simulated.Check]ticket.CIState{
		{State: "skipped"}: ticket.CIPassing, {State: "timed_out"}: ticket.CIFailing, {State: "queued"}: ticket.CIRunning,
		{State: "cancelled"}: ticket.CIUnfinished, {State: "action_required"}: ticket.CIUnfinished,
		{State: "error", Status: true}: ticket.CIFailing, {State: "pending", Status: true}: ticket.CIUnfinished,
	} {
		f.rules(simulated.Rules{Checks: []simulated.Check{{Name: "other", State: "success"}, check}})
		equal(t, f.survey().CI(), want)
	}
}

func TestALogIsCutToItsFailureAndFetchedWithoutTheToken(t *testing.T) {
	log := strings.Repeat("Installing\n", 10_000) + strings.Repeat("x", 5000) + "\n\x1b[31mFAIL total\x1b[0m"
	f := newFixture(t, simulated.Rules{Checks: []simulated.Check{{Name: "test", State: "failure", Log: log}}})
	text, err := f.client.Log(t.Context(), 1)
	must(t, err)
	equal(t, strings.Count(text, "\n")+1, keptLines)
	equal(t, strings.HasSuffix(text, "xx\nFAIL total\n##[error]Process completed with exit code 1."), true)
	equal(t, strings.Count(text, "x") <= longestLine, true)

	expired, err := f.client.Log(t.Context(), 2)
	must(t, err)
	equal(t, expired, "")
	f.rules(simulated.Rules{RateLimited: true})
	_, err = f.client.Log(t.Context(), 1)
	fails(t, err, CodeRateLimit, "until")
}
