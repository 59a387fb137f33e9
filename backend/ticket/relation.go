package ticket

// Wait is a ticket that must merge first, or at least be ready to be built on.
type Wait struct {
	Key string `json:"key"`
	// Abandoned says that it ended without merging.
	Abandoned bool `json:"abandoned,omitempty"`
}

// Footing is the open ticket whose branch is this one's base: its parent, or the blocker that it is stacked on.
type Footing struct {
	Key string `json:"key"`
	// Commit is that ticket's final commit. It is empty for a carrier, whose branch is read afresh.
	Commit string `json:"commit,omitempty"`
}

// Family is what a carrier knows of its children.
type Family struct {
	Open []string `json:"open,omitempty"`
	// Looks goes up whenever its branch may have changed.
	Looks  int `json:"looks,omitempty"`
	Merged int `json:"merged,omitempty"`
}

// Delivered reports whether the ticket ended with its work in place.
func (t *Ticket) Delivered() bool {
	return t.Phase == PhaseDone && (t.Summary.Merged || t.Kind.Operational())
}

// AwaitsChildren reports whether a carrier has its branch, and not yet all that is to be on it.
func (t *Ticket) AwaitsChildren() bool {
	return t.Kind == Carrier && t.Summary.Offered != "" && (len(t.Family.Open) > 0 || t.Family.Merged == 0)
}

// MergesAfter names the ticket that must merge first, since this one's commit stands on its unmerged commit.
func (t *Ticket) MergesAfter() string {
	if t.Footing.Commit == "" {
		return ""
	}
	return t.Footing.Key
}
