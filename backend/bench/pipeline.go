package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"strconv"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/acpagent"
)

// errand is a sort of ticket, and where it first stops for the user.
type errand struct{ kind, depth, chip string }

var (
	chore   = errand{"chore", "quick", "ready_to_confirm"}
	feature = errand{"feature", "standard", "question"}
)

// play files tickets, and times rope run until each has stopped for the user.
func play(d *window.Desk, e errand, count int, check string) time.Duration {
	d.Rope("project", "add", d.Repository("shop", check), "--key", "SHOP", "--trust")
	for number := range count {
		d.Rope("new", fmt.Sprint("Ticket ", number+1), "--project", "SHOP", "--kind", e.kind, "--depth", e.depth)
	}
	start := time.Now()
	d.Rope("run", "--until-idle", "--project", "SHOP")
	took := time.Since(start)
	for number := range count {
		if ticket := d.Show(fmt.Sprint("SHOP-", number+1)); ticket.Chip != e.chip {
			d.Fatalf("%s ended as %s: %s", ticket.Key, ticket.Chip, ticket.Caption)
		}
	}
	return took
}

func quickPath(b *bench) {
	const delay = 5 * time.Second
	d := window.NewDesk(b)
	d.UseAgent(fmt.Sprintf("delay: %s\nruns: [{turns: [[{write: {path: a.txt, text: a}}, {submit: {summary: Done}}]]}]", delay))
	took := play(d, chore, 1, "true")
	b.report(result{
		Value: math.Round(took.Seconds() / delay.Seconds()), Unit: "serial calls", Target: 1,
		Parts:  figures{"wall ms": milliseconds(took), "delay ms": milliseconds(delay)},
		Method: "wall time of rope run --until-idle, from a draft to Ready to confirm, over the delay of each call; rounded",
	})
}

func stepGap(b *bench) {
	b.reportGaps("next step", feature, "true", figures{}, `runs:
  - when: "# Qualify"
    turns: [[{submit: {kind: feature, depth: standard, reason: New., criteria: [It works.], labels: [], files: []}}]]
  - turns: [[{ask: "Which?"}]]`,
		"from the answer to a planning step's submit until the next step's prompt: the end of the turn, saving the artifact, "+
			"dispatch and a new conversation")
	b.reportGaps("red check", chore, "test ! -e a.txt -o -e b.txt", figures{"floor ms": b.redCheckFloor()},
		`runs: [{turns: [[{write: {path: a.txt, text: a}}, {submit: {summary: Done}}], [{write: {path: b.txt, text: b}}, {submit: {summary: Done}}]]}]`,
		"from the answer to a bead's submit until the prompt that sends a red check back: the end of the turn, reading the "+
			"worktree before and after, and two sandboxed runs of an instant check")
}

// redCheckFloor times, with none of the app's work, the four sandboxed commands that a red check cannot do without.
func (b *bench) redCheckFloor() float64 {
	d := window.NewDesk(b)
	site := sandbox.Site{Worktree: d.Repository("shop", "true"), Temp: d.Path("temp"), Env: map[string]string{"HOME": d.Path("home")}}
	const capture = `export GIT_INDEX_FILE="$TMPDIR/index" GIT_OBJECT_DIRECTORY="$TMPDIR"; git add --all && git write-tree`
	return medianTime(21, func() {
		for _, script := range []string{capture, "true", "true", capture} {
			d.Check(sandbox.Run(context.Background(), sandbox.Command{Args: sandbox.Shell(script), Site: &site}))
		}
	})
}

// reportGaps runs tickets one at a time. Each takes two prompts, and has one gap between them.
func (b *bench) reportGaps(name string, e errand, check string, parts figures, script, method string) {
	d := window.NewDesk(b)
	listener, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	d.Check(err)
	defer func() { _ = listener.Close() }()
	self, err := os.Executable()
	d.Check(err)
	d.Write("data/config.yaml", fmt.Sprintf("agents: {sim: {command: [%q, %s, %q, %q]}}\nimplementer: {agent: sim}\nagent_budget: 1\nmax_awaiting: 100\n",
		self, tapArgument, d.Write("agent.yaml", script), listener.LocalAddr()))
	const tickets = 40
	play(d, e, tickets, check)

	// The marks alternate: a prompt, then its result or question.
	marks := make([]time.Duration, 4*tickets)
	d.Check(listener.SetReadDeadline(time.Now().Add(time.Second)))
	for i := range marks {
		mark := make([]byte, 32)
		size, err := listener.Read(mark)
		d.Check(err)
		nanoseconds, err := strconv.ParseInt(string(mark[:size]), 10, 64)
		d.Check(err)
		marks[i] = time.Duration(nanoseconds)
	}
	var gaps []float64
	for i := 1; i+1 < len(marks); i += 4 {
		gaps = append(gaps, milliseconds(marks[i+1]-marks[i]))
	}
	parts["median"] = percentile(gaps, 50)
	b.report(result{
		Case: name, Value: percentile(gaps, 95), Unit: "ms", Target: 25, Parts: parts,
		Method: fmt.Sprintf("p95 of %d, by the agent's clock, %s", len(gaps), method),
	})
}

// tapArgument makes this program the scripted agent, which sends the time of each prompt and result to an address.
const tapArgument = "--tapped-agent"

type tap func(message []byte)

func (t tap) Write(message []byte) (int, error) {
	t(message)
	return len(message), nil
}

func tappedAgent(script, address string) error {
	listener, err := net.Dial("udp", address)
	if err != nil {
		return err
	}
	mark := func() { _, _ = fmt.Fprint(listener, time.Now().UnixNano()) }
	in := tap(func(message []byte) {
		if bytes.Contains(message, []byte(`"session/prompt"`)) {
			mark()
		}
	})
	calling := false
	out := tap(func(message []byte) {
		calling = calling || bytes.Contains(message, []byte(`"ropewalk_`))
		if calling && bytes.Contains(message, []byte(`"tool_call_update"`)) {
			calling = false
			mark()
		}
	})
	return acpagent.Serve(script, io.TeeReader(os.Stdin, in), io.MultiWriter(out, os.Stdout))
}
