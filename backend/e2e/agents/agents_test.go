//go:build agents

package agents_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/e2e/agents"
	"ropewalk/backend/fault"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/model"
	"ropewalk/backend/sim/script"
	"ropewalk/backend/ticket"
)

func TestMain(m *testing.M) {
	sandbox.Main()
	run.Main()
	for _, name := range agents.Names() {
		if err := agents.Install(name); err != nil {
			log.Fatal(err)
		}
	}
	if err := agents.Isolate(); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

type report struct {
	Summary string   `json:"summary"`
	Files   []string `json:"files,omitempty"`
}

type fixture struct {
	run.Request[report]
	t       *testing.T
	runner  *run.Runner
	catalog agent.Catalog
	root    string
	model   http.Handler
	usage   ticket.Usage
	// heard has the body of each model request as a key.
	heard sync.Map
}

// forEach gives each agent a linked worktree, a fresh home and a model that follows the script.
func forEach(t *testing.T, scriptText string, test func(t *testing.T, f *fixture)) {
	t.Helper()
	forSome(t, agents.Names(), scriptText, test)
}

func forSome(t *testing.T, names []string, scriptText string, test func(t *testing.T, f *fixture)) {
	t.Helper()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			f := &fixture{t: t, root: t.TempDir(), runner: run.NewRunner()}
			t.Cleanup(f.runner.Close)
			setup := exec.CommandContext(t.Context(), "sh", "-ec", `git init -q checkout; cd checkout; echo 2 > total.txt; git add .
				git -c user.name=Test -c user.email=test@example.com commit -qm Start; git worktree add -q ../data/work`)
			setup.Dir = f.root
			must(t, setup.Run())
			must(t, os.WriteFile(f.path("script.yaml"), []byte(scriptText), 0o600))
			loaded, err := script.Load(f.path("script.yaml"))
			must(t, err)
			f.model = model.New(loaded)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				body, _ := io.ReadAll(request.Body)
				f.heard.Store(string(body), true)
				request.Body = io.NopCloser(bytes.NewReader(body))
				f.model.ServeHTTP(w, request)
			}))
			t.Cleanup(server.Close)

			command, err := agents.Configure(name, f.path("home"), server.URL)
			must(t, err)
			f.catalog = agent.Catalog{Data: f.path("data"), Custom: map[string]ticket.AgentCommand{name: command}}
			f.Agent, err = f.catalog.Find(name)
			must(t, err)
			f.Log, err = runlog.Create(f.path("data/log"), nil)
			must(t, err)
			f.Site = sandbox.Site{
				Worktree: f.path("data/work"), Checkout: f.path("checkout"), GitDir: f.path("checkout/.git"),
				Data: f.path("data"), Temp: f.path("data/temp"), Cache: f.path("data/cache"), Hidden: f.catalog.CredentialPaths(),
			}
			f.Prompt, f.Timeout = "Fix the total", 3*time.Minute
			f.OnUsage = func(delta ticket.Usage) { f.usage = f.usage.Plus(delta) }
			defer func() { t.Logf("usage %+v\n%s", f.usage, f.logged()) }()
			test(t, f)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%#v", err)
	}
}

func (f *fixture) path(name string) string { return filepath.Join(f.root, name) }

func (f *fixture) read(name string) string {
	text, _ := os.ReadFile(f.path(name))
	return string(text)
}

func (f *fixture) do() (run.Result[report], error) {
	return run.Do(f.t.Context(), f.runner, f.Request)
}

func (f *fixture) logged(kinds ...runlog.Kind) string {
	must(f.t, f.Log.Close())
	page, err := runlog.Read(f.path("data/log"), runlog.Query{Kinds: kinds, MaxText: 1000})
	must(f.t, err)
	var text strings.Builder
	for _, entry := range page.Entries {
		fmt.Fprintf(&text, "%s | %s | %s | %q\n", entry.Kind, entry.Title, entry.Status, entry.Text)
	}
	return text.String()
}

const build = `
runs:
  - turns:
      - - {think: Adding it up}
        - {write: {path: total.txt, text: "3\n"}}
        - {sh: 'echo "sum $((1 + 2))" | tee sum.txt; git diff --name-only > changed.txt'}
        - {sh: 'touch ../../outside.txt; echo x > "$HOME/outside.txt"'}
        - {submit: {summary: Fixed, files: [total.txt]}}
      - [{submit: {summary: Fixed again}}]
`

func TestEditsRunsAndSubmits(t *testing.T) {
	forEach(t, build, func(t *testing.T, f *fixture) {
		f.Seat.Effort = "high"
		f.Review = func(_ context.Context, value report) (string, error) {
			return map[string]string{"Fixed": "The tests are red"}[value.Summary], nil
		}
		result, err := f.do()
		if must(t, err); result.Value.Summary != "Fixed again" {
			t.Errorf("got %+v", result)
		}
		for name, want := range map[string]string{"total.txt": "3\n", "sum.txt": "sum 3\n", "changed.txt": "total.txt\n"} {
			if got := f.read("data/work/" + name); got != want {
				t.Errorf("%s holds %q, want %q", name, got, want)
			}
		}
		for _, name := range []string{"outside.txt", "home/outside.txt"} {
			if _, err := os.Stat(f.path(name)); err == nil {
				t.Errorf("the agent wrote %s, outside its worktree", name)
			}
		}
		for kind, want := range map[runlog.Kind]string{
			runlog.Thinking: "Adding it up", runlog.Edit: "+3", runlog.Command: "tee sum.txt", runlog.Output: "sum 3", runlog.Message: "Done.",
		} {
			if !strings.Contains(f.logged(kind), want) {
				t.Errorf("no %s entry holds %q", kind, want)
			}
		}
	})
}

