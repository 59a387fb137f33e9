package ticket

import "slices"

// Revision is a change to a ticket's criteria once its build has begun. The approved documents stay as they were.
type Revision struct {
	// Note is the user's own word on it.
	Note    Note              `json:"note"`
	Changes []CriterionChange `json:"changes"`
	Effects []Effect          `json:"effects"`
	// Round counts the returns to qualification before it, and Landed the beads that had landed.
	Round  int `json:"round"`
	Landed int `json:"landed"`
}

// CriterionChange has no Was for a new criterion, and no Now for a removed one.
type CriterionChange struct {
	ID  string `json:"id" yaml:"id"`
	Was string `json:"was" yaml:"was,omitempty"`
	Now string `json:"now" yaml:"now,omitempty"`
}

// Verb says what happens to the criterion.
func (c CriterionChange) Verb() string {
	switch {
	case c.Was == "":
		return "added"
	case c.Now == "":
		return "removed"
	}
	return "changed"
}

// Touches reports whether the revision changes any of these criteria.
func (r Revision) Touches(ids []string) bool {
	return slices.ContainsFunc(r.Changes, func(change CriterionChange) bool { return slices.Contains(ids, change.ID) })
}

// Fate is what a revision does with a bead.
type Fate string

// The fates.
const (
	// Redone and Reverted beads have landed, so a further bead does that.
	Redone   Fate = "redone"
	Reverted Fate = "reverted"
	// Rebuilt and Dropped beads have not. Whatever they had begun goes into a snapshot.
	Rebuilt Fate = "rebuilt"
	Dropped Fate = "dropped"
	Added   Fate = "added"
)

// Values lists every fate, and none.
func (Fate) Values() []Fate { return []Fate{"", Redone, Reverted, Rebuilt, Dropped, Added} }

// Effect is what a revision does with one bead, and for which criteria.
type Effect struct {
	Bead     int      `json:"bead"`
	Title    string   `json:"title"`
	Fate     Fate     `json:"fate"`
	Criteria []string `json:"criteria"`
}

// Revised lists the revisions of the present build.
func (t *Ticket) Revised() []Revision {
	return slices.DeleteFunc(slices.Clone(t.Revisions), func(revision Revision) bool { return revision.Round != len(t.Requalified) })
}

// Superseded reports whether the bead's work is not, or no longer, part of the change as it was planned.
func (b Bead) Superseded() bool { return b.Fate == Redone || b.Fate == Reverted || b.Fate == Dropped }

// NeedsAgent reports whether the bead's edits are still to be made.
func (b Bead) NeedsAgent() bool { return b.Cause.NeedsAgent() && b.Fate != Dropped }
