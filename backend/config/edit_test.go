package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"ropewalk/backend/ticket"
)

func TestWithValidatesAndCopies(t *testing.T) {
	first := Layer{"retired": "1"}
	second, err := first.With(ScopeTicket, "Check Timeout", "5 min")
	must(t, err)
	equal(t, first, Layer{"retired": "1"})
	_, err = Resolve(Layers{Ticket: second})
	mentions(t, err, "The ticket's settings", "retired")
	second, err = second.With(ScopeTicket, "retired", "")
	must(t, err)
	equal(t, second, Layer{"check_timeout": "5m"})

	_, err = second.With(ScopeProject, "agents", "{}")
	mentions(t, err, "whole app")
	_, err = second.With(ScopeTicket, "checks", "{}")
	mentions(t, err, "for a project")
	_, err = second.With("repository", "sign_off", "on")
	mentions(t, err, "not a scope")
}

func TestEveryRowCanBeSavedAsShown(t *testing.T) {
	layers := files(t, "agents: {a: {command: [b, 'no', ''], env: {A: 'null', B: '', C: \"x\\n y\", D: '#: \"😀\" <&>'}}}\neditor: [e, -w]\n"+
		"implementer: {agent: a, model: 'null'}\ngithub_hosts: {'127.0.0.1:80': 'http://127.0.0.1:80/api/v3'}", "checks: {z: '! a', 1: \"b\\nc\"}\nsetup: x")
	want, copied := resolved(t, layers), Layers{Data: filepath.Join(t.TempDir(), "new")}
	for key, row := range rowsByKey(t, layers, ScopeUser) {
		must(t, SetUser(copied.Data, key, row.Value))
	}
	for key, row := range rowsByKey(t, layers, ScopeProject) {
		var err error
		copied.Project, err = copied.Project.With(ScopeProject, key, row.Value)
		must(t, err)
		equal(t, json.Valid([]byte(row.Value)), row.Type != "duration" && row.Type != "choice")
	}
	want.RepositoryCommands = ""
	equal(t, resolved(t, copied), want)
}

func TestSetUserKeepsTheRestOfTheFile(t *testing.T) {
	for _, c := range []struct{ before, key, text, after string }{
		{"# only a note", "sign_off", "yes", "# only a note\nsign_off: true\n"},
		{"# top\n\nMax-Steps: 1 # why\n\n# next\nsign_off:   on\n", "max_steps", "2", "# top\n\nmax_steps: 2 # why\n\n# next\nsign_off:   on\n"},
		{"gates:\n- setup\n- result\n\n# next\nsign_off: on\n", "gates", "", "\n# next\nsign_off: on\n"},
		{"sign_off: on\r\n...\r\n", "implementer", "mine", "sign_off: on\r\nimplementer:\r\n  agent: mine\r\n...\r\n"},
		{"  sign_off: on\n", "gates", "result", "  sign_off: on\n  gates: [result]\n"},
		{`{"sign_off": true, "max_steps": 1}`, "max_steps", "2", "\"sign_off\": true\nmax_steps: 2\n"},
		{"max_steps: many\n", "max_steps", "2", "max_steps: 2\n"},
	} {
		data := files(t, c.before, "").Data
		must(t, SetUser(data, c.key, c.text))
		after, err := os.ReadFile(filepath.Join(data, UserFile))
		must(t, err)
		equal(t, string(after), c.after)
	}
}

func TestSetUserLeavesAFileItCannotEditAlone(t *testing.T) {
	for before, cause := range map[string]string{
		"editor: [":                          "not valid YAML",
		"edtor: x":                           "nearest valid key is editor",
		"max_steps: &n 3\nbead_attempts: *n": "by hand",
	} {
		data := files(t, before, "").Data
		mentions(t, SetUser(data, "max_steps", "2"), cause)
		after, err := os.ReadFile(filepath.Join(data, UserFile))
		must(t, err)
		equal(t, string(after), before)
	}
}

func TestSetUserWritesPrivatelyThroughALink(t *testing.T) {
	data, target := t.TempDir(), filepath.Join(files(t, "", "").Data, UserFile)
	must(t, os.Chmod(target, 0o644))
	must(t, os.Symlink(target, filepath.Join(data, UserFile)))
	must(t, SetUser(data, "sign_off", "on"))
	info, err := os.Stat(target)
	must(t, err)
	equal(t, info.Mode().Perm(), 0o600)
	equal(t, resolved(t, Layers{Data: filepath.Dir(target)}).Settings.SignOff, true)
}

func TestEveryFrozenSettingHasARow(t *testing.T) {
	rows := rowsByKey(t, Layers{}, ScopeTicket)
	for field := range reflect.TypeFor[ticket.Settings]().Fields() {
		if _, found := rows[field.Tag.Get("json")]; !found {
			t.Errorf("%s is missing from the table", field.Name)
		}
	}
}