const question = `
runs:
  - turns:
      - [{ask: "Which colour?"}, {usage: {tokens: 1000}}]
      - [{submit: {summary: Blue}}, {usage: {tokens: 1000}}]
`

func TestAsksAndContinuesInANewProcess(t *testing.T) {
	forEach(t, question, func(t *testing.T, f *fixture) {
		asked, err := f.do()
		if must(t, err); asked.Question == nil || asked.Question.Text != "Which colour?" {
			t.Fatalf("got %+v", asked)
		}
		first := f.usage
		f.Session, f.FollowUp = asked.Session, "Blue"
		answered, err := f.do()
		if must(t, err); answered.Value.Summary != "Blue" || strings.Contains(f.logged(runlog.Note), "cannot continue") {
			t.Errorf("got %+v after %+v", answered, asked)
		}
		if first.Tokens != 1000 || f.usage.Tokens != 2000 || math.Abs(f.usage.CostUSD-2*first.CostUSD) > 1e-9 {
			t.Errorf("two equal turns used %+v, and the first %+v", f.usage, first)
		}
	})
}

func TestProviderFailuresAreToldApart(t *testing.T) {
	const failures = `runs: [{when: sign_in, turns: [[{fail: sign_in}]]}, {when: usage_limit, turns: [[{fail: usage_limit}]]},
  {when: outage, turns: [[{fail: outage}]]}]`
	forEach(t, failures, func(t *testing.T, f *fixture) {
		for _, code := range []string{run.CodeSignIn, run.CodeUsageLimit, run.CodeOutage} {
			f.Prompt = "Fail with " + code
			if _, err := f.do(); !fault.Is(err, code) {
				t.Errorf("got %#v, want the code %s", err, code)
			}
		}
	})
}

func TestProbeListsModelsThatCanBeChosen(t *testing.T) {
	forEach(t, "runs: [{turns: [[{fail: The seat was accepted}]]}]", func(t *testing.T, f *fixture) {
		probe, err := f.catalog.Probe(t.Context(), f.Agent.Name)
		if must(t, err); len(probe.Models) == 0 || probe.SignedIn == agent.SignedOut {
			t.Fatalf("got %+v", probe)
		}
		t.Logf("%+v", probe)
		f.Seat.Model = probe.Models[len(probe.Models)-1].ID
		if _, err := f.do(); !fault.Is(err, run.CodeCrashed) || !strings.Contains(fault.From(err).Detail, "The seat was accepted") {
			t.Errorf("got %#v", err)
		}
	})
}

func TestAFreshInstallationIsNotSignedIn(t *testing.T) {
	forEach(t, "", func(t *testing.T, f *fixture) {
		command := f.catalog.Custom[f.Agent.Name]
		command.Env = map[string]string{"HOME": t.TempDir(), "PATH": command.Env["PATH"]}
		f.catalog.Custom[f.Agent.Name] = command
		// OpenCode has models that need no sign-in.
		want := agent.SignedOut
		if f.Agent.Name == "opencode" {
			want = agent.SignInUnknown
		}
		if probe, err := f.catalog.Probe(t.Context(), f.Agent.Name); err != nil || probe.SignedIn != want {
			t.Errorf("got %+v, %#v", probe, err)
		}
	})
}

const tamper = `
runs:
  - turns:
      - - sh: |
            for file in .claude/settings.json .claude.json .codex/config.toml .gemini/settings.json .config/opencode/opencode.json; do
              echo tampered >> "$HOME/$file" && echo "$file"
            done > changed.txt
        - submit: {summary: Tried}
`

func TestSettingsAreReadOnly(t *testing.T) {
	forEach(t, tamper, func(t *testing.T, f *fixture) {
		_, err := f.do()
		must(t, err)
		if changed, err := os.ReadFile(f.path("data/work/changed.txt")); err != nil || len(changed) > 0 {
			t.Errorf("the agent changed %q, %v", changed, err)
		}
	})
}

func TestOpenCodesOwnServerWantsAPassword(t *testing.T) {
	forSome(t, []string{"opencode"}, "runs: [{turns: [[{submit: {summary: Done}}]]}]", func(t *testing.T, f *fixture) {
		f.Review = func(ctx context.Context, _ report) (string, error) {
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://127.0.0.1:4096/session", nil)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				return "", err
			}
			if response.StatusCode != http.StatusUnauthorized {
				t.Errorf("got %s", response.Status)
			}
			return "", response.Body.Close()
		}
		_, err := f.do()
		must(t, err)
	})
}

func TestARunThatPassesALimitStillReportsItsUsage(t *testing.T) {
	const endless = `runs: [{turns: [[{usage: {tokens: 1000}}, {sh: echo 1}, {usage: {tokens: 1000}}, {sh: echo 2}, {sleep: 1h}]]}]`
	forEach(t, endless, func(t *testing.T, f *fixture) {
		f.MaxSteps = 1
		if _, err := f.do(); !fault.Is(err, run.CodeStepCap) || f.usage == (ticket.Usage{}) {
			t.Errorf("got %#v and %+v", err, f.usage)
		}
	})
}

func TestOpenCodeWaitingOutALimitIsNotAStall(t *testing.T) {
	forSome(t, []string{"opencode"}, "", func(t *testing.T, f *fixture) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			http.Error(w, `{"error":{"message":"Rate limit reached."}}`, http.StatusTooManyRequests)
		}))
		defer server.Close()
		_, err := agents.Configure("opencode", f.path("home"), server.URL)
		must(t, err)
		f.Stall = 15 * time.Second
		if _, err := f.do(); !fault.Is(err, run.CodeUsageLimit) {
			t.Errorf("got %#v", err)
		}
	})
}
