package flow

import (
	"testing"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func TestEditsByHandPassTheBeadLimit(t *testing.T) {
	r := built(t, 0, make([][]string, ticket.MaxBeads)...)
	if err := r.Append(ticket.ReviewFix, "Mend", ""); !fault.Is(err, fault.TooLarge) {
		t.Errorf("a fix bead past the limit: %v", err)
	}
	if err := r.Append(ticket.HandedBack, "Edits", ""); err != nil || len(r.Added) != 1 {
		t.Errorf("%d beads were added: %v", len(r.Added), err)
	}
}

func TestTheHeadIsTheLastBeadToLandInAnyOrder(t *testing.T) {
	r := built(t, 0, make([][]string, 4)...)
	for landed, id := range []int{3, 1, 4, 2} {
		commit := r.BeadStep(id)
		keep(t, r, r.BeadStep(id), artifact.Landing{Order: landed + 1, Commit: commit})
		if r.Head() != commit {
			t.Errorf("after bead %d the head is that of %s", id, r.Head())
		}
	}
}
