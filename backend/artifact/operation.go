package artifact

import (
	"slices"

	"ropewalk/backend/ticket"
)

// Operation reports a step of a carrier, a deployment or a verification.
type Operation struct {
	Report
	Summary string  `json:"summary"`
	Commit  string  `json:"commit"`
	Results Results `json:"results"`
	// Tickets are those of the release, a carrier's children, or the bugs that a verification has filed.
	Tickets []Named `json:"tickets"`
	// Commands are the deploy and health commands, as they were approved.
	Deploy string `json:"deploy,omitempty"`
	Health string `json:"health,omitempty"`
}

// Named is a ticket in a list.
type Named struct {
	Key   string `json:"key"`
	Title string `json:"title"`
}

// Handoff implements Document.
func (o Operation) Handoff() string { return ticket.Shorten(o.Summary, 400) }

// Holding is whether a criterion holds in an environment.
type Holding string

// The holdings.
const (
	Holds     Holding = "holds"
	Fails     Holding = "fails"
	Unchecked Holding = "unchecked"
)

// Values lists every holding.
func (Holding) Values() []Holding { return []Holding{Holds, Fails, Unchecked} }

// Observation is what an agent found of one criterion.
type Observation struct {
	Ticket    string  `json:"ticket" jsonschema:"The ticket's key."`
	Criterion string  `json:"criterion" jsonschema:"The criterion's id."`
	Result    Holding `json:"result"`
	Evidence  string  `json:"evidence" jsonschema:"What you did and what came back, so that a person can repeat it; or why you could not check it."`
}

// Verification is an agent's check of other tickets' criteria against an environment.
type Verification struct {
	Summary      string        `json:"summary" jsonschema:"For the owner, in a few sentences."`
	Observations []Observation `json:"observations" jsonschema:"One for every criterion of every ticket."`
}

// Subject is a ticket whose criteria are to be verified.
type Subject struct {
	Key, Title string
	Criteria   []Criterion
}

// Find returns the index of the observation of one criterion, or -1.
func (v Verification) Find(key, criterion string) int {
	return slices.IndexFunc(v.Observations, func(o Observation) bool { return o.Ticket == key && o.Criterion == criterion })
}

// Check lists what keeps the verification from covering exactly these criteria.
func (v Verification) Check(subjects []Subject) (problems Problems) {
	problems.require("summary", v.Summary)
	wanted := 0
	for _, subject := range subjects {
		for _, criterion := range subject.Criteria {
			if wanted++; v.Find(subject.Key, criterion.ID) < 0 {
				problems.Add("observations", "%s of %s is missing.", criterion.ID, subject.Key)
			}
		}
	}
	if len(problems) == 0 && len(v.Observations) != wanted {
		problems.Add("observations", "Give exactly one for each criterion, and no others.")
	}
	for i, observation := range v.Observations {
		problems.require(at("observations", i, "evidence"), observation.Evidence)
	}
	return problems
}
