package run_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ropewalk/backend/run"
)

func (f *fixture) withState(folder string) {
	f.t.Helper()
	mine := f.catalog.Custom["mine"]
	mine.State = []string{folder}
	f.catalog.Custom["mine"] = mine
	var err error
	f.Agent, err = f.catalog.Find("mine")
	must(f.t, err)
}

func TestAnAgentWritesItsStateAndNothingBesideIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	f := scripted(t, turns(`{sh: 'echo in > ~/.mine.d/token; echo out > ~/beside'}, {submit: {summary: Done}}`))
	f.withState("~/.mine.d")
	f.ReadOnly, f.Site.Hidden = true, f.catalog.CredentialPaths()
	f.succeeds("Done")
	token, err := os.ReadFile(filepath.Join(home, ".mine.d", "token"))
	must(t, err)
	contains(t, string(token), "in")
	if _, err := os.Stat(filepath.Join(home, "beside")); err == nil || !slices.Contains(f.Site.Hidden, filepath.Join(home, ".mine.d")) {
		t.Errorf("the file beside it gave %v, and the others do not see %v", err, f.Site.Hidden)
	}
}

func TestStateThatOpensTooMuchIsRefused(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	f := scripted(t, "")
	f.Site.Checkout = t.TempDir()
	for folder, cause := range map[string]string{
		"~/": "home folder", "~/a/..": "home folder", f.Site.Worktree: "data folder", filepath.Join(f.Site.Checkout, ".git"): "checkout",
	} {
		f.withState(folder)
		contains(t, f.fails(run.CodeDispatch).Message, cause)
	}
}
