package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/e2e/agents"
	"ropewalk/backend/e2e/window"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/model"
	"ropewalk/backend/sim/script"
	"ropewalk/backend/ticket"
)

// apartVariable marks the copy of this program that measures a real agent, which gets no network but loopback.
const apartVariable = "ROPEWALK_BENCH_APART"

func warmStart(b *bench) {
	d := window.NewDesk(b)
	if os.Getenv(apartVariable) != "" {
		b.reportWarmStart(d)
		return
	}
	err := agents.Install("opencode")
	d.Check(err)
	self, err := os.Executable()
	d.Check(err)
	apart := exec.CommandContext(context.Background(), self, b.name)
	apart.Env, apart.Stdout, apart.Stderr = append(os.Environ(), apartVariable+"=1", "TMPDIR="+d.Folder), os.Stdout, os.Stderr
	d.Check(apart.Run())
}

func (b *bench) reportWarmStart(d *window.Desk) {
	d.Check(agents.Isolate(apartVariable + "=1"))
	loaded, err := script.Load(d.Write("model.yaml", "runs: [{turns: [[{submit: {}}]]}]"))
	d.Check(err)
	var asked atomic.Pointer[time.Time]
	scripted := model.New(loaded)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		asked.CompareAndSwap(nil, new(time.Now()))
		scripted.ServeHTTP(w, request)
	}))
	b.Cleanup(server.Close)

	command, err := agents.Configure("opencode", d.Path("home"), server.URL)
	d.Check(err)
	opencode, err := agent.Catalog{Data: d.Data, Custom: map[string]ticket.AgentCommand{"opencode": command}}.Find("opencode")
	d.Check(err)
	d.Write("shop/total.txt", "2\n")
	setup := exec.CommandContext(context.Background(), "sh", "-ec", "git init -q; git add .; git commit -qm Start; git worktree add -q ../data/work")
	setup.Dir, setup.Env = d.Path("shop"), d.Env
	d.Check(setup.Run())
	runner := run.NewRunner()
	b.Cleanup(runner.Close)
	request := run.Request[struct{}]{
		Agent: opencode, Seat: ticket.Seat{Model: "sim/one"}, ReadOnly: true, Prompt: "Read the total.", Timeout: 3 * time.Minute,
		Site: sandbox.Site{
			Worktree: d.Path("data/work"), Checkout: d.Path("shop"), GitDir: d.Path("shop/.git"),
			Data: d.Data, Temp: d.Path("data/temp"), Cache: d.Path("data/cache"),
		},
	}

	const warmRuns = 9
	var waits []float64
	for range 1 + warmRuns {
		asked.Store(nil)
		dispatched := time.Now()
		_, err := run.Do(context.Background(), runner, request)
		d.Check(err)
		waits = append(waits, asked.Load().Sub(dispatched).Seconds())
	}
	b.report(result{
		Value: percentile(waits[1:], 50), Unit: "s", Target: 0.4, Parts: figures{"cold s": waits[0], "slowest s": percentile(waits[1:], 100)},
		Method: fmt.Sprintf("from dispatch to the first model request, with the real OpenCode in the sandbox and a scripted model; "+
			"median of %d consecutive read-only runs after a cold one", warmRuns),
	})
}
