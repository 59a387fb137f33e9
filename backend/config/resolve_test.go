package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func files(t *testing.T, user, repository string) Layers {
	t.Helper()
	layers := Layers{Data: t.TempDir(), Checkout: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(layers.Data, UserFile), []byte(user), 0o600))
	must(t, os.WriteFile(filepath.Join(layers.Checkout, RepositoryFile), []byte(repository), 0o600))
	return layers
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resolved(t *testing.T, layers Layers) Resolved {
	t.Helper()
	r, err := Resolve(layers)
	must(t, err)
	return r
}

func rowsByKey(t *testing.T, layers Layers, scope Scope) map[string]Row {
	t.Helper()
	rows, err := Rows(layers, scope)
	must(t, err)
	byKey := map[string]Row{}
	for _, row := range rows {
		byKey[row.Key] = row
	}
	return byKey
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func mentions(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || fault.Is(err, fault.Internal) {
			t.Errorf("error %q should mention %q", err, part)
		}
	}
}

func TestSmallestConfigurationHoweverItIsSaved(t *testing.T) {
	const user = "# mine\nagents:\n  mine: {command: [my-agent, --acp], env: {Key: 1.10}}\nimplementer: {agent: mine}\nbead_attempts: 7\n"
	const repository = "setup: [\"npm ci\"]\nchecks:\n  test: npm test\n  Lint: true\n"
	want := resolved(t, files(t, user, repository))
	equal(t, want.Agents["mine"], ticket.AgentCommand{Command: []string{"my-agent", "--acp"}, Env: map[string]string{"Key": "1.10"}})
	equal(t, want.Settings.Implementer, ticket.Seat{Agent: "mine"})
	equal(t, want.Settings.BeadAttempts, 7)
	equal(t, want.Commands.Setup, []string{"npm ci"})
	equal(t, want.Commands.Checks, []ticket.Check{{Name: "test", Command: "npm test"}, {Name: "Lint", Command: "true"}})

	for name, save := range map[string]func(string) string{
		"BOM":     func(s string) string { return "\ufeff" + s },
		"CRLF":    strings.NewReplacer("\n", "\r\n\r\n").Replace,
		"markers": func(s string) string { return "---\n" + s + "---\n" },
		"case":    strings.NewReplacer("bead_attempts", "Bead-Attempts", "agent: mine", "Agent: MINE", "checks", "CHECKS").Replace,
		"short":   strings.NewReplacer("{agent: mine}", "mine", `["npm ci"]`, "npm ci", "[my-agent, --acp]", "my-agent --acp").Replace,
		"anchors": strings.NewReplacer("checks:\n  test: npm test", "checks:\n  test: &t npm test\n  <<: {test: no}", "agents:\n", "x-a: &a {agent: mine}\nagents:\n", "implementer: {agent: mine}", "implementer: {<<: *a}").Replace,
		"UTF-16": func(s string) string {
			text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return text
		},
	} {
		t.Run(name, func(t *testing.T) { equal(t, resolved(t, files(t, save(user), save(repository))), want) })
	}
}

