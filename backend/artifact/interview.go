package artifact

import (
	"slices"
	"strings"
)

// Form is how a question is answered.
type Form string

// The forms.
const (
	FreeText       Form = "text"
	SingleChoice   Form = "single"
	MultipleChoice Form = "multiple"
)

// Values lists every form.
func (Form) Values() []Form { return []Form{FreeText, SingleChoice, MultipleChoice} }

// Condition makes a question depend on an earlier one's answer.
type Condition struct {
	Question string `json:"question" yaml:"question" jsonschema:"The id of an earlier choice question."`
	Option   string `json:"option" yaml:"option" jsonschema:"Ask only if this option of it was chosen."`
}

// Question is what a model writes of one question.
type Question struct {
	ID          string     `json:"id" yaml:"id" jsonschema:"Unique, such as Q1."`
	Text        string     `json:"text" yaml:"text"`
	Why         string     `json:"why" yaml:"why" jsonschema:"One sentence: what the answer changes."`
	Form        Form       `json:"form" yaml:"form"`
	Options     []string   `json:"options,omitempty" yaml:"options,omitempty" jsonschema:"For a choice: two or more."`
	Recommended []string   `json:"recommended" yaml:"recommended" jsonschema:"The answer that you would give: the chosen options, or one text."`
	When        *Condition `json:"when,omitempty" yaml:"when,omitempty"`
}

// Option returns the option that an answer names in any letter case, or else the answer itself.
func (q Question) Option(answer string) string {
	if at := slices.IndexFunc(q.Options, func(option string) bool { return strings.EqualFold(option, strings.TrimSpace(answer)) }); at >= 0 {
		return q.Options[at]
	}
	return answer
}

// Questionnaire is a model's list of questions.
type Questionnaire struct {
	Questions []Question `json:"questions" jsonschema:"Most decisive first. Empty if the ticket is clear."`
}

// Standing is what has become of a question.
type Standing string

// The standings.
const (
	Open     Standing = "open"
	Answered Standing = "answered"
	Skipped  Standing = "skipped"
	// Assumed questions took their recommended answer, with no person asked.
	Assumed Standing = "assumed"
)

// Values lists every standing.
func (Standing) Values() []Standing { return []Standing{Open, Answered, Skipped, Assumed} }

// Exchange is a question with its answer. A choice may also be answered in the user's own words.
type Exchange struct {
	Question `yaml:",inline"`
	Standing Standing `json:"standing" yaml:"standing"`
	Answer   []string `json:"answer" yaml:"answer,omitempty"`
	// FollowUp marks a question that coverage added.
	FollowUp bool `json:"follow_up,omitempty" yaml:"follow_up,omitempty"`
}

// Interview is the questions, and the answers so far.
type Interview struct {
	Questions []Exchange `json:"questions" yaml:"questions"`
}

// With returns the interview with further, open questions.
func (iv Interview) With(questions []Question, followUp bool) *Interview {
	iv.Questions = slices.Clone(iv.Questions)
	for _, question := range questions {
		iv.Questions = append(iv.Questions, Exchange{Question: question, Standing: Open, FollowUp: followUp})
	}
	return &iv
}

// Find returns the question with an id in any letter case, or nil.
func (iv Interview) Find(id string) *Exchange {
	for i := range iv.Questions {
		if strings.EqualFold(iv.Questions[i].ID, id) {
			return &iv.Questions[i]
		}
	}
	return nil
}

// Applicable lists the questions whose conditions hold. One that hangs on an open question is not yet among them.
func (iv Interview) Applicable() (applicable []Exchange) {
	for _, exchange := range iv.Questions {
		if when := exchange.When; when == nil || slices.ContainsFunc(applicable, func(earlier Exchange) bool {
			return earlier.ID == when.Question && slices.Contains(earlier.Answer, when.Option)
		}) {
			applicable = append(applicable, exchange)
		}
	}
	return applicable
}

