package run_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
)

func TestAReadOnlyRunChangesNothing(t *testing.T) {
	f := scripted(t, turns(`{write: {path: a.txt, text: a}}, {sh: echo b > b.txt}, {sh: echo read $((1 + 1))}, {submit: {summary: Seen}}`))
	f.ReadOnly = true
	f.succeeds("Seen")
	if left, err := os.ReadDir(f.Site.Worktree); err != nil || len(left) > 0 {
		t.Errorf("the worktree holds %v, %v", left, err)
	}
	contains(t, f.logged(runlog.Output), "permission was refused", "read 2")
}

func TestAReadOnlyRunContinuesAfterAQuestion(t *testing.T) {
	f := scripted(t, turns(`{ask: "Which?"}`, `{submit: {summary: Blue}}`))
	f.ReadOnly = true
	asked, err := f.do()
	must(t, err)
	f.Session, f.FollowUp = asked.Session, "Blue"
	f.succeeds("Blue")
}

func refuseBad(arguments json.RawMessage) []string {
	if strings.Contains(string(arguments), "Bad") {
		return []string{"beads.1: It waits for itself.", "AC2 is in no bead."}
	}
	return nil
}

func TestProblemsGoBackAndTheAttemptIsLogged(t *testing.T) {
	f := scripted(t, turns(`{submit: {summary: Bad `+secret+`}}, {submit: {summary: Good}}`))
	f.Check = refuseBad
	f.succeeds("Good")
	const problems = "beads.1: It waits for itself.\nAC2 is in no bead.\n"
	contains(t, f.logged(runlog.Output), problems)
	contains(t, f.logged(runlog.Note), run.RejectedTitle+"|failed|"+problems, `"summary": "Bad [hidden]"`)
}

func TestProblemsUseUpTheRetries(t *testing.T) {
	f := scripted(t, turns(`{submit: {summary: Bad}}`))
	f.Check, f.OutputRetries = refuseBad, 1
	contains(t, f.fails(run.CodeNoResult).Detail, "AC2 is in no bead.")
	if attempts := strings.Count(f.logged(runlog.Note), run.RejectedTitle); attempts != 2 {
		t.Errorf("got %d attempts", attempts)
	}
}

func TestATurnOfEndlessRejectionsIsEnded(t *testing.T) {
	f := scripted(t, turns(strings.Repeat(`{submit: {summary: Bad}}, `, 12)+`{sleep: 1h}`))
	f.Check, f.runner.Grace = refuseBad, 100*time.Millisecond
	f.fails(run.CodeNoResult)
}

func TestAScriptedCouncil(t *testing.T) {
	f := scripted(t, `
models: [a, b, c]
values: {plain: &plain {summary: Plain, files: [x]}}
runs:
  - {model: c, save: vote-$MODEL, turns: [[{meet: {at: vote, count: 3}}, {submit_sh: 'echo "summary: $MODEL $(tail -c 5)"'}]]}
  - {model: [a, b], nth: 1, turns: [[{meet: {at: vote, count: 3}}, {submit: {summary: First}}]]}
  - {model: [a, b], nth: [2, 3], turns: [[{meet: {at: vote, count: 3}}, {submit: *plain}]]}
`)
	f.ReadOnly = true
	summaries := make([]string, 3)
	var members sync.WaitGroup
	for i, model := range []string{"a", "b", "c"} {
		request := f.Request
		request.Seat.Model = model
		members.Go(func() {
			result, err := run.Do(t.Context(), f.runner, request)
			if summaries[i] = result.Value.Summary; err != nil {
				t.Error(err)
			}
		})
	}
	members.Wait()
	if slices.Sort(summaries); !slices.Equal(summaries, []string{"First", "Plain", "c total"}) {
		t.Errorf("got %q", summaries)
	}
	saved, err := os.ReadFile(filepath.Join(f.Site.Temp, "ropewalk-sim", "vote-c-1.txt"))
	must(t, err)
	contains(t, string(saved), f.Prompt)
}
