package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/insight"
	"ropewalk/backend/ticket"
)

func (c *cli) insights() *cobra.Command {
	var days int
	command := c.command("insights", "Print lead time, time spent waiting on you, cost, and each seat's record", 0, 0, func([]string) error {
		return ask(c, api.Service.Insights, api.InsightsRequest{Project: c.project(), Days: days}, c.sayCharts)
	})
	command.Flags().IntVar(&days, "days", 30, "how many days to look back; 0 is all time")
	return command
}

func (c *cli) sayCharts(charts insight.Charts) {
	row := func(name string, p insight.Period) {
		span := func(millis int64) any {
			if p.Done == 0 {
				return "-"
			}
			return (time.Duration(millis) * time.Millisecond).Round(time.Second)
		}
		c.say("%s\t%d\t%s\t%s\t%s", name, p.Done, span(p.LeadMillis), span(p.WaitedMillis), spend(p.Spent))
	}
	c.table(func() {
		c.say("%s\tDone\tMedian lead time\tMedian wait on you\tSpent", ticket.Capital(charts.Unit))
		for _, period := range charts.Periods {
			if period.Done > 0 || period.Spent != (ticket.Usage{}) {
				row(period.From, period)
			}
		}
		row("Since "+charts.Total.From, charts.Total)
	})
	if len(charts.Seats) == 0 {
		return
	}
	share := func(part, whole int) string {
		if whole == 0 {
			return "-"
		}
		return fmt.Sprintf("%d of %d", part, whole)
	}
	c.table(func() {
		c.say("\nSeat\tBeads at the first try\tCouncil wins\tSpent")
		for _, seat := range charts.Seats {
			c.say("%s\t%s\t%s\t%s", seat.Name, share(seat.FirstTry, seat.Beads), share(seat.Wins, seat.Votes), spend(ticket.Usage{Tokens: seat.Tokens, CostUSD: seat.CostUSD}))
		}
	})
}
