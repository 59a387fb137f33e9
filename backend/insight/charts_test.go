package insight

import (
	"testing"
	"time"

	"ropewalk/backend/ticket"
)

func TestPeriodsFollowTheLocalCalendar(t *testing.T) {
	zone := time.FixedZone("ahead", 10*3600)
	now := time.Date(2026, 3, 18, 9, 0, 0, 0, zone)
	// In UTC this is still Sunday.
	monday := time.Date(2026, 3, 15, 15, 0, 0, 0, time.UTC)
	tickets := []Figures{
		{Ended: monday, Lead: time.Second},
		{Ended: monday, Lead: 4 * time.Second},
		{Ended: monday, Lead: time.Hour, Cancelled: true},
		{Ended: monday.Add(-2 * time.Hour), Lead: 9 * time.Second},
	}
	for _, c := range []struct {
		days, periods, done int
		unit, from          string
		lead                int64
	}{{0, 7, 0, "day", "2026-03-18", 0}, {30, 30, 0, "day", "2026-03-18", 0}, {90, 14, 2, "week", "2026-03-16", 2500}, {365, 13, 3, "month", "2026-03-01", 4000}} {
		charts := Draw(now, c.days, tickets, []Spending{{"2026-03-19", ticket.Usage{CostUSD: 2}}})
		last := charts.Periods[len(charts.Periods)-1]
		if charts.Unit != c.unit || len(charts.Periods) != c.periods || last.From != c.from || last.Done != c.done || last.LeadMillis != c.lead {
			t.Errorf("%d days: %d of unit %s, ending in %+v", c.days, len(charts.Periods), charts.Unit, last)
		}
		if charts.Total.Done != 3 || charts.Total.LeadMillis != 4000 || last.Spent.CostUSD != 2 {
			t.Errorf("%d days: the total is %+v, and the last period %+v", c.days, charts.Total, last)
		}
	}
}
