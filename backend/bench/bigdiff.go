package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
)

func bigDiff(b *bench) {
	for _, change := range []struct{ name, script string }{
		{"20,000 files", `mkdir many; for n in $(seq 20000); do echo "file $n" > many/$n.txt; done`},
		{"a 50 MB line", `yes 0 | head -c 50000000 | tr '\n' ' ' > line.txt`},
	} {
		d := window.NewDesk(b)
		d.UseAgent(fmt.Sprintf("runs: [{turns: [[{sh: %q}, {submit: {summary: Done}}]]}]", change.script))
		play(d, chore, 1, "true")
		// Each opening is in a new window, since the engine remembers the last diff.
		samples := make([]float64, 5)
		for i := range samples {
			app := b.display().OpenApp("ROPEWALK_HOME=" + d.Data)
			card := app.In(`[data-card="SHOP-1"] h3 button`)
			samples[i] = timeClick(app, card, 150*time.Millisecond, timeNextClick, `[aria-label="Diff"] article:not(:has([role="status"]))`)
			app.Page().Button("Board").Click()
			card.Await()
			time.Sleep(time.Second) // The window saves its place.
			app.Stop()
		}
		b.report(result{
			Case: change.name, Value: percentile(samples, 50), Unit: "ms", Target: 1000,
			Method: "from a real click on the card to the end of the frame that shows the first file's lines; median of 5 new windows",
		})
	}
}
