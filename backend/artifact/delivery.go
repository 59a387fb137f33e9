package artifact

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// FinalCommit is the one commit that leaves the machine, with the text that goes with it.
type FinalCommit struct {
	Report
	ticket.Wording
	Commit string `json:"commit"`
	Tree   string `json:"tree"`
}

// Handoff implements Document.
func (f FinalCommit) Handoff() string { return fmt.Sprintf("%.7s", f.Commit) }

// Proposal is where the final commit waits: a pull request, or a local branch when Number is 0.
type Proposal struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
	Commit string `json:"commit"`
	// Sent is the pull request's text, as far as it was still the app's. Own is the user's wording then, and Proof the proof.
	Sent  ticket.Wording `json:"sent,omitzero"`
	Own   ticket.Wording `json:"own,omitzero"`
	Proof string         `json:"proof,omitempty"`
}

// Handoff implements Document.
func (p Proposal) Handoff() string {
	if p.Number == 0 {
		return "Local branch"
	}
	return fmt.Sprintf("PR #%d", p.Number)
}

// Delivery is how the ticket ended.
type Delivery struct {
	Merged bool `json:"merged"`
	// Commit is the base's head after the merge.
	Commit string `json:"commit"`
}

// Handoff implements Document.
func (d Delivery) Handoff() string {
	if d.Merged {
		return "Merged"
	}
	return "Not merged"
}
