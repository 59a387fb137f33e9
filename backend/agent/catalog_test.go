package agent

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// machine gives the test an empty home and a PATH that holds only these programs.
func machine(t *testing.T, programs ...string) (catalog Catalog, home, bin string) {
	t.Helper()
	home, bin = t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", bin)
	for _, p := range profiles() {
		for _, f := range p.folders {
			if f.variable != "" {
				t.Setenv(f.variable, "")
			}
		}
	}
	for _, program := range programs {
		writeProgram(t, filepath.Join(bin, program), "")
	}
	return Catalog{Data: t.TempDir(), Custom: map[string]ticket.AgentCommand{}}, home, bin
}

func writeProgram(t *testing.T, path, script string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, catalog Catalog, name string) Agent {
	t.Helper()
	found, err := catalog.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFindPrefersTheUsersOwnAgent(t *testing.T) {
	catalog, _, _ := machine(t, "gemini", "codex-acp", "my-agent")
	if name := find(t, catalog, "").Name; name != "codex" {
		t.Errorf("got %s", name)
	}
	catalog.Custom["zed"] = ticket.AgentCommand{Command: []string{"my-agent"}}
	if name := find(t, catalog, "").Name; name != "zed" {
		t.Errorf("got %s", name)
	}
	catalog.Custom["zed"] = ticket.AgentCommand{Command: []string{"my-agnet"}}
	if _, err := catalog.Find(""); !fault.Is(err, CodeNoAgent) || !strings.Contains(err.Error(), "my-agnet") {
		t.Errorf("a misspelt command gave %v", err)
	}
}

func TestAMissingAgentHasARemedy(t *testing.T) {
	catalog, _, _ := machine(t)
	for name, want := range map[string]string{"": "config.yaml", "claude": "npm install -g @agentclientprotocol", "clod": "opencode, claude"} {
		if _, err := catalog.Find(name); !fault.Is(err, CodeNoAgent) || !strings.Contains(fault.From(err).Remedy, want) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func TestInstallIsPrivateAndKeepsTheOldOneOnFailure(t *testing.T) {
	catalog, _, bin := machine(t)
	if err := catalog.Install(t.Context(), "codex", nil); !fault.Is(err, CodeInstall) {
		t.Errorf("without npm got %v", err)
	}
	writeProgram(t, filepath.Join(bin, "npm"), `PATH=/usr/bin:/bin; echo "$@"; mkdir -p "$3/node_modules/.bin"; cp "$0" "$3/node_modules/.bin/codex-acp"`)
	var out bytes.Buffer
	if err := catalog.Install(t.Context(), "codex", &out); err != nil || !strings.Contains(out.String(), "codex-acp@2") {
		t.Fatalf("got %v after %s", err, &out)
	}
	writeProgram(t, filepath.Join(bin, "npm"), "echo offline >&2; exit 1")
	if err := catalog.Install(t.Context(), "codex", &out); !fault.Is(err, CodeInstall) || !strings.Contains(fault.From(err).Detail, "offline") {
		t.Errorf("got %v", err)
	}
	path := filepath.Join(catalog.Data, "agents", "codex", "node_modules", ".bin", "codex-acp")
	want := Info{
		Name: "codex", Title: "Codex", Installed: true, Installable: true, Path: path,
		SignIn: "To sign in, run this in a terminal: " + path + " login",
	}
	if got := catalog.List()[2]; got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAKnownAgentKeepsItsProfileUnderAnotherName(t *testing.T) {
	catalog, _, bin := machine(t, "opencode", "npx")
	for _, command := range [][]string{{filepath.Join(bin, "opencode"), "acp"}, {"npx", "-y", "opencode-ai@latest", "acp"}} {
		catalog.Custom["mine"] = ticket.AgentCommand{Command: command}
		a := find(t, catalog, "mine")
		first, second := a.sandboxed(sandbox.Site{}, false).Env, a.sandboxed(sandbox.Site{}, false).Env
		if first["OPENCODE_SERVER_PASSWORD"] == second["OPENCODE_SERVER_PASSWORD"] || !strings.Contains(first["OPENCODE_PERMISSION"], `"task":"deny"`) {
			t.Errorf("%v gets %v", command, first)
		}
	}
}

func TestAnAgentSeesOnlyItsOwnCredentials(t *testing.T) {
	catalog, home, _ := machine(t, "claude-agent-acp")
	writeProgram(t, filepath.Join(home, ".claude", "statusline"), "")
	command := find(t, catalog, "claude").sandboxed(sandbox.Site{Hidden: catalog.CredentialPaths()}, false)
	for name, hidden := range map[string]bool{".claude": false, ".claude.json": false, ".codex": true, ".gemini": true, ".local/share/opencode": true} {
		if slices.Contains(command.Site.Hidden, filepath.Join(home, name)) != hidden {
			t.Errorf("%s: hidden should be %v", name, hidden)
		}
	}
	for _, name := range []string{"settings.json", "hooks", "statusline"} {
		if !slices.Contains(command.States[0].ReadOnly, name) {
			t.Errorf("%s is writable", name)
		}
	}
}

func TestAnUnknownAgentMayWriteOnlyAHomeOfItsOwn(t *testing.T) {
	catalog, home, _ := machine(t, "my-agent")
	own := filepath.Join(home, "agent-home")
	for given, want := range map[string][]sandbox.State{"": nil, home: nil, "/": nil, catalog.Data: nil, own: {{Path: own}}} {
		catalog.Custom["mine"] = ticket.AgentCommand{Command: []string{"my-agent"}, Env: map[string]string{"HOME": given}}
		if got := find(t, catalog, "mine").sandboxed(sandbox.Site{}, false).States; !reflect.DeepEqual(got, want) {
			t.Errorf("with HOME=%s it may write %v", given, got)
		}
	}
}

func TestInstallTakesTheReleasesThatAreTested(t *testing.T) {
	for _, p := range profiles() {
		pinned, err := os.ReadFile(filepath.Join("..", "e2e", "agents", p.name, "package.json"))
		if err != nil || !strings.Contains(string(pinned), `"`+p.pkg+`": "`+p.version+`"`) {
			t.Errorf("%s %s is not what the tests pin: %s %v", p.pkg, p.version, pinned, err)
		}
	}
}
