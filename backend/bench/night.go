package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/ticket"
)

const shortNight = 20

// night is a desk on which an instant agent has worked until nothing could move.
type night struct {
	desk *window.Desk
	took time.Duration
}

// longNight checks that the last piece of a long run costs the app about what the first did.
func longNight(b *bench) {
	for _, c := range []struct {
		name, method string
		run          func(count int) night
	}{
		{"beads", "one Standard feature, whose beads run four at a time and whose check rewrites a file that git does not ignore", b.built},
		{"tickets", "Quick chores that all end up waiting in Review", b.chores},
	} {
		each := func(count int) float64 { return milliseconds(c.run(count).took) / float64(count) }
		short, long := each(shortNight), each(ticket.MaxBeads)
		b.report(result{
			Case: c.name, Value: long / short, Unit: "x the time for each", Target: 2, Parts: figures{"ms each": long, "ms each (short)": short},
			Method: fmt.Sprintf("wall time of rope run --until-idle with an instant agent, for %d against %d: %s", ticket.MaxBeads, shortNight, c.method),
		})
	}
}

// built is the night of a feature with so many beads. The rows that need it run one after another, and share it.
func (b *bench) built(count int) night {
	if _, done := b.nights[count]; !done {
		beads := [][]int{{}}
		for id := 2; id <= count; id++ {
			beads = append(beads, []int{max(1, id-4)})
		}
		d := window.NewDesk(b)
		d.UseAgent(featureScript(beads))
		b.nights[count] = night{d, play(d, errand{"feature", "standard", "ready_to_confirm"}, 1, "true")}
	}
	return b.nights[count]
}

func (b *bench) chores(count int) night {
	d := window.NewDesk(b)
	d.UseAgent(`runs: [{turns: [[{sh: 'date > "$(basename "$PWD").txt"'}, {submit: {summary: Done}}]]}]`)
	d.Rope("config", "set", "max_awaiting", fmt.Sprint(count), "--user")
	return night{d, play(d, chore, count, "true")}
}
