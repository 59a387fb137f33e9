package step

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// brief is what a prompt template can draw on. Each template takes only what its step needs.
type brief struct {
	flow.Record
	Topic artifact.Topic
	Bead  ticket.Bead
	// FailureNotes and UserNotes are those of this step.
	FailureNotes, UserNotes []ticket.Note

	// Document is the version at hand, as YAML. Remarks are gaps or voters' reasons, and Comment is the user's.
	Document, Comment string
	Remarks           []string
	Drafts            []nameless
	Rubric            []artifact.Measure
	// Upcoming holds the questions not yet shown, and Most bounds the new ones.
	Upcoming string
	Most     int

	Landed, Checks, Subjects, Changed []string
	// CommitTemplate is the text of the user's commit.template.
	CommitTemplate string
	// Drafted says that the setup plan is the project's own, and Founds that this bead is to give it its first checks.
	Drafted, Founds bool
	// HasTools says that tools were installed for this project alone, with an environment to load.
	HasTools bool
}

// A prompt carries only the latest failure notes, so that it does not grow with every attempt.
const mostFailureNotes = 5

func (j *Job) complete(b brief) brief {
	state := j.state()
	b.Record, b.Topic, b.Bead, b.UserNotes = j.record(), j.Task.Topic, j.Task.Bead, slices.Concat(state.UserNotes, j.Ticket.SteersOf(j.Task.Name, true))
	_, missing := os.Stat(filepath.Join(j.Tools(), "env"))
	b.HasTools = missing == nil
	if b.Checks == nil {
		b.Checks = listChecks(j.knownChecks())
	}
	b.FailureNotes = state.FailureNotes[max(0, len(state.FailureNotes)-mostFailureNotes):]
	return b
}

// firstPrompt adds the lessons itself, so that they reach every step, and a project's own templates too.
func (j *Job) firstPrompt(name string, b brief) (string, error) {
	prompt, err := j.Prompts().render(name, j.complete(b))
	accepted := j.Project.LessonsThat(true)
	if err != nil || len(accepted) == 0 {
		return prompt, err
	}
	lessons, err := j.Prompts().render("lessons", accepted)
	return prompt + "\n\n" + lessons, err
}

// SpecGaps names what the carried spec lacks.
func (b brief) SpecGaps() []string { return artifact.Written(b.Spec).Gaps() }

// Decisions are the interview's questions and answers, without what only served to ask them.
func (b brief) Decisions() (decisions []decision) {
	for _, exchange := range b.Answers() {
		decisions = append(decisions, decision{exchange.ID, exchange.Text, exchange.Standing, strings.Join(exchange.Answer, "; ")})
	}
	return decisions
}

type decision struct {
	ID, Question string
	Standing     artifact.Standing
	Answer       string `yaml:",omitempty"`
}
