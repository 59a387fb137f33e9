package run_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/acpagent"
	"ropewalk/backend/ticket"
)

const secret = "sk-made-up-0123456789"

// The test binary is also the scripted agent and the relay.
func TestMain(m *testing.M) {
	sandbox.Main()
	run.Main()
	if len(os.Args) == 3 && os.Args[1] == "agent" {
		if err := acpagent.Serve(os.Args[2], os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	goleak.VerifyTestMain(m)
}

type report struct {
	Summary string      `json:"summary"`
	Kind    ticket.Kind `json:"kind,omitempty"`
	Files   []string    `json:"files,omitempty"`
}

func (r report) Validate() error {
	if r.Summary == "todo" {
		return fmt.Errorf("summary %q says nothing", r.Summary)
	}
	return nil
}

type fixture struct {
	run.Request[report]
	t       *testing.T
	runner  *run.Runner
	catalog agent.Catalog
	logPath string
}

// turns is a script with one run.
func turns(lists ...string) string {
	return "runs: [{turns: [[" + strings.Join(lists, "], [") + "]]}]\n"
}

func scripted(t *testing.T, script string) *fixture {
	t.Helper()
	path := filepath.Join(t.TempDir(), "script.yaml")
	must(t, os.WriteFile(path, []byte(script), 0o600))
	self, err := os.Executable()
	must(t, err)
	return running(t, self, "agent", path)
}

func running(t *testing.T, command ...string) *fixture {
	t.Helper()
	data := t.TempDir()
	f := &fixture{t: t, runner: run.NewRunner(), logPath: filepath.Join(data, "run.jsonl")}
	t.Cleanup(f.runner.Close)
	f.catalog = agent.Catalog{Data: data, Custom: map[string]ticket.AgentCommand{
		"mine": {Command: command, Env: map[string]string{"MY_KEY": secret}},
	}}
	var err error
	f.Agent, err = f.catalog.Find("")
	must(t, err)
	f.Log, err = runlog.Create(f.logPath, nil)
	must(t, err)
	t.Cleanup(func() { _ = f.Log.Close() })
	f.Prompt = "Fix the total"
	f.Site = sandbox.Site{Worktree: filepath.Join(data, "work"), Temp: filepath.Join(data, "temp"), Data: data}
	must(t, os.Mkdir(f.Site.Worktree, 0o700))
	return f
}

func (f *fixture) do() (run.Result[report], error) {
	return run.Do(f.t.Context(), f.runner, f.Request)
}

func (f *fixture) succeeds(summary string) run.Result[report] {
	f.t.Helper()
	result, err := f.do()
	if err != nil || result.Value.Summary != summary {
		f.t.Fatalf("got %+v, %v; want the summary %q\n%s", result, err, summary, f.logged())
	}
	return result
}

func (f *fixture) fails(code string) fault.Error {
	f.t.Helper()
	_, err := f.do()
	if !fault.Is(err, code) {
		f.t.Fatalf("got %#v; want the code %s\n%s", err, code, f.logged())
	}
	return *fault.From(err)
}

// logged closes the log and returns its entries of these kinds as text.
func (f *fixture) logged(kinds ...runlog.Kind) string {
	f.t.Helper()
	must(f.t, f.Log.Close())
	page, err := runlog.Read(f.logPath, runlog.Query{Kinds: kinds, Limit: 10_000})
	must(f.t, err)
	var text strings.Builder
	for _, entry := range page.Entries {
		fmt.Fprintf(&text, "%s|%s|%s|%s\n", entry.Kind, entry.Title, entry.Status, entry.Text)
	}
	return text.String()
}

func (f *fixture) file(name string) string {
	text, _ := os.ReadFile(filepath.Join(f.Site.Worktree, name))
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}
