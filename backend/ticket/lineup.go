package ticket

import "slices"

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

// Clash names the files in which a ticket's branch would conflict with another's, or with its base.
type Clash struct {
	// With is the other ticket's key, or the base branch.
	With  string   `json:"with"`
	Base  bool     `json:"base"`
	Files []string `json:"files"`
	// More counts the files that are not listed.
	More int `json:"more"`
}

// ClashesWithBase reports whether the radar has found a conflict with the base.
func (t *Ticket) ClashesWithBase() bool {
	return slices.ContainsFunc(t.Clashes, func(clash Clash) bool { return clash.Base })
}

// HasLiveBranch reports whether the ticket has landed work that is still to merge.
func (t *Ticket) HasLiveBranch() bool {
	return t.Summary.BeadsDone > 0 && !t.Summary.Merged && !t.IsFinal() && !t.Imported && t.Ending != EndCancel && t.Ending != EndOpen
}