// Having lists the applicable questions that stand in one of these ways.
func (iv Interview) Having(standings ...Standing) []Exchange {
	return slices.DeleteFunc(iv.Applicable(), func(exchange Exchange) bool { return !slices.Contains(standings, exchange.Standing) })
}

// Settled lists the questions that are no longer open: all that later steps see of an interview.
func (iv Interview) Settled() []Exchange { return iv.Having(Answered, Skipped, Assumed) }

const batchSize = 3

// Batch lists the questions to show now. It is empty when the interview is over.
func (iv Interview) Batch() []Exchange {
	open := iv.Having(Open)
	return open[:min(len(open), batchSize)]
}

// Shown splits the questions into those that the user has seen, and the rest.
func (iv Interview) Shown() (shown Interview, unshown []Question) {
	batch := iv.Batch()
	for _, exchange := range iv.Questions {
		if exchange.Standing != Open || slices.ContainsFunc(batch, func(now Exchange) bool { return now.ID == exchange.ID }) {
			shown.Questions = append(shown.Questions, exchange)
		} else {
			unshown = append(unshown, exchange.Question)
		}
	}
	return shown, unshown
}

// Conclude settles every open question, and those that this opens in turn: as skipped, or with its recommended answer.
func (iv Interview) Conclude(standing Standing) *Interview {
	iv.Questions = slices.Clone(iv.Questions)
	for open := iv.Having(Open); len(open) > 0; open = iv.Having(Open) {
		exchange := iv.Find(open[0].ID)
		if exchange.Standing, exchange.Answer = standing, nil; standing != Skipped {
			exchange.Answer = exchange.Recommended
		}
	}
	return &iv
}

func (iv Interview) check(problems *Problems) {
	for i, exchange := range iv.Questions {
		path, earlier := at("questions", i), Interview{Questions: iv.Questions[:i]}
		problems.require(at(path, "id"), exchange.ID)
		problems.require(at(path, "text"), exchange.Text)
		if earlier.Find(exchange.ID) != nil {
			problems.Add(at(path, "id"), "The id %s is used twice.", exchange.ID)
		}
		exchange.checkForm(path, problems)
		if when := exchange.When; when != nil {
			if other := earlier.Find(when.Question); other == nil || other.ID != when.Question || !slices.Contains(other.Options, when.Option) {
				problems.Add(at(path, "when"), "No earlier question %s has the option %q.", when.Question, when.Option)
			}
		}
		answered := exchange.Standing == Answered || exchange.Standing == Assumed
		blank := strings.TrimSpace(strings.Join(exchange.Answer, "")) == ""
		switch {
		case !slices.Contains(Open.Values(), exchange.Standing):
			problems.Add(at(path, "standing"), "Use open, answered, skipped or assumed.")
		case answered && blank:
			problems.Add(at(path, "standing"), "%s is %s, so it must have an answer.", exchange.ID, exchange.Standing)
		case !answered && !blank:
			problems.Add(at(path, "standing"), "%s is %s, so it must have no answer.", exchange.ID, exchange.Standing)
		case exchange.Form == SingleChoice && len(exchange.Answer) > 1:
			problems.Add(at(path, "answer"), "%s takes one answer.", exchange.ID)
		}
	}
}

func (q Question) checkForm(path string, problems *Problems) {
	problems.require(at(path, "recommended"), strings.Join(q.Recommended, ""))
	switch {
	case !slices.Contains(q.Form.Values(), q.Form):
		problems.Add(at(path, "form"), "Use text, single or multiple.")
	case q.Form == FreeText:
	case len(q.Options) < 2:
		problems.Add(at(path, "options"), "A choice needs two or more options.")
	case q.Form == SingleChoice && len(q.Recommended) > 1:
		problems.Add(at(path, "recommended"), "Recommend one option.")
	case slices.ContainsFunc(q.Recommended, func(option string) bool { return !slices.Contains(q.Options, option) }):
		problems.Add(at(path, "recommended"), "Recommend only options that are listed, in the same words.")
	}
}
