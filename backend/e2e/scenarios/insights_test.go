//go:build unix

package scenarios

import (
	"math"
	"regexp"
	"slices"
	"time"
)

// told is a ticket's history as rope show tells it.
type told struct {
	Phase    string
	Timeline []struct {
		Kind, Actor, Text string
		At                time.Time
	}
	Runs []struct {
		Step, Seat, Status string
		Usage              struct {
			Cost float64 `json:"cost_usd"`
		}
	}
}

// span reads the timeline: a wait runs from a stop to the user's next entry.
func (t told) span() (lead, waited float64) {
	var started, stopped time.Time
	for _, event := range t.Timeline {
		switch {
		case regexp.MustCompile(`^Started`).MatchString(event.Text):
			started = event.At
		case event.Kind == "stop":
			stopped = event.At
		case event.Kind == "finished":
			lead = event.At.Sub(started).Seconds() * 1000
		case event.Actor == "user" && !stopped.IsZero():
			waited, stopped = waited+event.At.Sub(stopped).Seconds()*1000, time.Time{}
		}
	}
	return lead, waited
}

// countSeats adds to each seat's figures. A vote's winner is the seat that then refines the document.
func (t told) countSeats(seats map[string]map[string]float64) (cost float64) {
	tried := map[string]bool{}
	for _, run := range t.Runs {
		if run.Seat == "" {
			continue
		}
		if seats[run.Seat] == nil {
			seats[run.Seat] = map[string]float64{}
		}
		seat, is := seats[run.Seat], func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(run.Step) }
		seat["cost_usd"], cost = seat["cost_usd"]+run.Usage.Cost, cost+run.Usage.Cost
		switch {
		case is(`^implement:`) && !tried[run.Step] && run.Status != "waiting":
			tried[run.Step] = true
			if seat["beads"]++; run.Status == "done" {
				seat["first_try"]++
			}
		case is(`\.draft:`):
			seat["votes"]++
		case is(`^(interview|spec|blueprint)$`):
			seat["wins"]++
		}
	}
	return cost
}

// recount works the figures of rope insights out from the named tickets' timelines and runs, with none of the product's code.
func (s story) recount(keys []string) {
	var leads, waits, costs []float64
	var spent float64
	seats := map[string]map[string]float64{}
	for _, key := range keys {
		var ticket told
		s.Check(s.ask("show "+key, &ticket))
		cost := ticket.countSeats(seats)
		if spent += cost; ticket.Phase != "cancelled" {
			lead, waited := ticket.span()
			leads, waits, costs = append(leads, lead), append(waits, waited), append(costs, cost)
		}
	}
	var shown struct {
		Total map[string]any
		Seats []map[string]any
	}
	s.Check(s.ask("insights", &shown))
	same := func(of map[string]any, name string, want, within float64) {
		if got, _ := of[name].(float64); math.Abs(got-want) > within {
			s.Fatalf("%s is %v, and the histories give %v, in %v", name, got, want, of)
		}
	}
	median := func(values []float64) float64 {
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	same(shown.Total, "done", float64(len(leads)), 0)
	same(shown.Total, "lead_millis", median(leads), 2)
	same(shown.Total, "waited_millis", median(waits), 2)
	same(shown.Total, "ticket_cost_usd", median(costs), 1e-9)
	same(shown.Total["spent"].(map[string]any), "cost_usd", spent, 1e-9)
	if len(shown.Seats) != len(seats) {
		s.Fatalf("the seats are %v, and the histories give %v", shown.Seats, seats)
	}
	for _, seat := range shown.Seats {
		for _, name := range []string{"beads", "first_try", "votes", "wins", "cost_usd"} {
			same(seat, name, seats[seat["name"].(string)][name], 1e-9)
		}
	}
}
