package ticket

import "slices"

// Steer is the user's message to the agent of one step.
type Steer struct {
	Note
	Step string `json:"step"`
	// Heard says that it has gone into a prompt. From then on, only a new conversation is told of it.
	Heard bool `json:"heard"`
	// Unanswered says that the agent has handed in nothing since, so that prompt may never have reached it.
	Unanswered bool `json:"unanswered,omitempty"`
}

// Conversing lists the running steps whose agent has a conversation.
func (t *Ticket) Conversing() []string {
	return slices.DeleteFunc(slices.Clone(t.Running), func(step string) bool { return t.Steps[step] == nil || t.Steps[step].Session == "" })
}

// SteersOf lists the messages to a step that its agent has heard, or has yet to.
func (t *Ticket) SteersOf(step string, heard bool) (notes []Note) {
	for _, steer := range t.Steers {
		if steer.Step == step && steer.Heard == heard {
			notes = append(notes, steer.Note)
		}
	}
	return notes
}

// SteersAnswered notes that a step's agent has answered its prompts so far.
func (t *Ticket) SteersAnswered(step string) {
	for i := range t.Steers {
		if t.Steers[i].Step == step {
			t.Steers[i].Unanswered = false
		}
	}
}

// RepeatSteers has a step's unanswered messages said again: better twice than never.
func (t *Ticket) RepeatSteers(step string) {
	for i, steer := range t.Steers {
		if steer.Step == step && steer.Unanswered {
			t.Steers[i].Heard, t.Steers[i].Unanswered = false, false
		}
	}
}
