// Package insight turns finished tickets into figures, and those into charts. It does no I/O.
package insight

import (
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Figures is all that the charts need of one ticket that has ended.
type Figures struct {
	Ended     time.Time
	Cancelled bool
	// Lead runs from its start to its end. Waited is the part of that in which it needed the user.
	Lead, Waited time.Duration
	CostUSD      float64
	Seats        map[string]SeatRecord
}

// SeatRecord is how one seat has done.
type SeatRecord struct {
	// Beads counts the first attempts at a bead that the seat ended, and FirstTry those that landed.
	Beads    int `json:"beads"`
	FirstTry int `json:"first_try"`
	// Votes counts the council votes in which it had a draft, and Wins those that its draft won.
	Votes   int     `json:"votes"`
	Wins    int     `json:"wins"`
	Tokens  int64   `json:"tokens"`
	CostUSD float64 `json:"cost_usd"`
}

func (s SeatRecord) plus(o SeatRecord) SeatRecord {
	return SeatRecord{s.Beads + o.Beads, s.FirstTry + o.FirstTry, s.Votes + o.Votes, s.Wins + o.Wins, s.Tokens + o.Tokens, s.CostUSD + o.CostUSD}
}

// Of works out the figures of a ticket that has ended.
func Of(r flow.Record, runs []ticket.Run) Figures {
	f := Figures{Ended: r.FinishedAt, Cancelled: r.Ending == ticket.EndCancel, CostUSD: r.Usage.CostUSD, Seats: map[string]SeatRecord{}}
	if !r.StartedAt.IsZero() {
		f.Lead = max(r.FinishedAt.Sub(r.StartedAt), 0)
		f.Waited = min(max(r.Waited, 0), f.Lead)
	}
	add := func(seat string, record SeatRecord) {
		if seat != "" {
			f.Seats[seat] = f.Seats[seat].plus(record)
		}
	}
	// An attempt can take several runs, on several seats, and the last one answers for it.
	firstAttempts, authors := map[string]ticket.Run{}, map[string]string{}
	for _, run := range runs {
		add(run.Seat, SeatRecord{Tokens: run.Usage.Tokens, CostUSD: run.Usage.CostUSD})
		if run.Seat != "" && run.Attempt == 1 && strings.HasPrefix(run.Step, flow.Implement+":") {
			firstAttempts[run.Step] = run
		}
		if run.Status == ticket.RunDone {
			authors[run.Step] = run.Seat
		}
	}
	for name, run := range firstAttempts {
		_, landed := r.Artifacts[name]
		if state := r.Steps[name]; state != nil && len(state.FailureNotes) > 0 {
			add(run.Seat, SeatRecord{Beads: 1})
		} else if landed {
			add(run.Seat, SeatRecord{Beads: 1, FirstTry: 1})
		}
	}
	for _, topic := range []artifact.Topic{artifact.OfInterview, artifact.OfSpec, artifact.OfBlueprint} {
		tally := artifact.Get[artifact.Tally](r.Artifacts, flow.Name(topic, flow.Tally))
		if tally == nil || len(tally.Cells) == 0 {
			continue
		}
		for _, score := range tally.Scores {
			add(authors[flow.SeatName(topic, flow.Draft, score.Draft)], SeatRecord{Votes: 1})
		}
		add(authors[flow.SeatName(topic, flow.Draft, tally.Winner)], SeatRecord{Wins: 1})
	}
	return f
}
