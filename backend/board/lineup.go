package board

import (
	"cmp"
	"slices"

	"ropewalk/backend/ticket"
)

// HeldOut is a ready ticket that Land all leaves alone.
type HeldOut struct {
	*ticket.Ticket
	Reason string
}

// LineUp picks from a project's ready tickets those that Land all can merge, in a safe order: each after the one that it
// stands on, and otherwise those with the fewest conflicts first, so that as many as possible land untouched.
func LineUp(ready []*ticket.Ticket) (line []*ticket.Ticket, held []HeldOut) {
	waiting := slices.DeleteFunc(slices.Clone(ready), func(t *ticket.Ticket) bool { return t.Kind.Operational() })
	clashes := func(t *ticket.Ticket) int {
		if t.ClashesWithBase() {
			return len(ready)
		}
		return len(slices.DeleteFunc(slices.Clone(t.Sweep.Clashes), func(clash ticket.Clash) bool { return !holdsKey(ready, clash.With) }))
	}
	slices.SortFunc(waiting, func(a, b *ticket.Ticket) int {
		return cmp.Or(clashes(a)-clashes(b), a.Priority-b.Priority, cmp.Compare(a.ID, b.ID))
	})
	for {
		next := slices.IndexFunc(waiting, func(t *ticket.Ticket) bool { return whyHeld(t, line) == "" })
		if next < 0 {
			break
		}
		line = append(line, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	for _, t := range waiting {
		held = append(held, HeldOut{t, whyHeld(t, line)})
	}
	return line, held
}

func holdsKey(tickets []*ticket.Ticket, key string) bool {
	return slices.ContainsFunc(tickets, func(t *ticket.Ticket) bool { return t.Key == key })
}

func whyHeld(t *ticket.Ticket, ahead []*ticket.Ticket) string {
	due := t.Due()
	due.Base = false
	switch under := t.MergesAfter(); {
	case t.Kind == ticket.Carrier:
		return "A carrier is merged on its own, since nothing brings its branch up to date."
	case len(t.Waits) > 0:
		return waitsFor(t) + "."
	case under != "" && !holdsKey(ahead, under):
		return "It stands on " + under + ", which is not landing."
	case t.HeadMoved():
		return "Someone else has pushed to its branch."
	case due.Any():
		return "Still to repair: " + due.String() + "."
	case t.SightingIsCurrent() && t.Watch.CI() == ticket.CIFailing:
		return "Its CI is red."
	}
	return ""
}

var leaveLine = Control{Action: LeaveLine, Label: "Do not land", Hint: "Take this ticket out of Land all. The others go on.", Place: OnCard}
