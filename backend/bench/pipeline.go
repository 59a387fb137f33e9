package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"strconv"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/sim/acpagent"
)

// finishChores files chores, and times rope run until each is ready to confirm.
func finishChores(d *window.Desk, count int, check string) time.Duration {
	d.Rope("project", "add", d.Repository("shop", check), "--key", "SHOP", "--trust")
	for number := range count {
		d.Chore("SHOP", fmt.Sprint("Chore ", number+1))
	}
	start := time.Now()
	d.Rope("run", "--until-idle", "--project", "SHOP")
	took := time.Since(start)
	for number := range count {
		if ticket := d.Show(fmt.Sprint("SHOP-", number+1)); ticket.Chip != "ready_to_confirm" {
			d.Fatalf("%s ended as %s", ticket.Key, ticket.Chip)
		}
	}
	return took
}

func quickPath(b *bench) {
	const delay = 5 * time.Second
	d := window.NewDesk(b)
	d.UseAgent(fmt.Sprintf("delay: %s\nruns: [{turns: [[{write: {path: a.txt, text: a}}, {submit: {summary: Done}}]]}]", delay))
	took := finishChores(d, 1, "true")
	b.report(result{
		Value: math.Round(took.Seconds() / delay.Seconds()), Unit: "serial calls", Target: 1,
		Parts:  figures{"wall ms": milliseconds(took), "delay ms": milliseconds(delay)},
		Method: "wall time of rope run --until-idle, from a draft to Ready to confirm, over the delay of each call; rounded",
	})
}

func stepGap(b *bench) {
	const mend = `[{write: {path: a.txt, text: a}}, {submit: {summary: Done}}]`
	b.reportGaps("same ticket", "test ! -e a.txt -o -e b.txt", 1,
		`runs: [{turns: [`+mend+`, [{write: {path: b.txt, text: b}}, {submit: {summary: Done}}]]}]`,
		"from the answer to submit until the prompt that sends a red check back: the end of the turn, reading the worktree "+
			"into a tree, every sandboxed run of an instant check, and resuming the conversation")
	b.reportGaps("next ticket", "true", 0, `runs: [{turns: [`+mend+`]}]`,
		"from the answer to submit until the next ticket's prompt, with a budget of 1: an instant check, the bead's commit "+
			"and the test phase, then the next ticket's readiness, worktree, sandbox and agent start")
}

// reportGaps runs chores one at a time. Each takes 1+skip prompts; with skip, only the gaps inside a ticket count.
func (b *bench) reportGaps(name, check string, skip int, script, method string) {
	d := window.NewDesk(b)
	listener, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	d.Check(err)
	defer func() { _ = listener.Close() }()
	self, err := os.Executable()
	d.Check(err)
	d.Write("data/config.yaml", fmt.Sprintf("agents: {sim: {command: [%q, %s, %q, %q]}}\nimplementer: {agent: sim}\nagent_budget: 1\nmax_awaiting: 100\n",
		self, tapArgument, d.Write("agent.yaml", script), listener.LocalAddr()))
	const chores = 21
	finishChores(d, chores, check)

	// The marks alternate: a prompt, then its result.
	marks := make([]time.Duration, 2*chores*(1+skip))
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
	for i := 1; i+1 < len(marks); i += 2 * (1 + skip) {
		gaps = append(gaps, milliseconds(marks[i+1]-marks[i]))
	}
	b.report(result{
		Case: name, Value: percentile(gaps, 95), Unit: "ms", Target: 25, Parts: figures{"median": percentile(gaps, 50)},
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
	submitting := false
	out := tap(func(message []byte) {
		submitting = submitting || bytes.Contains(message, []byte(`"ropewalk_submit"`))
		if submitting && bytes.Contains(message, []byte(`"tool_call_update"`)) {
			submitting = false
			mark()
		}
	})
	return acpagent.Serve(script, io.TeeReader(os.Stdin, in), io.MultiWriter(out, os.Stdout))
}
