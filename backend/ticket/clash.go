package ticket

import "slices"

// Clash names the files in which a ticket's branch would conflict with another's, or with its base.
type Clash struct {
	// With is the other ticket's key, or the base branch.
	With  string   `json:"with"`
	Base  bool     `json:"base"`
	Files []string `json:"files"`
	// More counts the files that are not listed.
	More int `json:"more"`
}

// Sweep is what the conflict radar last saw of a ticket.
type Sweep struct {
	// Build counts its returns to qualification, and its landed beads. While they stay the same, so do From and Head.
	Build [2]int `json:"build"`
	// From is the commit that its work lies on, and Head its last.
	From string `json:"from"`
	Head string `json:"head"`
	// Base is the branch that it is to merge into, and Tip that branch's latest commit, if it has one.
	Base    string  `json:"base"`
	Tip     string  `json:"tip"`
	Clashes []Clash `json:"clashes,omitempty"`
}

// ClashesWithBase reports whether the radar has found a conflict with the base.
func (t *Ticket) ClashesWithBase() bool {
	return slices.ContainsFunc(t.Sweep.Clashes, func(clash Clash) bool { return clash.Base })
}

// HasLiveBranch reports whether the ticket has landed work that is still to merge.
func (t *Ticket) HasLiveBranch() bool {
	return t.Summary.BeadsDone > 0 && !t.Summary.Merged && !t.IsFinal() && !t.Imported && t.Ending != EndCancel && t.Ending != EndOpen
}
