//go:build unix

package scenarios

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"

	"ropewalk/backend/e2e/agents"
	"ropewalk/backend/sim/logind"
	"ropewalk/backend/store"
)

// world is what one story has around it.
type world struct {
	work   string
	engine *daemon
	bus    *logind.Bus
	// variables names the environment, which testscript does not list.
	variables []string
	// bin holds the programs. They run as user, if that is set, and rope runs under wrapper.
	bin     string
	user    *syscall.Credential
	wrapper []string
}

type worldKey struct{}

// story is the receiver of the commands.
type story struct {
	*testscript.TestScript
	*world
	negated bool
}

func commands() map[string]func(*testscript.TestScript, bool, []string) {
	programs := map[string][]string{"rope": {"rope"}, "rope-other": {"rope-other"}, "git": {"git"}, "sh": {"sh", "-ec"}}
	all := map[string]func(story, []string){
		"repo": story.repo, "project": story.project, "put": story.put, "sql": story.sql, "real-agent": story.realAgent, "github": story.github,
		"engine": story.steerEngine, "agents": story.agents, "processes": story.processes, "logind": story.logind, "inhibitors": story.inhibitors,
		"expect": story.expect, "await": story.await, "json": story.json, "let": story.let, "eventually": story.eventually,
		"planning": story.planning, "golden": story.golden, "call": story.call, "registry": story.registry,
		"ordinary-user": story.ordinaryUser, "without": story.without, "cap-memory": story.capMemory, "refused": story.refused,
		"issues": story.issues, "mcp": story.mcp, "recount": story.recount, "stored": story.stored, "release": story.release,
		"crashes": story.crashes,
		"run":     func(s story, _ []string) { s.exec("rope", "run", "--until-idle") },
		"chore": func(s story, args []string) {
			s.exec(append([]string{"rope", "new", "--kind", "chore", "--depth", "quick"}, args...)...)
		},
	}
	for name, program := range programs {
		all[name] = func(s story, args []string) { s.exec(slices.Concat(program, args)...) }
	}
	bound := map[string]func(*testscript.TestScript, bool, []string){}
	for name, do := range all {
		bound[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if negated && programs[name] == nil {
				ts.Fatalf("%s cannot be negated", name)
			}
			do(story{ts, ts.Value(worldKey{}).(*world), negated}, args)
		}
	}
	return bound
}

const (
	gitConfig = "[user]\nname = Shop Owner\nemail = owner@example.com\n[init]\ndefaultBranch = trunk\n[maintenance]\nauto = false\n"
	// The login shell reads the story's start-up file, and none of the machine's, which may hold credentials.
	loginShell   = "#!/bin/sh\n[ -f \"$HOME/.profile\" ] && . \"$HOME/.profile\"\nfor script; do :; done\neval \"$script\"\n"
	defaultAgent = `runs: [{turns: [[{write: {path: total.txt, text: "3\n"}}, {submit: {summary: Corrected the total.}}]]}]`
)

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

func setUp(env *testscript.Env) error {
	w := &world{work: env.WorkDir, bin: binDir(), variables: []string{"WORK", "TMPDIR", "GH_ENTERPRISE_TOKEN", "GITHUB", "GITHUB_URL"}}
	env.Values[worldKey{}] = w
	env.Defer(func() {
		if reports, _ := filepath.Glob(w.path("race.*")); len(reports) > 0 {
			report, _ := os.ReadFile(reports[0])
			env.T().Fatal(string(report))
		}
	})
	fixtures, err := filepath.Abs("testdata")
	if err != nil {
		return err
	}
	for name, value := range map[string]string{
		"PATH": os.Getenv(pathVariable), "HOME": w.path("home"), "ROPEWALK_HOME": w.path("data"), "SHELL": w.path("home/login-shell"),
		"DBUS_SESSION_BUS_ADDRESS": "unix:path=" + w.path("no-bus"), "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=" + w.path("no-bus"),
		"GIT_CONFIG_NOSYSTEM": "1", "GOTOOLCHAIN": "local", "FIXTURES": fixtures,
		"GORACE": "atexit_sleep_ms=0 log_path=" + w.path("race"),
	} {
		env.Setenv(name, value)
		w.variables = append(w.variables, name)
	}
	files := map[string]string{"home/.gitconfig": gitConfig, "home/login-shell": loginShell}
	if _, err := os.Stat(w.path("shop")); err != nil {
		files["shop/total.txt"], files["shop/.ropewalk.yaml"] = "2\n", "checks:\n  test: grep -qx 3 total.txt\n"
	}
	if _, err := os.Stat(w.path("agent.yaml")); err != nil {
		files["agent.yaml"] = defaultAgent
	}
	err = filepath.WalkDir(w.work, func(path string, entry fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); err == nil && strings.Contains(string(text), "$WORK") && !entry.IsDir() {
			return write(path, strings.ReplaceAll(string(text), "$WORK", w.work))
		}
		return err
	})
	for name, text := range files {
		err = errors.Join(err, write(w.path(name), text))
	}
	return errors.Join(err, os.Chmod(w.path("home/login-shell"), 0o700), w.configure())
}

