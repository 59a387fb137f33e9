package main

import (
	"os"
	"strconv"
	"strings"
	"time"

	"ropewalk/backend/e2e/window"
)

const (
	settleTime = 10 * time.Second
	watchTime  = 30 * time.Second
	// tick is the unit of the times in /proc.
	tick = 10 * time.Millisecond
)

// sum adds up, over a process tree, the numbers at some places after a marker in a file of /proc.
func sum(p *window.Process, file, marker string, places ...int) (total float64) {
	for _, id := range p.Family() {
		text, _ := os.ReadFile("/proc/" + id + "/" + file) // it may have exited
		if _, rest, found := strings.Cut(string(text), marker); found {
			for _, place := range places {
				number, _ := strconv.ParseFloat(strings.Fields(rest)[place], 64)
				total += number
			}
		}
	}
	return total
}

// idleMiB lets a program settle, reads its tree's proportional set size, and ends it.
func idleMiB(p *window.Process) float64 {
	defer p.Stop()
	time.Sleep(settleTime)
	return sum(p, "smaps_rollup", "Pss:", 0) / 1024
}

// idlePercent lets a program settle, reads its tree's share of one core, and ends it.
func idlePercent(p *window.Process, watch time.Duration) float64 {
	defer p.Stop()
	// User and system time, of each process and of its finished children.
	ticks := func() float64 { return sum(p, "stat", ") ", 11, 12, 13, 14) }
	time.Sleep(settleTime)
	before := ticks()
	time.Sleep(watch)
	return 100 * (ticks() - before) * tick.Seconds() / watch.Seconds()
}

func memory(b *bench) {
	floor, _ := b.openFloor()
	floorSize := idleMiB(floor)
	for _, tickets := range sizes {
		p := portfolio{inFlight, tickets}
		app, _ := b.openBoard(p)
		size := idleMiB(app)
		b.report(result{
			Case: p.String(), Value: size / floorSize, Unit: "x floor", Target: 1.2, Parts: figures{"MiB": size, "floor MiB": floorSize},
			Method: "PSS of the whole process tree, 10 s after the board is painted",
		})
	}
}

func headless(b *bench) {
	for _, tickets := range sizes {
		p := portfolio{inFlight, tickets}
		b.report(result{
			Case: p.String(), Value: idleMiB(b.seeded(p).StartEngine(project)), Unit: "MiB", Target: 40,
			Method: "PSS of the whole process tree of rope run, 10 s after it starts",
		})
	}
}

// idleCPU opens one window at a time, since another that opens or closes over it has it painted again.
func idleCPU(b *bench) {
	for _, tickets := range sizes {
		p := portfolio{inFlight, tickets}
		d := b.seeded(p)
		parts := figures{"rope run": idlePercent(d.StartEngine(project), watchTime)}
		app, _ := b.openBoard(p)
		d.Rope("play", "--project", project)
		parts["window"] = idlePercent(app, watchTime)
		b.report(result{
			Case: p.String(), Value: parts.worst(), Unit: "%", Target: 0.2, Parts: parts,
			Method: "CPU time of the whole process tree over 30 s, as a share of one core, with the Loop playing and nothing to do",
		})
	}
}
