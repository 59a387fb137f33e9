package artifact

import (
	"fmt"
	"math"
	"slices"
)

// Measure is one of the five things that a draft is scored on. The weights of a rubric add up to 100.
type Measure struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	Weight  int    `json:"weight"`
}

// Rubric returns the measures that suit a topic.
func Rubric(topic Topic) []Measure {
	return map[Topic][]Measure{
		OfInterview: {
			{"Decisive", "each answer would change what gets built", 30},
			{"Complete", "no open decision of the ticket is missed", 25},
			{"Informed", "nothing is asked that the ticket or the code answers", 20},
			{"Easy", "short, concrete, and quick to answer", 15},
			{"Well advised", "the recommended answers are safe to assume", 10},
		},
		OfSpec: {
			{"Faithful", "every requirement and answer is met, and nothing is added", 30},
			{"Testable", "each criterion is one observable outcome", 25},
			{"Thorough", "edge cases and failures are decided", 15},
			{"Grounded", "the technical direction fits this code", 20},
			{"Clear", "coherent, and no longer than it must be", 10},
		},
		OfBlueprint: {
			{"Covering", "the beads really deliver every criterion", 30},
			{"Checked", "each bead's commands fail until it is done", 25},
			{"Feasible", "each bead fits this code and one sitting", 20},
			{"Independent", "few dependencies, and little overlap in files", 15},
			{"Lean", "no bead that is not needed", 10},
		},
	}[topic]
}

// Mark is one voter's scores for one draft, from 1 to 10 in the rubric's order.
type Mark struct {
	// Draft is the seat of its author.
	Draft  int    `json:"draft"`
	Scores []int  `json:"scores"`
	Reason string `json:"reason"`
}

// Contribution is one member's draft or ballot, or why there is none.
type Contribution struct {
	Seat    int     `json:"seat"`
	Draft   Content `json:"draft,omitzero"`
	Ballot  []Mark  `json:"ballot,omitempty"`
	Failure string  `json:"failure,omitempty"`
	// Try counts the user's retries when it failed, so that the next retry asks this member again.
	Try    int   `json:"try,omitempty"`
	Millis int64 `json:"millis"`
}

// Handoff implements Document.
func (c Contribution) Handoff() string {
	if c.Failure != "" {
		return fmt.Sprintf("Member %d is left out. %s", c.Seat+1, c.Failure)
	}
	return ""
}

// Cell is one ballot's verdict on one draft.
type Cell struct {
	Voter int `json:"voter"`
	Mark
	// Total is the weighted score. Centred is its distance from the mean of the ballot's counted totals.
	Total   float64 `json:"total"`
	Centred float64 `json:"centred"`
	// Dropped marks a vote for the voter's own draft that does not count.
	Dropped bool `json:"dropped"`
	parts   int
}

// Score is a draft's mean centred total.
type Score struct {
	Draft int     `json:"draft"`
	Score float64 `json:"score"`
}

// Tally is the result of a vote. With one draft it has only a winner.
type Tally struct {
	Winner int     `json:"winner"`
	Scores []Score `json:"scores"`
	Cells  []Cell  `json:"cells"`
}

// Handoff implements Document.
func (t Tally) Handoff() string {
	if len(t.Cells) == 0 {
		return ""
	}
	return fmt.Sprintf("Member %d's draft won the vote", t.Winner+1)
}

// From this many ballots on, every draft has two other voters, so its author's own vote can go.
const ballotsToDropSelf = 3

// Count tallies ballots over the drafts of these seats. Each ballot is centred on its own mean, so that a harsh voter
// counts like a kind one. A tie goes to the lowest seat, which is the implementer's.
func Count(rubric []Measure, drafts []int, ballots []Contribution) Tally {
	var tally Tally
	for _, ballot := range ballots {
		tally.Cells = append(tally.Cells, centred(rubric, ballot, len(ballots) >= ballotsToDropSelf)...)
	}
	best := math.Inf(-1)
	for _, draft := range slices.Sorted(slices.Values(drafts)) {
		sum, count := 0, 0
		for _, cell := range tally.Cells {
			if cell.Draft == draft && !cell.Dropped {
				sum, count = sum+cell.parts, count+1
			}
		}
		score := float64(sum) / float64(max(count, 1)*partsPerPoint)
		if tally.Scores = append(tally.Scores, Score{draft, score}); score > best {
			tally.Winner, best = draft, score
		}
	}
	return tally
}

// Whole parts keep the tally exact, so that rounding never breaks a tie. Every size of council divides 2520.
const partsPerPoint = 100 * 2520

func centred(rubric []Measure, ballot Contribution, dropSelf bool) []Cell {
	cells := make([]Cell, len(ballot.Ballot))
	sum, count := 0, 0
	for i, mark := range ballot.Ballot {
		cell := Cell{Voter: ballot.Seat, Mark: mark, Dropped: dropSelf && mark.Draft == ballot.Seat}
		for k, measure := range rubric {
			cell.parts += measure.Weight * mark.Scores[k] * partsPerPoint / 100
		}
		if cell.Total = float64(cell.parts) / partsPerPoint; !cell.Dropped {
			sum, count = sum+cell.parts, count+1
		}
		cells[i] = cell
	}
	for i := range cells {
		if !cells[i].Dropped {
			cells[i].parts -= sum / count
			cells[i].Centred = float64(cells[i].parts) / partsPerPoint
		}
	}
	return cells
}
