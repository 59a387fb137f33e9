package forge

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"ropewalk/backend/fault"
	simulated "ropewalk/backend/sim/github"
)

// fixture is acme/shop on a stand-in GitHub, with the branch "work" one commit ahead of "develop".
type fixture struct {
	*testing.T
	root, clone, url string
	client           *Client
	// intercept may answer a request in the stand-in's place.
	intercept func(w http.ResponseWriter, r *http.Request, standIn http.Handler)
}

func signOut(t *testing.T) {
	t.Helper()
	keyring.MockInit()
	for _, name := range []string{"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"} {
		t.Setenv(name, "")
	}
	fakeCLI(t, "exit 1")
}

func fakeCLI(t *testing.T, script string) {
	t.Helper()
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "gh"), []byte("#!/bin/sh\n"+script), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func newFixture(t *testing.T, rules simulated.Rules) *fixture {
	t.Helper()
	signOut(t)
	f := &fixture{T: t, root: t.TempDir(), clone: t.TempDir()}
	standIn, err := simulated.New(f.root, "made-up")
	must(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.intercept != nil {
			f.intercept(w, r, standIn)
		} else {
			standIn.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	f.url = server.URL
	f.git("init", "-b", "develop")
	f.commit("first")
	f.git("clone", "--bare", ".", filepath.Join(f.root, "acme", "shop.git"))
	f.git("switch", "-c", "work")
	f.commit("second")
	f.push("work")
	f.rules(rules)
	must(t, SaveToken(strings.TrimPrefix(f.url, "http://"), " made-up\n"))
	f.client, err = Connect(t.Context(), f.repository("acme/shop"))
	must(t, err)
	return f
}

func (f *fixture) repository(name string) Repository {
	found, _ := Parse(f.url+"/"+name+".git", map[string]string{strings.TrimPrefix(f.url, "http://"): f.url + "/api/v3"})
	return found
}

func (f *fixture) git(args ...string) string {
	f.Helper()
	command := exec.CommandContext(f.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir, command.Env = f.clone, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		f.Fatalf("git %v: %s", args, output)
	}
	return strings.TrimSpace(string(output))
}

func (f *fixture) commit(content string) {
	must(f.T, os.WriteFile(filepath.Join(f.clone, "file"), []byte(content), 0o600))
	f.git("add", "file")
	f.git("commit", "-m", "Change the file")
}

func (f *fixture) push(branch string) {
	f.git("push", f.url+"/acme/shop.git", "HEAD:refs/heads/"+branch)
}

func (f *fixture) rules(rules simulated.Rules) {
	text, err := json.Marshal(rules)
	must(f.T, err)
	must(f.T, os.WriteFile(filepath.Join(f.root, "acme", "shop.json"), text, 0o600))
}

func (f *fixture) pulls() []simulated.Pull {
	text, err := os.ReadFile(filepath.Join(f.root, "pulls.json"))
	must(f.T, err)
	var pulls []simulated.Pull
	must(f.T, json.Unmarshal(text, &pulls))
	return pulls
}

func (f *fixture) propose() PullRequest {
	f.Helper()
	pull, err := f.client.Propose(f.Context(), Proposal{Branch: "work", Base: "develop", Title: "Title", Body: "Body"})
	must(f.T, err)
	return pull
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err, fault.From(err).Detail)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func fails(t *testing.T, err error, code, words string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %+v, want %s with %q", fault.From(err), code, words)
	}
}
