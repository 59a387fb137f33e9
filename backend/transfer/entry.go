package transfer

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Portable returns the part of a ticket that travels. It names what it keeps, so a new field stays behind until it is
// known to hold no approval and no path.
func Portable(t ticket.Ticket) ticket.Ticket {
	kept := ticket.Ticket{
		Key: t.Key, Draft: t.Draft, Follows: t.Follows, Phase: t.Phase, CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt,
	}
	if t.IsDraft() && !t.IsFinal() {
		return kept
	}
	kept.Opened, kept.Requests, kept.Requalified, kept.Settings, kept.Added = t.Opened, t.Requests, t.Requalified, t.Settings, t.Added
	kept.Retries, kept.Repins, kept.Wording, kept.Summary, kept.Busy = t.Retries, t.Repins, t.Wording, t.Summary, t.Busy
	kept.Branch, kept.Base, kept.StartedAt, kept.FinishedAt = t.Branch, t.Base, t.StartedAt, t.FinishedAt
	kept.Usage = ticket.Usage{Tokens: max(t.Usage.Tokens, 0), CachedTokens: max(t.Usage.CachedTokens, 0), CostUSD: max(t.Usage.CostUSD, 0), Subscription: t.Usage.Subscription}
	kept.Summary.Offered, kept.Waited = "", t.Waited
	kept.Revisions, kept.Steers = t.Revisions, t.Steers
	kept.Settings.AutoMerge, kept.Imported = false, true
	for name, state := range t.Steps {
		if state != nil {
			*kept.State(name) = ticket.StepState{FailureNotes: state.FailureNotes, UserNotes: state.UserNotes, CommitNotes: state.CommitNotes, Onto: state.Onto}
		}
	}
	switch {
	case t.IsFinal():
		kept.Ending, kept.Archived, kept.Deployed = t.Ending, t.Archived, t.Deployed
	// One that had only its clean-up left has nothing to clean up here.
	case t.Ending == ticket.EndCancel:
		kept.Ending, kept.Phase, kept.FinishedAt = t.Ending, ticket.PhaseCancelled, t.UpdatedAt
	case t.Summary.Merged:
		kept.Ending, kept.Phase, kept.FinishedAt = ticket.EndMerge, ticket.PhaseDone, t.UpdatedAt
	default:
		kept.Hold = ticket.Stopped
	}
	return kept
}

func (e *Entry) admit() (err error) {
	e.Ticket = Portable(e.Ticket)
	if e.Draft, err = e.Clean(); err != nil {
		return err
	}
	if e.Phase, err = ticket.Parse("phase", e.Phase, ticket.PhaseDraft); err != nil {
		return err
	}
	if e.IsFinal() && e.IsDraft() || e.IsDraft() && len(e.Artifacts) > 0 || len(e.Added) > ticket.MaxBeads || len(e.Settings.Council) > ticket.MostMembers {
		return errUnfit
	}
	for i := range e.Runs {
		if e.Runs[i].ID = 0; e.Runs[i].Status.Live() {
			e.Runs[i].Status, e.Runs[i].EndedAt = ticket.RunStopped, e.UpdatedAt
		}
	}
	latest := map[string]int{}
	for i, version := range e.Artifacts {
		var body bytes.Buffer
		if json.Compact(&body, version.Body) != nil || version.Number <= latest[version.Name] {
			return errUnfit
		}
		if body.Len() > artifact.MaxSize {
			return fault.New(fault.TooLarge, "An artifact is past the limit of 2 MB.")
		}
		e.Artifacts[i].Body, latest[version.Name] = body.Bytes(), version.Number
	}
	return checkRecord(e.Record())
}

var errUnfit = &fault.Error{Code: fault.Invalid, Message: "Its state and its artifacts do not fit together.", Remedy: "Export the board again."}

// checkRecord lays a ticket out once, as the engine will. The workflow trusts its own artifacts to be whole.
func checkRecord(r flow.Record) (err error) {
	if r.IsDraft() {
		return nil
	}
	defer func() {
		if recover() != nil {
			err = errUnfit
		}
	}()
	board.Rail(r)
	flow.Plan(r.Uncancelled())
	r.Criteria()
	// These reach git as arguments when the ticket's diff is shown.
	commits := []string{r.FirstBase(), r.BaseCommit()}
	for _, bead := range r.Beads() {
		if landing := r.Landing(bead.ID); landing != nil {
			commits = append(commits, landing.Parent, landing.Commit, landing.Tree)
		}
	}
	if slices.ContainsFunc(commits, func(commit string) bool { _, err := hex.DecodeString(commit); return err != nil }) {
		return fault.New(fault.Invalid, "It names a commit by something other than its hash.")
	}
	return nil
}
