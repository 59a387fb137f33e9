//go:build agents

package agents_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/artifact"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// requestsWith returns the model requests that hold the text.
func (f *fixture) requestsWith(text string) (bodies []string) {
	for body := range f.heard.Range {
		if strings.Contains(body.(string), text) {
			bodies = append(bodies, body.(string))
		}
	}
	return bodies
}

const reading = `
runs:
  - when: Read first
    turns:
      - - {write: {path: total.txt, text: "3\n"}}
        - {sh: 'echo x > new.txt; echo "total is $(cat total.txt)"'}
        - {submit: {summary: Bad}}
        - {usage: {tokens: 1000}}
        - {submit: {summary: First}}
        - {usage: {tokens: 1000}}
  - {when: Read next, turns: [[{submit_sh: 'echo "summary: $(grep -o "Read next [0-9]")"'}]]}
`

func TestReadOnlyRunsShareAProcess(t *testing.T) {
	forEach(t, reading, func(t *testing.T, f *fixture) {
		f.ReadOnly, f.Prompt = true, "Read first"
		f.Check = func(arguments json.RawMessage) []string {
			if strings.Contains(string(arguments), "Bad") {
				return []string{"AC2 is in no bead."}
			}
			return nil
		}
		first, err := f.do()
		if must(t, err); first.Value.Summary != "First" || f.read("data/work/total.txt") != "2\n" || f.read("data/work/new.txt") != "" {
			t.Errorf("got %+v, and the total %q", first, f.read("data/work/total.txt"))
		}
		for _, text := range []string{"total is 2", "AC2 is in no bead."} {
			if len(f.requestsWith(text)) == 0 {
				t.Errorf("the model never heard %q", text)
			}
		}

		for _, prompt := range []string{"Read next 1", "Read next 2"} {
			warm := f.processes()
			f.Prompt = prompt
			f.OnSession = func(string) {
				if now := f.processes(); len(warm) == 0 || !slices.Equal(now, warm) {
					t.Errorf("the processes %v became %v", warm, now)
				}
			}
			next, err := f.do()
			if must(t, err); next.Value.Summary != prompt {
				t.Errorf("got %+v", next)
			}
			for _, body := range f.requestsWith(prompt) {
				if strings.Contains(body, "Read first") {
					t.Error("the conversation is not fresh")
				}
			}
		}
		if f.runner.Release(f.Site.Worktree); len(f.processes()) > 0 {
			t.Errorf("%v are left", f.processes())
		}
		if !strings.Contains(f.logged(runlog.Note), run.RejectedTitle) {
			t.Error("the rejected result is not logged")
		}
	})
}

// processes lists the test's children that run the agent.
func (f *fixture) processes() (ids []string) {
	threads, err := os.ReadDir("/proc/self/task")
	must(f.t, err)
	for _, thread := range threads {
		children, _ := os.ReadFile("/proc/self/task/" + thread.Name() + "/children")
		for id := range strings.FieldsSeq(string(children)) {
			if args, _ := os.ReadFile("/proc/" + id + "/cmdline"); strings.Contains(string(args), f.catalog.Custom[f.Agent.Name].Command[0]) {
				ids = append(ids, id)
			}
		}
	}
	return slices.Sorted(slices.Values(ids))
}

const documents = `
runs:
  - when: Qualify it
    turns: [[submit: {kind: feature, depth: standard, reason: R, criteria: [C], sub_tickets: [{title: T, body: B}],
      files: [{path: a, excerpt: E, relevance: high, reason: R}]}]]
  - when: Interview me
    turns: [[submit: {questions: [{id: Q2, text: T, why: W, form: FORM, options: [A, B], recommended: [A], when: {question: Q1, option: A}}]}]]
  - when: Specify it
    turns: [[submit: {full_answers: [{question: Q1, answer: A}], problem: P, in_scope: [I], out_of_scope: [], edge_cases: [], risks: [],
      stories: [{title: T, criteria: [{id: AC1, text: T}]}], technical_direction: D, test_intent: T}]]
  - when: Diagnose it
    turns: [[submit: {reproduction: R, root_cause: C, fix: F, test: {files: [a], command: C, fails_with: F, intermittent: true}}]]
  - when: Plan it
    turns: [[submit: {beads: [{id: 2, title: T, description: D, criteria: [AC1], after: [1], checks: [make]}]}]]
  - when: Expand it
    turns: [[submit: {beads: [{id: 1, files: [a], labels: [l]}]}]]
  - when: Audit it
    turns: [[submit: {gaps: []}]]
  - when: Review it
    turns: [[submit: {summary: S, findings: [{path: a, line: 3, text: T, blocking: false}]}]]
`

func TestPlanningSchemasPassThrough(t *testing.T) {
	text := strings.ReplaceAll(documents, "FORM", string(artifact.SingleChoice))
	forEach(t, text, func(t *testing.T, f *fixture) {
		passes[artifact.Qualification](t, f, "Qualify it", "copied exactly", "medium", string(ticket.Council))
		passes[artifact.Questionnaire](t, f, "Interview me", "Most decisive first", "an earlier choice question", string(artifact.MultipleChoice))
		passes[artifact.Spec](t, f, "Specify it", "such as AC1")
		passes[artifact.Diagnosis](t, f, "Diagnose it", "if you cannot reproduce", "fails only sometimes")
		passes[artifact.Blueprint](t, f, "Plan it", "whose work it needs")
		passes[artifact.Expansion](t, f, "Expand it", "tests included")
		passes[artifact.Audit](t, f, "Audit it", "missing or contradicted")
		passes[artifact.Review](t, f, "Review it", "mended before merging")
	})
}

// passes checks that the model is shown these parts of the schema, and that what it submits arrives whole.
func passes[T any](t *testing.T, f *fixture, prompt string, shown ...string) {
	t.Helper()
	var want T
	var loaded struct {
		Runs []struct {
			When  string
			Turns [][]struct{ Submit any }
		}
	}
	must(t, yaml.Unmarshal([]byte(f.read("script.yaml")), &loaded))
	for _, scripted := range loaded.Runs {
		if scripted.When == prompt {
			text, err := json.Marshal(scripted.Turns[0][0].Submit)
			must(t, err)
			must(t, json.Unmarshal(text, &want))
		}
	}
	result, err := run.Do(t.Context(), f.runner, run.Request[T]{
		Agent: f.Agent, Site: f.Site, Log: f.Log, ReadOnly: true, Prompt: prompt, Timeout: f.Timeout,
	})
	if must(t, err); !reflect.DeepEqual(result.Value, want) {
		t.Errorf("%s: got %+v, want %+v", prompt, result.Value, want)
	}
	heard := strings.Join(f.requestsWith(prompt), "")
	for _, part := range shown {
		if !strings.Contains(heard, part) {
			t.Errorf("%s: the model was not shown %q", prompt, part)
		}
	}
}
