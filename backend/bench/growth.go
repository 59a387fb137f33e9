package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"ropewalk/backend/board"
	"ropewalk/backend/e2e/window"
	"ropewalk/backend/ticket"
)

// The sizes of the small and the large data folder.
const few, many = 200, 10_000

// sample is a seeded desk, with tickets of the sorts that calls and commands need.
type sample struct {
	*window.Desk
	cards []board.Card
}

func (b *bench) sample(tickets int) sample {
	s := sample{Desk: b.seeded(portfolio{inFlight, tickets})}
	s.Check(json.Unmarshal([]byte(s.Rope("list", "--json", "--project", project)), &s.cards))
	return s
}

func (s sample) find(matches func(board.Card) bool) string {
	at := slices.IndexFunc(s.cards, matches)
	if at < 0 {
		s.Fatalf("no seeded ticket is of the sort needed")
	}
	return s.cards[at].Key
}

func (s sample) draft() string {
	return s.find(func(c board.Card) bool { return c.Phase == ticket.PhaseDraft })
}

// feature is one that is done, and so has every document.
func (s sample) feature() string {
	return s.find(func(c board.Card) bool { return c.Kind == ticket.Feature && c.Column == ticket.Done })
}

// reportGrowth times the same work on both folders. What does not concern every ticket should hardly slow down, and
// what does should grow no faster than the board.
func (b *bench) reportGrowth(what string, measure func(sample) (bounded, wholeBoard figures)) {
	small, smallWhole := measure(b.sample(few))
	large, largeWhole := measure(b.sample(many))
	for _, c := range []struct {
		name, unit, method string
		small, large       figures
		target, per        float64
	}{
		{"one ticket or screen", "ms more", "how much longer the worst takes", small, large, 50, 1},
		{"the whole board", "ms a ticket", "the time that the worst takes for each further ticket", smallWhole, largeWhole, 1, many - few},
	} {
		parts, worst := figures{}, 0.0
		for name, took := range c.large {
			if before, both := c.small[name]; both {
				parts[name], parts[name+" (small)"], worst = took, before, max(worst, (took-before)/c.per)
			}
		}
		b.report(result{
			Case: c.name, Value: worst, Unit: c.unit, Target: c.target, Parts: parts,
			Method: fmt.Sprintf("%s, with %d tickets against %d: %s; the parts are in ms", what, many, few, c.method),
		})
	}
}
