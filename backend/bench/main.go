// Command bench measures the built programs against their targets, and prints one JSON object per line.
// Run it through make bench, on Linux. docs/performance.md explains the rows.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
)

var rows = []struct {
	name    string
	measure func(*bench)
}{
	{"council-path", councilPath},
	{"council-calls", councilCalls},
	{"standard-path", standardPath},
	{"quick-path", quickPath},
	{"portfolio", portfolioPath},
	{"stops", stops},
	{"step-gap", stepGap},
	{"warm-start", warmStart},
	{"board", loadBoard},
	{"search", search},
	{"cli", commandLine},
	{"launch", launch},
	{"memory", memory},
	{"headless", headless},
	{"idle-cpu", idleCPU},
	{"click", click},
	{"flood", flood},
	{"big-log", bigLog},
	{"big-diff", bigDiff},
	{"worktree", worktree},
}

func main() {
	sandbox.Main()
	run.Main()
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == tapArgument {
		if err := tappedAgent(os.Args[2], os.Args[3]); err != nil {
			log.Fatal(err)
		}
		return
	}
	var names []string
	for _, row := range rows {
		names = append(names, row.name)
	}
	for _, name := range os.Args[1:] {
		if !slices.Contains(names, name) {
			log.Fatalf("There is no benchmark named %q. Choose from: %s.", name, strings.Join(names, ", "))
		}
	}
	b := &bench{desks: map[portfolio]*window.Desk{}}
	defer b.cleanUp()
	for _, row := range rows {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], row.name) {
			b.name = row.name
			row.measure(b)
		}
	}
}

// bench is one run of the benchmarks. Rows share its seeded desks.
type bench struct {
	name     string
	desks    map[portfolio]*window.Desk
	screen   *window.Display
	failed   bool
	cleanups []func()
}

func (b *bench) Helper()                         {}
func (b *bench) Failed() bool                    { return b.failed }
func (b *bench) Cleanup(undo func())             { b.cleanups = append(b.cleanups, undo) }
func (b *bench) Logf(format string, args ...any) { log.Printf(format, args...) }

func (b *bench) Fatalf(format string, args ...any) {
	b.failed = true
	log.Printf(b.name+": "+format, args...)
	b.cleanUp()
	os.Exit(1)
}

func (b *bench) cleanUp() {
	for len(b.cleanups) > 0 {
		undo := b.cleanups[len(b.cleanups)-1]
		b.cleanups = b.cleanups[:len(b.cleanups)-1]
		undo()
	}
}

type result struct {
	Name   string  `json:"name"`
	Case   string  `json:"case,omitempty"`
	Value  float64 `json:"value"`
	Unit   string  `json:"unit"`
	Target float64 `json:"target"`
	OK     bool    `json:"ok"`
	// Parts holds the figures that Value comes from.
	Parts  figures `json:"parts,omitempty"`
	Method string  `json:"method"`
	// Load is the machine's load average over the last minute.
	Load string `json:"load"`
}

type figures map[string]float64

func (f figures) worst() (worst float64) {
	for _, value := range f {
		worst = max(worst, value)
	}
	return worst
}

func (b *bench) report(r result) {
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	r.Name, r.OK, r.Value = b.name, r.Value <= r.Target, round(r.Value)
	for name, value := range r.Parts {
		r.Parts[name] = round(value)
	}
	load, _ := os.ReadFile("/proc/loadavg")
	r.Load, _, _ = strings.Cut(string(load), " ")
	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		b.Fatalf("%v", err)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// percentile is by nearest rank.
func percentile(samples []float64, percent int) float64 {
	return slices.Sorted(slices.Values(samples))[(len(samples)*percent+99)/100-1]
}

func medianTime(runs int, work func()) float64 {
	samples := make([]float64, runs)
	for i := range samples {
		start := time.Now()
		work()
		samples[i] = milliseconds(time.Since(start))
	}
	return percentile(samples, 50)
}