func (w *world) path(name string) string { return filepath.Join(w.work, name) }

func (w *world) configure() error {
	scripts, err := filepath.Glob(w.path("agent*.yaml"))
	var config strings.Builder
	config.WriteString("implementer: {agent: sim}\nagents:\n")
	for _, script := range scripts {
		_, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(script), ".yaml"), "-")
		fmt.Fprintf(&config, "  %s: {command: [%q, agent, %q]}\n", cmp.Or(name, "sim"), filepath.Join(binDir(), "ropewalk-sim"), script)
	}
	own, _ := os.ReadFile(w.path("config.yaml"))
	return errors.Join(err, write(w.path("data/config.yaml"), config.String()+string(own)))
}

func (s story) addSettings(text string) {
	s.Check(write(s.path("data/config.yaml"), s.ReadFile(s.path("data/config.yaml"))+text+"\n"))
}

// exec runs a program with its output kept for testscript's stdout and stderr.
func (s story) exec(args ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	command := s.command(ctx, args...)
	command.Stdout, command.Stderr = s.Stdout(), s.Stderr()
	err := command.Run()
	if code := command.ProcessState.ExitCode(); s.negated && (code <= 0 || code != 1 && strings.HasPrefix(args[0], "rope")) {
		s.Fatalf("%s ended with status %d (%v)", args[0], code, err)
	} else if !s.negated {
		s.Check(err)
	}
}

// command has the story's folder, and the present values of the variables that it began with.
func (s story) command(ctx context.Context, args ...string) *exec.Cmd {
	if strings.HasPrefix(args[0], "rope") {
		args = slices.Concat(s.wrapper, []string{filepath.Join(s.bin, args[0])}, args[1:])
	}
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir, command.WaitDelay, command.SysProcAttr = s.MkAbs("."), *patience, &syscall.SysProcAttr{Credential: s.user}
	for _, name := range s.variables {
		command.Env = append(command.Env, name+"="+s.Getenv(name))
	}
	return command
}

func (s story) setenv(name, value string) {
	s.Setenv(name, value)
	s.variables = append(s.variables, name)
}

func (s story) repo(args []string) {
	s.Check(s.Chdir(s.path("shop")))
	s.exec("sh", "-ec", "git init -q; git add -A; git commit -qm 'Open the shop'")
	if !slices.Contains(args, "-github") {
		return
	}
	s.addSettings(fmt.Sprintf("github_hosts: {%q: http://%[1]s/api/v3}", s.serveGitHub()))
	s.exec("sh", "-ec", "git clone -q --bare . $GITHUB/acme/shop.git; git remote add origin $GITHUB_URL/acme/shop.git")
}

func (s story) serveGitHub() (host string) {
	const token = "made-up-token"
	address := s.serve("ropewalk-sim", "github", "--root", s.path("github"), "--token", token)
	s.Setenv("GITHUB", s.path("github"))
	s.Setenv("GITHUB_URL", address)
	s.Setenv("GH_ENTERPRISE_TOKEN", token)
	return strings.TrimPrefix(address, "http://")
}

// github changes a pull request behind Ropewalk's back.
func (s story) github(args []string) {
	request, err := http.NewRequestWithContext(context.Background(), args[0],
		s.Getenv("GITHUB_URL")+"/api/v3/repos/acme/shop/"+args[1], strings.NewReader(args[2]))
	s.Check(err)
	request.Header.Set("Authorization", "Bearer "+s.Getenv("GH_ENTERPRISE_TOKEN"))
	response, err := http.DefaultClient.Do(request)
	s.Check(err)
	s.Check(errors.Join(response.Body.Close(), same("status", response.StatusCode, http.StatusOK)))
}

func (s story) project(args []string) {
	s.repo(args)
	s.exec("rope", "project", "add", ".", "--key", "SHOP", "--trust")
}

func (s story) put(args []string) {
	s.Check(write(s.MkAbs(args[0]), strings.Join(append(args[1:], ""), "\n")))
}

func (s story) sql(args []string) {
	db, err := sql.Open("sqlite", filepath.Join(s.Getenv("ROPEWALK_HOME"), store.FileName))
	s.Check(err)
	_, err = db.ExecContext(context.Background(), strings.Join(args, " "))
	s.Check(errors.Join(err, db.Close()))
}

func (s story) realAgent(args []string) {
	command, err := agents.Configure(args[0], s.path("agent-home"), s.serve("ropewalk-sim", "model", s.path("model.yaml")))
	s.Check(err)
	config, err := json.Marshal(map[string]any{args[0]: command})
	s.Check(err)
	s.Check(write(s.path("data/config.yaml"), fmt.Sprintf("implementer: {agent: %s}\nagents: %s\n", args[0], config)))
}