func TestEmptyFilesGiveTheDefaults(t *testing.T) {
	want := resolved(t, Layers{Data: t.TempDir()})
	equal(t, want.Settings.IterationTimeout, 20*time.Minute)
	for _, text := range []string{"", "# nothing\n", "---\n", "{}", "gates:\nbead_attempts: ~\n"} {
		equal(t, resolved(t, files(t, text, text)), want)
	}
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		key, want string
		good, bad []string
	}{
		{"check_timeout", "90m", []string{"90 min", "1h30m", "1.5 Hours", "5400s"}, []string{"90", "0s", "-1m", "soon", "[1m]"}},
		{"day_cost_ceiling", "1250.5", []string{"$1,250.50", "1250.5 USD"}, []string{"2,5", "1.000", "€5", "0", ".nan", "1e999"}},
		{"day_token_ceiling", "4100000", []string{"4.1M", "4100 k", "4,100,000", "4_100_000", "4.1e6"}, []string{"1.5", "5.000", "0", "lots"}},
		{"bead_attempts", "10", []string{`"10"`, "010", "10.0"}, []string{"0", "101", "-1", "true"}},
		{"keep_awake", "false", []string{"No", "OFF", "'false'"}, []string{"maybe", `""`}},
		{"git_hooks", "run", []string{"Run"}, []string{"skip"}},
		{"gates", `["setup","result"]`, []string{"result, Setup", "[result, setup, result]"}, []string{"trust", "{a: b}"}},
		{"gates", `["interview","spec","blueprint","setup","result","verdict"]`, []string{"all"}, []string{"unproven"}},
		{"council", `[{"agent":"a"},{"agent":"b"}]`, []string{"a, B", "[a, {agent: b}]", "- a\n- agent: b"}, []string{"[a, ~]", "[[a]]"}},
		{"agents", `{"a":{"state":["~/.a"]}}`, []string{"a: {state: ~/.a}", "a: {State: [~/.a]}"}, []string{"a: {state: .a}", "a: {state: [~]}", "a: {state: $HOME/a}"}},
		{"council", `[]`, []string{"None", "[]"}, nil},
		{"follow_up_percent", "25", []string{"25", "25%", "25 %"}, []string{"0.25", "101", "%"}},
		{"review", "off", []string{"Off"}, []string{"sometimes"}},
		{"implementer", `{"agent":"a","variant":":nitro"}`, []string{"{agent: A, variant: nitro, model: ''}"}, []string{"[a]", "{model: --yolo}"}},
		{"editor", `["code","-w"]`, []string{"code -w"}, []string{`code "a b"`, `[""]`}},
		{"github_hosts", `{"g.example":"https://g.example/api/v3"}`, []string{"G.example", "[https://g.example/]", "g.example:"}, []string{"g.example: http://g.example", "a/b"}},
	} {
		for _, text := range c.good {
			layer, err := Layer{}.With(ScopeUser, c.key, text)
			if err != nil || layer[c.key] != c.want {
				t.Errorf("%s: %s gave %q, %v; want %s", c.key, text, layer[c.key], err, c.want)
			}
		}
		for _, text := range c.bad {
			_, err := Layer{}.With(ScopeUser, c.key, text)
			mentions(t, err, c.key, "expected")
		}
	}
}

func TestChecksAsAList(t *testing.T) {
	got := resolved(t, files(t, "", "checks:\n- make\n- lint: make lint\n- {name: e2e, command: make e2e}\n"))
	equal(t, got.Commands.Checks, []ticket.Check{{Name: "check-1", Command: "make"}, {Name: "lint", Command: "make lint"}, {Name: "e2e", Command: "make e2e"}})
}

func TestMistakesNameFileLineAndCause(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("x-a: &a [" + strings.Repeat("x,", 30) + "]\n")
	for name := 'b'; name < 'k'; name++ {
		bomb.WriteString("x-" + string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+",", 30) + "]\n")
	}
	for _, c := range []struct{ text, line, cause string }{
		{"\n\nbead_atempts: 2", "line 3", "nearest valid key is bead_attempts"},
		{"implementer:\n  agent: a\n  moddel: b", "line 3", "nearest valid key is model"},
		{"council:\n- a\n- {agent: b, moddel: c}", "line 3", "nearest valid key is model"},
		{"council:\n- a\n- b\n- A", "line 4", "listed twice"},
		{"council: [a, b, c, d, e, f, g, h, i,\n  j]", "line 2", "at most 10 members"},
		{"\nquorum: 11", "line 2", "from 1 to 10"},
		{"sign_off: true\nSign-Off: false", "line 2", "already set on line 1"},
		{"checks:\n  a: x\n  a: y", "line 3", "already set on line 2"},
		{"checks:\n  a: x\n  b: y\n\tc: z\n", "line 4", "tab"},
		{"checks:\n  a: x\n  b: y\n c: z\nsign_off: on\n", "line 4", "not valid YAML"},
		{"checks:\n  a:\n", "line 2", "a shell command"},
		{"checks:\n  a: ! grep TODO src\n", "line 2", "quotes"},
		{"setup:\n- echo done: ok\n", "line 2", "quotes"},
		{"sign_off: on\nsetup: *nowhere\n", "line 2", "unknown anchor"},
		{"sign_off: on\n---\nsign_off: off", "line 3", "second YAML document"},
		{"sign_off: on\nsetup: caf\xe9 au lait\n", "line 2", "UTF-8"},
		{"```yaml\nsetup: a\n```\n", "line 1", "code fence"},
		{"sign_off: on\nsetup:\u00a0a\ngates: all\n", "line 2", "no-break space"},
		{"setup: npm\u00a0ci", "line 1", "no-break space"},
		{`setup: "a\rb"`, "line 1", "control characters"},
		{"- a\n", "line 1", "a list"},
		{"x-a: " + strings.Repeat("[", 64) + strings.Repeat("]", 64), "line 1", "64 levels"},
		{"x-a: " + strings.Repeat("[", 100_000), "line 1", "64 levels"},
		{"x-a: &a [*a]", "line 1", "64 levels"},
		{bomb.String(), "line", "aliases"},
		{strings.Repeat("#", artifact.MaxSize+1), "", "2 MB"},
		{"agents: {a: {command: [x]}}", "line 1", UserFile},
		{"editor: x", "line 1", UserFile},
		{"terminal: x", "line 1", UserFile},
		{"github_hosts: [x]", "line 1", UserFile},
		{"day_cost_ceiling: 900", "line 1", UserFile},
		{"\nauto_merge: Yes", "line 2", "cannot switch this on"},
	} {
		_, err := Resolve(files(t, "", c.text))
		mentions(t, err, RepositoryFile, c.line, c.cause)
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, ".ropewalk.yml"), nil, 0o600))
	_, err := Resolve(Layers{Checkout: folder})
	mentions(t, err, "Rename it to .ropewalk.yaml")
	must(t, os.Mkdir(filepath.Join(folder, UserFile), 0o700))
	_, err = Resolve(Layers{Data: folder})
	mentions(t, err, "not an ordinary file")
}

