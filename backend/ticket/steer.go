package ticket

import "slices"

// Steer is the user's message to the agent of one step.
type Steer struct {
	Note
	Step string `json:"step"`
	// Heard says that it has gone into a prompt. From then on, only a new conversation is told of it.
	Heard bool `json:"heard"`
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
