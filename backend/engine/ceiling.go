package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"ropewalk/backend/board"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// The subjects of a ceiling's stop.
const (
	ticketCeiling = "ticket"
	dayCeiling    = "day"
)

// dayRaised remembers "day count": how often today's ceiling was raised.
const dayRaised = "day_raised"

// allowance is a pair of ceilings, each raised so many times by as much again.
type allowance struct {
	cost   float64
	tokens int64
	raised int
	spent  ticket.Usage
}

// reached words the ceiling that the spending has reached, if any. The token ceiling covers agents that report no cost.
func (a allowance) reached() string {
	if cost := a.cost * float64(1+a.raised); a.cost > 0 && a.spent.CostUSD >= cost {
		return fmt.Sprintf("$%.2f of $%.2f", a.spent.CostUSD, cost)
	}
	if tokens := a.tokens * int64(1+a.raised); a.tokens > 0 && a.spent.Tokens >= tokens {
		return fmt.Sprintf("%s of %s tokens", humanize.Comma(a.spent.Tokens), humanize.Comma(tokens))
	}
	return ""
}

// enough is the least number of raises that leaves something to spend.
func (a allowance) enough() int {
	// Rounding can leave the quotient one short.
	if a.raised = max(a.raised, int(a.spent.CostUSD/a.cost), int(a.spent.Tokens/a.tokens)); a.reached() != "" {
		a.raised++
	}
	return a.raised
}

func (c *change) allowance() allowance {
	return allowance{c.Settings.TicketCostCeiling, c.Settings.TicketTokenLimit, c.Raised, c.Usage}
}

func (tx *transaction) allowance() (allowance, error) {
	today := allowance{cost: tx.engine.settings.DayCostCeiling, tokens: tx.engine.settings.DayTokenCeiling}
	memory, err := tx.Recall(store.Engine)
	if err != nil {
		return today, err
	}
	if count, found := strings.CutPrefix(memory[dayRaised], store.Day(tx.now)+" "); found {
		today.raised, _ = strconv.Atoi(count)
	}
	today.spent, err = tx.Spent(store.Day(tx.now), 0)
	return today, err
}

// ceiling returns the stop for a ceiling that the ticket, or the day, has reached.
func (c *change) ceiling() (*ticket.Stop, error) {
	stop := &ticket.Stop{Reason: ticket.ForCeiling, Since: c.tx.now}
	if reached := c.allowance().reached(); reached != "" {
		stop.Subject, stop.Title = ticketCeiling, reached
		stop.Text = "This ticket has used " + reached + ". Its agent was halted, and its files are kept."
		return stop, nil
	}
	today, err := c.tx.allowance()
	if reached := today.reached(); err == nil && reached != "" {
		stop.Subject, stop.Title = dayCeiling, reached+" today"
		stop.Text = "All projects together have used " + reached + " today. Nothing goes on until you raise the ceiling, not even after midnight."
		return stop, nil
	}
	return nil, err
}

func (c *change) raise() error {
	tx, subject := c.tx, c.Stop.Subject
	if c.Stop = nil; subject == ticketCeiling {
		c.Raised = c.allowance().enough()
		return nil
	}
	today, err := tx.allowance()
	if err == nil {
		err = tx.Remember(store.Engine, dayRaised, fmt.Sprintf("%s %d", store.Day(tx.now), today.enough()))
	}
	projects, failed := tx.Projects()
	for _, project := range projects {
		if err == nil {
			err = tx.liftAlike(project.ID, c.Key, board.CostCeiling, func(stop *ticket.Stop) bool { return stop.Subject == dayCeiling })
		}
	}
	if err != nil {
		return err
	}
	return failed
}

// liftAlike lifts the stops of a project's other tickets that one answer has settled too.
func (tx *transaction) liftAlike(projectID int64, except string, chip board.Chip, alike func(*ticket.Stop) bool) error {
	return tx.eachWithChip(projectID, chip, func(t *ticket.Ticket) bool { return t.Key != except && t.Stop != nil && alike(t.Stop) }, (*change).lift)
}