func TestNarrowerLayersWin(t *testing.T) {
	layers := files(t, "bead_attempts: 1\nmax_steps: 9\ntest_fix_rounds: 1\nprovider_retry_limit: 1", "bead_attempts: 2\ntest_fix_rounds: 2\nprovider_retry_limit: 2")
	layers.Project, layers.Ticket = Layer{"bead_attempts": "3", "test_fix_rounds": "3"}, Layer{"bead_attempts": "4"}
	rows := rowsByKey(t, layers, ScopeTicket)
	for key, want := range map[string]string{
		"bead_attempts": "4 ticket", "test_fix_rounds": "3 project", "provider_retry_limit": "2 repository", "max_steps": "9 user", "sign_off": "false default",
	} {
		equal(t, rows[key].Value+" "+string(rows[key].Source), want)
		equal(t, rows[key].Set, key == "bead_attempts")
	}
	equal(t, rowsByKey(t, layers, ScopeProject)["bead_attempts"].Value, "3")
	equal(t, rowsByKey(t, layers, ScopeUser)["bead_attempts"].Value, "1")
	equal(t, rows["agents"].Key, "")
}

func TestRepositoryOnlyTightens(t *testing.T) {
	const user = "gates: [result]\nmax_steps: 50\nauto_merge: on"
	layers := files(t, user, "gates: []\nmax_steps: 0\nticket_cost_ceiling: 900\nticket_token_ceiling: 900M")
	equal(t, resolved(t, layers), resolved(t, files(t, user, "")))
	equal(t, rowsByKey(t, layers, ScopeProject)["ticket_cost_ceiling"].Source, SourceDefault)

	got := resolved(t, files(t, user, "gates: setup\nmax_steps: 9\nticket_cost_ceiling: 2\nauto_merge: off")).Settings
	equal(t, []any{got.Gates, got.MaxSteps, got.TicketCostCeiling, got.AutoMerge}, []any{[]ticket.Gate{"setup", "result"}, 9, 2.0, false})
}

func TestTrustFollowsTheCommandsInEffect(t *testing.T) {
	hash := func(text string, project Layer) string {
		layers := files(t, "", text)
		layers.Project = project
		return resolved(t, layers).RepositoryCommands
	}
	seen := map[string]bool{"": true}
	for _, text := range []string{"setup: a", "setup: b", "setup: [a, b]", "setup: [b, a]", "hook_checks: a", "checks: {t: a}", "checks: {t: b}"} {
		if seen[hash(text, nil)] {
			t.Errorf("%q would not need trust of its own", text)
		}
		seen[hash(text, nil)] = true
	}
	equal(t, hash("# note\nsetup: [a]\nsign_off: on", nil), hash("setup: a", nil))
	equal(t, hash("setup: []\nchecks: {}", nil), "")
	equal(t, hash("setup: a", Layer{"setup": "mine"}), "")
}
