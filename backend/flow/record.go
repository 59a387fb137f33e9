package flow

import (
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

// Beads returns the planned beads, then the appended ones.
func (r Record) Beads() []ticket.Bead {
	blueprint := artifact.Get[artifact.Blueprint](r.Artifacts, Blueprint)
	if blueprint == nil {
		return nil
	}
	return slices.Concat(blueprint.Beads, r.Added)
}

// Landing returns how a bead landed, or nil if it has not.
func (r Record) Landing(bead int) *artifact.Landing {
	return artifact.Get[artifact.Landing](r.Artifacts, BeadStep(bead))
}

// BaseCommit is the pinned commit that the ticket started from, once there is one.
func (r Record) BaseCommit() string {
	if readiness := artifact.Get[artifact.Readiness](r.Artifacts, Readiness); readiness != nil {
		return readiness.BaseCommit
	}
	return ""
}

// Head is the commit of the last bead that landed, or else the base.
func (r Record) Head() string {
	for _, bead := range slices.Backward(r.Beads()) {
		if landing := r.Landing(bead.ID); landing != nil {
			return landing.Commit
		}
	}
	return r.BaseCommit()
}

// Append adds a bead that runs after all others.
func (r Record) Append(cause ticket.Cause, title, description string) error {
	count := len(r.Beads())
	if count >= ticket.MaxBeads {
		return fault.New(fault.TooLarge, "This ticket has reached the limit of %d beads.", ticket.MaxBeads)
	}
	r.Added = append(r.Added, ticket.Bead{ID: count + 1, Title: title, Description: description, Cause: cause, After: []int{count}})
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

// Supports refuses a draft that the table has no rows for.
func Supports(draft ticket.Draft) error {
	if draft.Kind == ticket.Chore && (draft.Depth == ticket.Quick || draft.Depth == ticket.DepthAuto) {
		return nil
	}
	return fault.New("unsupported", "This version runs Quick chores only, and this draft is a %s at %s depth.",
		draft.Kind, ticket.Capital(string(draft.Depth))).WithRemedy("Edit the draft to make it a Quick chore, or keep it in Backlog.")
}
