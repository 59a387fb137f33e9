package insight

import (
	"maps"
	"slices"
	"sort"
	"time"

	"ropewalk/backend/ticket"
)

// MostDays is the longest span that is charted.
const MostDays = 3660

// Charts covers a span of days up to today.
type Charts struct {
	// Unit is the length of a period: day, week or month.
	Unit    string    `json:"unit"`
	Periods []Period  `json:"periods"`
	Total   Period    `json:"total"`
	Seats   []SeatRow `json:"seats"`
}

// Period sums up the tickets that were done in it, and all that was spent in it.
type Period struct {
	// From is its first day, in local time.
	From string `json:"from"`
	Done int    `json:"done"`
	// These are the medians of those tickets.
	LeadMillis    int64   `json:"lead_millis"`
	WaitedMillis  int64   `json:"waited_millis"`
	TicketCostUSD float64 `json:"ticket_cost_usd"`

	Spent ticket.Usage `json:"spent"`
}

// SeatRow is one seat's record over the tickets that ended in the span, cancelled ones too.
type SeatRow struct {
	Name string `json:"name"`
	SeatRecord
}

// Spending is one day's usage. Day is as time.DateOnly writes it.
type Spending struct {
	Day string
	ticket.Usage
}

// Since is the start of a span of days that ends today.
func Since(now time.Time, days int) time.Time {
	return time.Date(now.Year(), now.Month(), now.Day()-days+1, 0, 0, 0, 0, now.Location())
}

// Draw charts what happened in a span of days. With no days, the span begins with the first thing that happened.
func Draw(now time.Time, days int, tickets []Figures, spending []Spending) Charts {
	since := Since(now, days)
	if days == 0 {
		since = earliest(now, tickets, spending)
	}
	charts := layOut(since, now)
	// A clock that was set back can leave days after today, which count towards the last period.
	periodOf := func(day string) int {
		return max(sort.Search(len(charts.Periods), func(i int) bool { return charts.Periods[i].From > day })-1, 0)
	}
	done, seats := make([][]Figures, len(charts.Periods)), map[string]SeatRecord{}
	for _, f := range tickets {
		for name, record := range f.Seats {
			seats[name] = seats[name].plus(record)
		}
		if at := periodOf(f.Ended.In(now.Location()).Format(time.DateOnly)); !f.Cancelled {
			done[at] = append(done[at], f)
		}
	}
	for i := range charts.Periods {
		charts.Periods[i].sumUp(done[i])
	}
	charts.Total.sumUp(slices.Concat(done...))
	for _, day := range spending {
		period := &charts.Periods[periodOf(day.Day)]
		period.Spent, charts.Total.Spent = period.Spent.Plus(day.Usage), charts.Total.Spent.Plus(day.Usage)
	}
	for _, name := range slices.Sorted(maps.Keys(seats)) {
		charts.Seats = append(charts.Seats, SeatRow{name, seats[name]})
	}
	return charts
}

// earliest gives at least a week, so that a new project's one bar does not fill its chart.
func earliest(now time.Time, tickets []Figures, spending []Spending) time.Time {
	first := Since(now, 7)
	for _, f := range tickets {
		if f.Ended.Before(first) {
			first = Since(f.Ended.In(now.Location()), 1)
		}
	}
	for _, day := range spending {
		if at, err := time.ParseInLocation(time.DateOnly, day.Day, now.Location()); err == nil && at.Before(first) {
			first = at
		}
	}
	return first
}

// layOut cuts a span into days, or into weeks from Monday, or into months. The first period begins with the span.
func layOut(since, now time.Time) Charts {
	charts := Charts{Unit: "month", Total: Period{From: since.Format(time.DateOnly)}}
	begins := func(day time.Time) bool { return day.Day() == 1 }
	switch {
	case !since.Before(Since(now, 31)):
		charts.Unit, begins = "day", func(time.Time) bool { return true }
	case !since.Before(Since(now, 26*7)):
		charts.Unit, begins = "week", func(day time.Time) bool { return day.Weekday() == time.Monday }
	}
	// Days are counted in UTC, where none is skipped or repeated.
	first, _ := time.Parse(time.DateOnly, charts.Total.From)
	for day := first; day.Format(time.DateOnly) <= now.Format(time.DateOnly); day = day.AddDate(0, 0, 1) {
		if day.Equal(first) || begins(day) {
			charts.Periods = append(charts.Periods, Period{From: day.Format(time.DateOnly)})
		}
	}
	return charts
}

func (p *Period) sumUp(done []Figures) {
	p.Done = len(done)
	p.LeadMillis = median(done, func(f Figures) int64 { return f.Lead.Milliseconds() })
	p.WaitedMillis = median(done, func(f Figures) int64 { return f.Waited.Milliseconds() })
	p.TicketCostUSD = median(done, func(f Figures) float64 { return f.CostUSD })
}

func median[T int64 | float64](tickets []Figures, of func(Figures) T) T {
	if len(tickets) == 0 {
		return 0
	}
	values := make([]T, len(tickets))
	for i, f := range tickets {
		values[i] = of(f)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
