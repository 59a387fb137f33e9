package run_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

const poolScript = `
models: [a, b]
runs:
  - {when: ask, turns: [[{ask: "Which?"}]]}
  - {when: fail, turns: [[{fail: Broken}]]}
  - {when: linger, turns: [[{submit: {summary: Done}}, {sleep: 1h}]]}
  - {when: hang, turns: [[{usage: {tokens: 1}}, {sleep: 1h}]]}
  - turns: [[{usage: {tokens: 10, cost: 1}}, {sh: 'echo "heard $PROMPT"'}, {submit: {summary: Done}}], [{submit: {summary: Continued}}]]
`

func readOnly(t *testing.T, script string) *fixture {
	t.Helper()
	f := scripted(t, script)
	f.ReadOnly = true
	return f
}

// agents lists the processes that follow the fixture's script.
func (f *fixture) agents() (ids []int) {
	all, err := os.ReadDir("/proc")
	must(f.t, err)
	for _, entry := range all {
		args, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "cmdline"))
		if id, err := strconv.Atoi(entry.Name()); err == nil && string(args) == strings.Join(f.catalog.Custom["mine"].Command, "\x00")+"\x00" {
			ids = append(ids, id)
		}
	}
	return ids
}

func (f *fixture) hasAgents(want int) {
	f.t.Helper()
	if got := f.agents(); len(got) != want {
		f.t.Fatalf("got the processes %v, want %d", got, want)
	}
}

func (f *fixture) comesTo(want int) {
	f.t.Helper()
	for start := time.Now(); len(f.agents()) != want && time.Since(start) < time.Minute; {
		time.Sleep(10 * time.Millisecond)
	}
	f.hasAgents(want)
}

func TestReadOnlyRunsShareAProcessAndNothingElse(t *testing.T) {
	for _, transport := range []string{"http", "stdio"} {
		f := readOnly(t, "mcp: "+transport+poolScript)
		first := f.succeeds("Done")
		f.hasAgents(1)
		warm, firstLog := f.agents(), f.Log

		var usage ticket.Usage
		var err error
		f.logPath, f.Prompt = filepath.Join(t.TempDir(), "second"), "Second"
		f.Log, err = runlog.Create(f.logPath, nil)
		must(t, err)
		f.OnUsage = func(delta ticket.Usage) { usage = usage.Plus(delta) }
		second := f.succeeds("Done")
		if !slices.Equal(f.agents(), warm) || second.Session == first.Session || usage != (ticket.Usage{Tokens: 10, CostUSD: 1}) {
			t.Errorf("the processes %v became %v, with %+v and %+v", warm, f.agents(), second, usage)
		}
		if log := f.logged(); !strings.Contains(log, "heard Second") || strings.Contains(log, "Fix the total") {
			t.Errorf("the second log is:\n%s", log)
		}
		must(t, firstLog.Close())

		f.runner.Release(t.TempDir())
		f.hasAgents(1)
		f.runner.Release(f.Site.Worktree)
		f.hasAgents(0)
	}
}

func TestWhatIsNotKept(t *testing.T) {
	for name, change := range map[string]func(f *fixture){
		"a writer":         func(f *fixture) { f.ReadOnly = false },
		"a question":       func(f *fixture) { f.Prompt = "ask" },
		"a failure":        func(f *fixture) { f.Prompt = "fail" },
		"a cancelled turn": func(f *fixture) { f.Prompt, f.runner.Grace = "linger", 50*time.Millisecond },
		"released at work": func(f *fixture) { f.OnSession = func(string) { f.runner.Release(f.Site.Worktree) } },
	} {
		t.Run(name, func(t *testing.T) {
			f := readOnly(t, poolScript)
			change(f)
			if _, err := f.do(); (err != nil) != (f.Prompt == "fail") {
				t.Errorf("got %v", err)
			}
			f.hasAgents(0)
		})
	}
}

func TestWhatGetsAProcessOfItsOwn(t *testing.T) {
	for name, change := range map[string]func(f *fixture){
		"a writer":         func(f *fixture) { f.ReadOnly = false },
		"another worktree": func(f *fixture) { f.Site.Worktree = f.t.TempDir() },
		"another variable": func(f *fixture) { f.Site.Env = map[string]string{"PORT": "1"} },
		"no model":         func(f *fixture) { f.Seat.Model = "" },
		"a worktree made anew": func(f *fixture) {
			must(f.t, os.Rename(f.Site.Worktree, f.Site.Worktree+"-old"))
			must(f.t, os.Mkdir(f.Site.Worktree, 0o700))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := readOnly(t, poolScript)
			f.Seat.Model = "b"
			f.succeeds("Done")
			change(f)
			f.OnSession = func(string) { f.hasAgents(2) }
			f.succeeds("Done")
			f.runner.Close()
			f.hasAgents(0)
		})
	}
}

func TestAProcessThatDiedWhileIdleIsReplaced(t *testing.T) {
	f := readOnly(t, poolScript)
	f.succeeds("Done")
	must(t, syscall.Kill(f.agents()[0], syscall.SIGKILL))
	f.succeeds("Done")
	f.hasAgents(1)
}

func TestStopEndsAWarmProcess(t *testing.T) {
	f := readOnly(t, poolScript)
	f.succeeds("Done")
	ctx, stop := context.WithCancel(t.Context())
	f.Prompt, f.OnUsage = "hang", func(ticket.Usage) { stop() }
	if _, err := run.Do(ctx, f.runner, f.Request); err == nil {
		t.Error("a stopped run succeeded")
	}
	f.hasAgents(0)
}

func TestIdleProcessesAreFewAndEnd(t *testing.T) {
	f := readOnly(t, poolScript)
	for range 6 {
		f.Site.Worktree = t.TempDir()
		f.succeeds("Done")
	}
	f.comesTo(4)
	f.runner.ReleaseAll()
	f.hasAgents(0)

	f.runner.SetIdleLimit(time.Millisecond)
	f.succeeds("Done")
	f.comesTo(0)
}
