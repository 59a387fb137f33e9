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
	"sync"
	"sync/atomic"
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
	{"radar", radarCost},
	{"click", click},
	{"flood", flood},
	{"big-log", bigLog},
	{"big-diff", bigDiff},
	{"worktree", worktree},
	{"long-night", longNight},
	{"screens", everyScreen},
	{"calls", everyCall},
	{"commands", everyCommand},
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
	shared := &workshop{desks: map[portfolio]func() *window.Desk{}, nights: map[int]night{}}
	defer shared.cleanUp()
	var waiting sync.WaitGroup
	var inTurn []func()
	for _, row := range rows {
		measure := func() {
			start := time.Now()
			row.measure(&bench{row.name, shared})
			log.Printf("%s took %.0f s", row.name, time.Since(start).Seconds())
		}
		switch {
		case len(os.Args) > 1 && !slices.Contains(os.Args[1:], row.name):
		case slices.Contains(mostlyWaiting, row.name):
			waiting.Go(measure)
		default:
			inTurn = append(inTurn, measure)
		}
	}
	if len(os.Args) == 1 {
		waiting.Go((&bench{"seeding", shared}).seedAll)
	}
	waiting.Wait()
	for _, measure := range inTurn {
		measure()
	}
}

// mostlyWaiting names the rows that run side by side, before all others. Company can only make their results worse.
var mostlyWaiting = []string{"council-path", "standard-path", "quick-path", "portfolio", "idle-cpu"}

// workshop is what the rows share.
type workshop struct {
	lock     sync.Mutex
	desks    map[portfolio]func() *window.Desk
	nights   map[int]night
	screen   *window.Display
	failed   atomic.Bool
	cleanups []func()
}

// bench is one row's run.
type bench struct {
	name string
	*workshop
}

func (b *bench) Helper()                         {}
func (b *bench) Failed() bool                    { return b.failed.Load() }
func (b *bench) Logf(format string, args ...any) { log.Printf(format, args...) }

func (b *bench) Cleanup(undo func()) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.cleanups = append(b.cleanups, undo)
}

func (b *bench) Fatalf(format string, args ...any) {
	if b.failed.Swap(true) {
		// The first failure's clean-up pulls the ground from under the rows beside it.
		time.Sleep(time.Minute)
	}
	log.Printf(b.name+": "+format, args...)
	b.cleanUp()
	os.Exit(1)
}

func (w *workshop) cleanUp() {
	w.lock.Lock()
	cleanups := w.cleanups
	w.cleanups = nil
	w.lock.Unlock()
	for _, undo := range slices.Backward(cleanups) {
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
