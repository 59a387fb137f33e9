package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
)

// radarCost takes the radar's worst case: every branch changes the same line, so git has to merge every pair.
func radarCost(b *bench) {
	const branches = 30
	d := window.NewDesk(b)
	d.UseAgent(`runs: [{turns: [[{sh: "pwd > shared.txt"}, {submit: {summary: Done}}]]}]`)
	d.Rope("config", "set", "max_awaiting", "100", "--user")
	play(d, chore, branches, "true")
	if last := d.Show(fmt.Sprint("SHOP-", branches)); len(last.Conflicts) != branches-1 {
		b.Fatalf("the radar has found %d conflicts for %s", len(last.Conflicts), last.Key)
	}
	b.report(result{
		Case: "rope radar", Value: medianTime(9, func() { d.Rope("radar", "--project", "SHOP") }), Unit: "ms", Target: 50,
		Method: "from exec to exit, with 30 live branches that all conflict and none that has moved; median of 9",
	})
	b.report(result{
		Case: "idle-cpu", Value: idlePercent(d.StartEngine("SHOP"), 65*time.Second), Unit: "%", Target: 0.2,
		Method: "CPU time of rope run's process tree with those branches, as a share of one core, over 65 s so that it holds a sweep",
	})
}
