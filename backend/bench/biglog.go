package main

import (
	"fmt"
	"path/filepath"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/runlog"
)

func bigLog(b *bench) {
	const (
		lines, rounds = 1_000_000, 7
		card          = `[data-card="SHOP-1"]`
		// The button that leads to the start is there exactly while earlier lines are not loaded.
		atEnd   = `main:has(.lucide-arrow-up-to-line) [role="log"] [data-index]`
		atStart = `main:not(:has(.lucide-arrow-up-to-line)) [role="log"] [data-index="0"]`
	)
	for _, shape := range []struct {
		name string
		line func(number int) runlog.Entry
	}{
		{"one command's output", func(number int) runlog.Entry {
			return runlog.Entry{Kind: runlog.Output, ID: "test", Text: fmt.Sprintf("ok %d - the basket keeps its total\n", number)}
		}},
		{"an entry for each line", func(number int) runlog.Entry {
			return runlog.Entry{Kind: runlog.Tool, ID: fmt.Sprint(number), Title: fmt.Sprintf("Read src/file%d.go", number), Status: runlog.OK}
		}},
	} {
		d := window.NewDesk(b)
		d.UseAgent(`runs: [{turns: [[{ask: "Which total?"}]]}]`)
		play(d, errand{"chore", "quick", "question"}, 1, "true")
		logs, err := filepath.Glob(d.Path("data/logs/*/*.jsonl"))
		d.Check(err)
		log, err := runlog.Create(logs[len(logs)-1], func() {})
		d.Check(err)
		for number := range lines {
			log.Add(shape.line(number))
		}
		d.Check(log.Close())

		app := b.display().OpenApp("ROPEWALK_HOME=" + d.Data)
		times := map[string][]float64{}
		timed := func(name string, target window.Element, result string) {
			times[name] = append(times[name], timeClick(app, target, 300*time.Millisecond, timeNextClick, result))
		}
		for range rounds {
			timed("open", app.In(card+" h3 button"), atEnd)
			timed("to the start", app.In("main").Button("Start"), atStart)
			timed("to the end", app.In("main").Button("Latest"), atEnd)
			timed("leave", app.Page().Button("Board"), card)
		}
		app.Stop()
		parts := figures{}
		for _, name := range []string{"open", "to the start", "to the end"} {
			parts[name] = percentile(times[name], 50)
		}
		b.report(result{
			Case: shape.name, Value: parts.worst(), Unit: "ms", Target: 200, Parts: parts,
			Method: fmt.Sprintf("from a real click to the end of the frame that shows the lines, in a log of %d; median of %d, slowest move", lines, rounds),
		})
	}
}
