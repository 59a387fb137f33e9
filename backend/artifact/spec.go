package artifact

import (
	"slices"
	"strings"
)

// Criterion is one observable outcome. Its id stays the same through every version.
type Criterion struct {
	ID   string `json:"id" yaml:"id" jsonschema:"Unique in the spec, such as AC1."`
	Text string `json:"text" yaml:"text"`
}

// WholeTicket is the id of the one criterion of a ticket that lists none: its title.
const WholeTicket = "Ticket"

func (p *Problems) requireCriteria(path string, ids []string, criteria []Criterion) {
	for _, id := range ids {
		if !slices.ContainsFunc(criteria, func(criterion Criterion) bool { return criterion.ID == id }) {
			p.Add(path, "There is no criterion %s.", id)
		}
	}
}

// Story is one thing that somebody can do, or rely on.
type Story struct {
	Title    string      `json:"title" yaml:"title"`
	Criteria []Criterion `json:"criteria" yaml:"criteria"`
}

// FilledAnswer is a drafter's own answer to a question that the user skipped.
type FilledAnswer struct {
	Question string `json:"question" yaml:"question" jsonschema:"The question's id."`
	Answer   string `json:"answer" yaml:"answer"`
}

// Spec says what is to be built.
type Spec struct {
	FullAnswers []FilledAnswer `json:"full_answers,omitempty" yaml:"full_answers,omitempty" jsonschema:"Your answer to each skipped question."`
	Problem     string         `json:"problem" yaml:"problem"`
	InScope     []string       `json:"in_scope" yaml:"in_scope"`
	OutOfScope  []string       `json:"out_of_scope" yaml:"out_of_scope"`
	Stories     []Story        `json:"stories" yaml:"stories"`
	EdgeCases   []string       `json:"edge_cases" yaml:"edge_cases"`
	Direction   string         `json:"technical_direction" yaml:"technical_direction"`
	TestIntent  string         `json:"test_intent" yaml:"test_intent"`
	Risks       []string       `json:"risks" yaml:"risks"`
	// Assumptions are the answers that no person gave. The app writes them.
	Assumptions []string `json:"assumptions,omitempty" yaml:"assumptions,omitempty" jsonschema:"Leave out: the app lists the assumed answers."`
}

// Criteria lists the criteria of all stories.
func (s Spec) Criteria() (criteria []Criterion) {
	for _, story := range s.Stories {
		criteria = append(criteria, story.Criteria...)
	}
	return criteria
}

// Fill returns the interview's answers with the spec's own for those that were skipped: its Full Answers.
func (s Spec) Fill(answers []Exchange) []Exchange {
	answers = slices.Clone(answers)
	for _, filled := range s.FullAnswers {
		if at := slices.IndexFunc(answers, func(e Exchange) bool { return e.ID == filled.Question && e.Standing == Skipped }); at >= 0 {
			answers[at].Answer = []string{filled.Answer}
		}
	}
	return answers
}

// Assumptions words the answers that no person gave.
func Assumptions(full []Exchange) (assumptions []string) {
	for _, exchange := range full {
		if exchange.Standing != Answered && len(exchange.Answer) > 0 {
			assumptions = append(assumptions, strings.Join(strings.Fields(exchange.Text+" → "+strings.Join(exchange.Answer, "; ")), " "))
		}
	}
	return assumptions
}

func (s Spec) check(rules Rules, problems *Problems) {
	problems.require("problem", s.Problem)
	if len(s.Stories) == 0 {
		problems.Add("stories", "Give at least one story.")
	}
	seen := map[string]bool{}
	for i, story := range s.Stories {
		problems.require(at("stories", i, "title"), story.Title)
		if len(story.Criteria) == 0 {
			problems.Add(at("stories", i), "A story needs at least one acceptance criterion.")
		}
		for k, criterion := range story.Criteria {
			path := at("stories", i, "criteria", k)
			problems.require(at(path, "id"), criterion.ID)
			problems.require(at(path, "text"), criterion.Text)
			if seen[criterion.ID] {
				problems.Add(at(path, "id"), "The id %s is used twice.", criterion.ID)
			}
			seen[criterion.ID] = true
		}
	}
	for _, id := range rules.Skipped {
		if !slices.ContainsFunc(s.FullAnswers, func(filled FilledAnswer) bool { return filled.Question == id && filled.Answer != "" }) {
			problems.Add("full_answers", "The skipped question %s needs your answer.", id)
		}
	}
}
