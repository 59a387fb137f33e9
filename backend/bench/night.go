package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/ticket"
)

// longNight checks that the last piece of a long run costs the app about what the first did.
func longNight(b *bench) {
	const short, long = 20, ticket.MaxBeads
	for _, c := range []struct {
		name, method string
		run          func(d *window.Desk, count int) time.Duration
	}{
		{"beads", "one Standard feature, whose beads run four at a time and whose check rewrites a file that git does not ignore", buildBeads},
		{"tickets", "Quick chores that all end up waiting in Review", buildChores},
	} {
		each := func(count int) float64 { return milliseconds(c.run(window.NewDesk(b), count)) / float64(count) }
		first, last := each(short), each(long)
		b.report(result{
			Case: c.name, Value: last / first, Unit: "x the time for each", Target: 2, Parts: figures{"ms each": last, "ms each (short)": first},
			Method: fmt.Sprintf("wall time of rope run --until-idle with an instant agent, for %d against %d: %s", long, short, c.method),
		})
	}
}

func buildBeads(d *window.Desk, count int) time.Duration {
	beads := [][]int{{}}
	for id := 2; id <= count; id++ {
		beads = append(beads, []int{max(1, id-4)})
	}
	d.UseAgent(featureScript(beads))
	return play(d, errand{"feature", "standard", "ready_to_confirm"}, 1, "true")
}

func buildChores(d *window.Desk, count int) time.Duration {
	d.UseAgent(`runs: [{turns: [[{sh: 'date > "$(basename "$PWD").txt"'}, {submit: {summary: Done}}]]}]`)
	d.Rope("config", "set", "max_awaiting", fmt.Sprint(count), "--user")
	return play(d, chore, count, "true")
}
