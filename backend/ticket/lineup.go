package ticket

// Lineup is a ticket's part in Land all, which merges a project's ready tickets one by one.
type Lineup struct {
	// After is the ticket that is ahead of it, and Turn says that none is.
	After string `json:"after,omitempty"`
	Turn  bool   `json:"turn,omitempty"`
	// Added counts the beads that it had been given when it took its place.
	Added int `json:"added,omitempty"`
	// Refusal says why it has left the line without merging.
	Refusal string `json:"refusal,omitempty"`
}

// InLine reports whether Land all is to merge the ticket.
func (t *Ticket) InLine() bool { return t.Lineup.Turn || t.Lineup.After != "" }

// AwaitsTurn reports whether the ticket has nothing to do but wait for those ahead of it.
func (t *Ticket) AwaitsTurn() bool { return t.Lineup.After != "" && t.Stop.At(GateConfirm) }
