package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/runlog"
)

func flood(b *bench) {
	const agents, rate, flooding = 8, 10_000, 30 * time.Second
	d := window.NewDesk(b)
	d.UseAgent(fmt.Sprintf("flood_rate: %d\nruns: [{turns: [[{flood: -1}]]}]", rate))
	d.Rope("config", "set", "--user", "agent_budget", fmt.Sprint(agents))
	d.Rope("project", "add", d.Repository("shop", "true"), "--key", "SHOP", "--trust")
	for number := range agents {
		d.Chore("SHOP", fmt.Sprint("Ticket ", number+1))
	}
	engine := d.StartEngine("SHOP")
	defer engine.Stop()
	time.Sleep(flooding / 3)
	early := ownMiB(engine)
	time.Sleep(flooding * 2 / 3)
	late := ownMiB(engine)
	var slowestStop float64
	for number := range agents {
		slowestStop = max(slowestStop, medianTime(1, func() { d.Rope("stop", fmt.Sprint("SHOP-", number+1)) }))
	}

	logs, err := filepath.Glob(d.Path("data/logs/*/*.jsonl"))
	d.Check(err)
	heard, lost, slowestRate := 0, 0, float64(rate)
	for _, log := range logs {
		if last, kept, took := floodIn(d, log); last > 0 {
			heard, lost, slowestRate = heard+1, lost+last-kept, min(slowestRate, float64(kept)/took.Seconds())
		}
	}
	if heard != agents {
		d.Fatalf("%d of %d agents flooded their logs", heard, agents)
	}
	setting := fmt.Sprintf("%d agents that each say %d numbered lines a second, for %s", agents, rate, flooding)
	b.report(result{
		Case: "lines lost", Value: float64(lost), Unit: "lines", Parts: figures{"slowest agent's lines a second": slowestRate},
		Method: "the numbers missing from the logs of " + setting,
	})
	b.report(result{
		Case: "memory", Value: late / early, Unit: "x", Target: 1.1, Parts: figures{"early MiB": early, "late MiB": late},
		Method: "PSS of rope run itself at the end over that after a third of the time, with " + setting,
	})
	b.report(result{
		Case: "stop", Value: slowestStop, Unit: "ms", Target: 1000,
		Method: "the slowest rope stop, which returns when the process tree is dead, of " + setting,
	})
}

func ownMiB(p *window.Process) float64 {
	text, _ := os.ReadFile("/proc/" + p.Family()[0] + "/smaps_rollup")
	_, rest, _ := strings.Cut(string(text), "Pss:")
	size, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return size / 1024
}

// floodIn returns the last numbered line of a log, how many lines it kept in order, and the time that they span.
func floodIn(d *window.Desk, log string) (last, kept int, took time.Duration) {
	var text strings.Builder
	var first time.Time
	for page := (runlog.Page{HasLater: true}); page.HasLater; {
		var err error
		page, err = runlog.Read(log, runlog.Query{After: new(page.End), Kinds: []runlog.Kind{runlog.Message}})
		d.Check(err)
		for _, entry := range page.Entries {
			if text.WriteString(entry.Text); first.IsZero() {
				first = entry.At
			}
		}
	}
	for line := range strings.Lines(text.String()) {
		if number, _ := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(line, "line "))); number > last {
			last, kept = number, kept+1
		}
	}
	info, err := os.Stat(log)
	d.Check(err)
	return last, kept, info.ModTime().Sub(first)
}
