package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Revisable reports whether a ticket's criteria can be revised now. Before the build, its documents are edited instead.
func Revisable(t *ticket.Ticket) bool {
	begun := t.Summary.BeadsDone > 0 || t.Phase == ticket.PhaseImplement
	// A merge that is under way cannot be called back.
	merging := t.Summary.Merged || slices.Contains(t.Running, Confirm) || t.InMergeQueue()
	return t.Kind.Builds() && begun && !merging && t.Ending == "" && !t.IsFinal() && !t.Imported && t.Hold != ticket.TakenOver
}

// Criteria are what the ticket is accepted by: those that it was planned with, as the user has since revised them.
func (r Record) Criteria() []artifact.Criterion {
	criteria := r.PlannedCriteria()
	for i, revision := range r.Revised() {
		if i == 0 {
			criteria = r.orTitle(criteria)
		}
		criteria = artifact.Revise(criteria, revision.Changes)
	}
	return criteria
}

// withFates gives beads what revisions have made of them. One that is touched loses its planned checks, which were
// written for the criteria as they were.
func (r Record) withFates(beads []ticket.Bead) []ticket.Bead {
	for number, revision := range r.Revised() {
		for _, effect := range revision.Effects {
			at := slices.IndexFunc(beads, func(bead ticket.Bead) bool { return bead.ID == effect.Bead })
			if at < 0 || effect.Fate == ticket.Added {
				continue
			}
			bead := &beads[at]
			bead.Criteria = remaining(servedBy(*bead), revision)
			bead.Fate, bead.Revision, bead.Retired, bead.Checks = effect.Fate, number+1, r.retiredFrom(*bead), nil
			bead.Fixes = bead.Fixes && effect.Fate != ticket.Reverted && effect.Fate != ticket.Dropped
		}
	}
	return beads
}

// retiredFrom lists the checks that a bead has lost once a revision has touched it.
func (r Record) retiredFrom(bead ticket.Bead) []string {
	commands := slices.Concat(bead.Retired, bead.Checks)
	if test := r.RegressionOf(bead); test != nil {
		commands = append(commands, test.Script())
	}
	return commands
}

// servedBy lists a bead's criteria. A Quick ticket that was filed without any is its own.
func servedBy(bead ticket.Bead) []string {
	if bead.Cause == ticket.Planned && bead.Description == "" && bead.Fate == "" && len(bead.Criteria) == 0 {
		return []string{artifact.WholeTicket}
	}
	return bead.Criteria
}

func remaining(ids []string, revision ticket.Revision) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return slices.ContainsFunc(revision.Changes, func(change ticket.CriterionChange) bool { return change.ID == id && change.Now == "" })
	})
}

// outdated reports whether a revision has changed what a landed bead's claim is about.
func (r Record) outdated(claim artifact.Claim, landing *artifact.Landing) bool {
	about := claim.Criteria
	if len(about) == 0 {
		about = []string{artifact.WholeTicket}
	}
	return slices.ContainsFunc(r.Revised(), func(revision ticket.Revision) bool {
		return landing.Order <= revision.Landed && revision.Touches(about) || len(remaining(claim.Criteria, revision)) < len(claim.Criteria)
	})
}

// PlanRevision compares the wanted criteria with the present ones by id, and says what that does to each bead.
func (r Record) PlanRevision(wanted []artifact.Criterion) (ticket.Revision, error) {
	changes, err := artifact.Compare(r.Provable(), wanted, r.nextCriterion())
	if err != nil {
		return ticket.Revision{}, err
	}
	return r.withEffects(ticket.Revision{Changes: changes})
}

