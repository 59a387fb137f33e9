package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// BeadStatus is what a bead's node in the graph says.
type BeadStatus struct {
	Status string `json:"status"`
	Tone   Tone   `json:"tone"`
	// Remark adds its attempt, or what it waits for.
	Remark string `json:"remark"`
}

// StatusOfBead words how far a bead is. The card and the beads are those of its ticket.
func StatusOfBead(r flow.Record, card Card, beads []ticket.Bead, bead ticket.Bead) BeadStatus {
	name := r.BeadStep(bead.ID)
	state, landing := r.State(name), r.Landing(bead.ID)
	attempt := ""
	if failures := len(state.FailureNotes); failures > 0 {
		attempt = fmt.Sprintf("attempt %d of %d", state.Attempt(), failures-state.Failed+r.Settings.BeadAttempts)
	}
	stop := state.Waiting
	if r.Stop != nil && r.Stop.Step == name {
		stop = r.Stop
	}
	switch {
	case bead.Superseded():
		return BeadStatus{ticket.Capital(string(bead.Fate)), Plain, "by a revision"}
	case landing != nil && landing.Commit == landing.Parent:
		return BeadStatus{"Done", Plain, "no change"}
	case landing != nil && attempt != "":
		return BeadStatus{"Done", Plain, fmt.Sprint("at attempt ", state.Attempt())}
	case landing != nil:
		return BeadStatus{"Done", Plain, ""}
	case r.IsFinal():
		return BeadStatus{"Not built", Plain, ""}
	case slices.Contains(r.Running, name):
		return BeadStatus{"Running", Moving, attempt}
	case stop != nil && stop.Reason == ticket.ForFailure && attempt != "":
		return BeadStatus{"Failed", Danger, "after " + ticket.Count(len(state.FailureNotes), "attempt")}
	case stop != nil && stop.Reason == ticket.ForFailure:
		return BeadStatus{"Failed", Danger, ""}
	case stop.NeedsUser():
		return BeadStatus{"Needs you", Attention, attempt}
	case stop != nil:
		return BeadStatus{"Waiting", Plain, "to try again"}
	case state.Berth != nil && card.Chip == Stopped:
		return BeadStatus{"Stopped", Plain, "files kept"}
	case state.Berth != nil && !card.Chip.Moving():
		return BeadStatus{"Held", Plain, "files kept"}
	}
	if awaited := awaitedBy(r, beads, bead); awaited != "" && state.Berth == nil {
		return BeadStatus{"Waiting", Plain, awaited}
	} else if card.Chip.Moving() && r.Phase == ticket.PhaseImplement {
		return BeadStatus{"Queued", Plain, attempt}
	}
	return BeadStatus{"Pending", Plain, ""}
}

// awaitedBy names the beads that must land first: those that it needs, or else one at work on the same files.
func awaitedBy(r flow.Record, beads []ticket.Bead, bead ticket.Bead) string {
	var needed []string
	for _, id := range bead.After {
		if !r.Landed(id) {
			needed = append(needed, strconv.Itoa(id))
		}
	}
	if len(needed) > 0 {
		return "for " + strings.Join(needed, ", ")
	}
	for _, other := range beads {
		if r.State(r.BeadStep(other.ID)).Berth != nil && flow.Overlap(bead, other) {
			return fmt.Sprint("for the files of ", other.ID)
		}
	}
	return ""
}
