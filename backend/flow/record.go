package flow

import (
	"cmp"
	"fmt"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Record is a ticket with its latest artifacts: all that decides what it needs next.
type Record struct {
	*ticket.Ticket
	Artifacts artifact.Set
}

// Uncancelled returns the record as it stood before any cancel, to show the way that it had come.
func (r Record) Uncancelled() Record {
	whole := *r.Ticket
	whole.Ending = ""
	return Record{Ticket: &whole, Artifacts: r.Artifacts}
}

// Beads returns the planned beads in the order that they are built, then the appended ones.
func (r Record) Beads() []ticket.Bead { return r.beadsOf(r.Paper(blueprint)) }

func (r Record) beadsOf(paper *artifact.Paper) []ticket.Bead {
	if paper == nil {
		return nil
	}
	planned, _ := paper.Blueprint.Ordered()
	for i := range planned {
		// These are the app's to set, and evidence names files to copy, so a model's word for them never counts.
		bead := &planned[i]
		bead.Cause, bead.Evidence, bead.Of, bead.Fate, bead.Revision, bead.Retired = ticket.Planned, nil, 0, "", 0, nil
	}
	return r.withFates(slices.Concat(planned, r.Added))
}

// BeadStep names the step that implements a bead. Requalifying starts the build anew, under other names.
func (r Record) BeadStep(id int) string {
	if round := len(r.Requalified); round > 0 {
		return fmt.Sprintf("%s:%d.%d", Implement, id, round+1)
	}
	return fmt.Sprintf("%s:%d", Implement, id)
}

// Landing returns how a bead landed, or nil if it has not.
func (r Record) Landing(bead int) *artifact.Landing {
	return artifact.Get[artifact.Landing](r.Artifacts, r.BeadStep(bead))
}

// Landed reports whether a bead has landed, without reading how.
func (r Record) Landed(bead int) bool {
	_, landed := r.Artifacts[r.BeadStep(bead)]
	return landed
}

// BaseCommit is the commit that the ticket's change lies on: the one that it started from, or was last updated to.
func (r Record) BaseCommit() string {
	for _, bead := range slices.Backward(r.Added) {
		if bead.Cause == ticket.BaseUpdate && r.Landed(bead.ID) {
			return r.Steps[r.BeadStep(bead.ID)].Onto
		}
	}
	return r.FirstBase()
}

// FirstBase is the pinned commit that the ticket started from, once there is one.
func (r Record) FirstBase() string {
	if readiness := artifact.Get[artifact.Readiness](r.Artifacts, Readiness); readiness != nil {
		return readiness.BaseCommit
	}
	return ""
}

// Head is the commit of the last bead that landed, or else the base.
func (r Record) Head() string {
	if last := r.LastLanding(); last != nil {
		return last.Commit
	}
	if gathered := artifact.Get[artifact.Operation](r.Artifacts, Gather); gathered != nil {
		return gathered.Commit
	}
	return r.BaseCommit()
}

// LastLanding returns that of the bead that landed last, or nil.
func (r Record) LastLanding() *artifact.Landing { return r.lastLandingOf(r.Beads()) }

// lastLandingOf reads few of the landings, since one whose order is their number is the last.
func (r Record) lastLandingOf(beads []ticket.Bead) (last *artifact.Landing) {
	landed := r.landedOf(beads)
	for _, id := range slices.Backward(landed) {
		if landing := r.Landing(id); landing != nil && (last == nil || landing.Order > last.Order) {
			if last = landing; last.Order == len(landed) {
				break
			}
		}
	}
	return last
}

func (r Record) landedOf(beads []ticket.Bead) (ids []int) {
	for _, bead := range beads {
		if r.Landed(bead.ID) {
			ids = append(ids, bead.ID)
		}
	}
	return ids
}

// Judged names the change for all who judge it: the reviewer, the gates and Manual QA. It is the ticket's tree, as it was
// before any clean move to a newer base.
func (r Record) Judged() string { return r.judgedOf(r.Beads()) }

func (r Record) judgedOf(beads []ticket.Bead) string {
	if last := r.lastLandingOf(beads); last != nil {
		return cmp.Or(last.Carries, last.Tree)
	} else if tested := artifact.Get[artifact.TestReport](r.Artifacts, Test); tested != nil {
		return tested.Tree
	}
	return ""
}

// Building reports whether any bead has begun.
func (r Record) Building() bool {
	return r.Summary.BeadsDone > 0 || slices.ContainsFunc(r.Beads(), func(bead ticket.Bead) bool {
		state := r.Steps[r.BeadStep(bead.ID)]
		return state != nil && state.Berth != nil
	})
}

// Planned counts the blueprint's beads.
func (r Record) Planned() int { return len(r.Beads()) - len(r.Added) }

// Claims are the checks that the landed beads' agents named, in the order of the beads, as far as they still hold.
func (r Record) Claims() (claims []artifact.Claim) {
	for _, bead := range r.Beads() {
		if landing := r.Landing(bead.ID); landing != nil && bead.Fate != ticket.Reverted {
			claims = append(claims, slices.DeleteFunc(slices.Clone(landing.Checks), func(claim artifact.Claim) bool { return r.outdated(claim, landing) })...)
		}
	}
	return claims
}

// Append adds a bead that runs after all others.
func (r Record) Append(cause ticket.Cause, title, description string) error {
	return r.AppendBead(ticket.Bead{Cause: cause, Title: title, Description: description})
}

// AppendBead is Append for a bead that has more to it.
func (r Record) AppendBead(added ticket.Bead) error {
	beads, highest := r.Beads(), 0
	for _, bead := range beads {
		highest = max(highest, bead.ID)
	}
	// The limit caps the work of agents. Edits by hand must always find a way back.
	if len(beads) >= ticket.MaxBeads && added.Cause != ticket.HandedBack {
		return fault.New(fault.TooLarge, "This ticket has reached the limit of %d beads.", ticket.MaxBeads)
	}
	added.ID, added.After = highest+1, []int{beads[len(beads)-1].ID}
	r.Added = append(r.Added, added)
	return nil
}

// Rounds counts the beads appended for a cause.
func (r Record) Rounds(cause ticket.Cause) (count int) {
	for _, bead := range r.Added {
		if bead.Cause == cause {
			count++
		}
	}
	return count
}