// Repeat makes the revisions again, on a blueprint of which nothing is built: one that was imported, or then drafted anew.
func (r Record) Repeat() error {
	earlier := r.Revised()
	if len(earlier) == 0 {
		return nil
	}
	r.Added, r.Revisions = nil, slices.DeleteFunc(r.Revisions, func(revision ticket.Revision) bool { return revision.Round == len(r.Requalified) })
	for _, made := range earlier {
		revision, err := r.withEffects(ticket.Revision{Changes: made.Changes, Note: made.Note})
		if err == nil {
			err = r.Revise(revision)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Record) withEffects(revision ticket.Revision) (ticket.Revision, error) {
	revision.Round, revision.Landed = len(r.Requalified), r.Summary.BeadsDone
	beads, served := r.Beads(), map[string]bool{}
	if len(beads) == 0 {
		return revision, fault.New(fault.Refused, "%s has no blueprint to revise.", r.Key)
	}
	next := slices.MaxFunc(beads, func(a, b ticket.Bead) int { return a.ID - b.ID }).ID + 1
	for _, bead := range beads {
		if bead.Criteria = servedBy(bead); bead.Superseded() && bead.Fate != ticket.Redone || !revision.Touches(bead.Criteria) {
			continue
		}
		left := remaining(bead.Criteria, revision)
		fate := fateOf(r.Landed(bead.ID), len(left) > 0)
		// The bead that redid it answers for its criteria now.
		if bead.Fate == ticket.Redone && fate == ticket.Redone {
			continue
		}
		touched := slices.DeleteFunc(slices.Clone(bead.Criteria), func(id string) bool { return !revision.Touches([]string{id}) })
		revision.Effects = append(revision.Effects, ticket.Effect{Bead: bead.ID, Title: bead.Title, Fate: fate, Criteria: touched})
		if fate == ticket.Redone || fate == ticket.Reverted {
			next++
		}
		for _, id := range left {
			served[id] = true
		}
	}
	for _, change := range revision.Changes {
		if change.Now != "" && !served[change.ID] {
			revision.Effects = append(revision.Effects, ticket.Effect{Bead: next, Title: ticket.Shorten(change.Now, 80), Fate: ticket.Added, Criteria: []string{change.ID}})
			next++
		}
	}
	appended := slices.DeleteFunc(slices.Clone(revision.Effects), func(e ticket.Effect) bool { return e.Fate == ticket.Rebuilt || e.Fate == ticket.Dropped })
	if len(beads)+len(appended) > ticket.MaxBeads {
		return revision, fault.New(fault.TooLarge, "This would take the ticket past the limit of %d beads.", ticket.MaxBeads)
	}
	return revision, nil
}

func fateOf(landed, stillNeeded bool) ticket.Fate {
	switch {
	case landed && stillNeeded:
		return ticket.Redone
	case landed:
		return ticket.Reverted
	case stillNeeded:
		return ticket.Rebuilt
	}
	return ticket.Dropped
}

// nextCriterion numbers a new criterion after every one that the ticket has had, since beads still name removed ones.
func (r Record) nextCriterion() (next int) {
	var ids []string
	for _, criterion := range r.PlannedCriteria() {
		ids = append(ids, criterion.ID)
	}
	for _, revision := range r.Revised() {
		for _, change := range revision.Changes {
			ids = append(ids, change.ID)
		}
	}
	for _, id := range ids {
		number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(id), "AC"))
		next = max(next, number)
	}
	return next + 1
}

// Revise records a revision, and appends its beads: the reverts, newest work first, then the redos, then the new ones.
func (r Record) Revise(revision ticket.Revision) (err error) {
	rank := func(effect ticket.Effect) int {
		if effect.Fate == ticket.Reverted {
			return -r.Landing(effect.Bead).Order
		}
		return slices.Index([]ticket.Fate{ticket.Redone, ticket.Added}, effect.Fate)
	}
	beads := r.Beads()
	for _, effect := range slices.SortedStableFunc(slices.Values(revision.Effects), func(a, b ticket.Effect) int { return rank(a) - rank(b) }) {
		switch effect.Fate { //nolint:exhaustive // A bead that has not landed is changed in place.
		case ticket.Reverted:
			err = cmp.Or(err, r.AppendBead(ticket.Bead{
				Cause: ticket.Revert, Of: effect.Bead, Title: fmt.Sprintf("Revert bead %d: %s", effect.Bead, effect.Title), Description: r.Landing(effect.Bead).Summary,
			}))
		case ticket.Redone:
			old := beads[slices.IndexFunc(beads, func(bead ticket.Bead) bool { return bead.ID == effect.Bead })]
			err = cmp.Or(err, r.AppendBead(ticket.Bead{
				Cause: ticket.Redo, Of: old.ID, Title: fmt.Sprintf("Redo bead %d: %s", old.ID, old.Title), Description: cmp.Or(old.Description, old.Title),
				Criteria: remaining(servedBy(old), revision), Guidance: old.Guidance, Files: old.Files, Retired: r.retiredFrom(old),
			}))
		case ticket.Added:
			at := slices.IndexFunc(revision.Changes, func(change ticket.CriterionChange) bool { return change.ID == effect.Criteria[0] })
			err = cmp.Or(err, r.AppendBead(ticket.Bead{Cause: ticket.NewCriterion, Title: effect.Title, Description: revision.Changes[at].Now, Criteria: effect.Criteria}))
		}
	}
	r.Revisions = append(r.Revisions, revision)
	return err
}
