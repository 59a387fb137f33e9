package engine

import (
	"cmp"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// relate checks the ticket's blockers, parent and linked tickets, and places it among them.
func (c *change) relate() error {
	for _, key := range slices.Concat(c.Related(), c.Linked) {
		other, err := c.tx.Ticket(key)
		// A started verification's links are locked, so one that was deleted cannot be taken off.
		if fault.Is(err, fault.NotFound) && !c.IsDraft() && !slices.Contains(c.Related(), key) {
			continue
		} else if err != nil {
			return err
		}
		if cycle, err := c.tx.WaitsOn(key, c.Key); err != nil {
			return err
		} else if cycle && (!slices.Contains(c.Linked, key) || key == c.Key) {
			return fault.New("cycle", "%s cannot wait for %s: that would close a cycle, in which neither could start.", c.Key, key)
		}
		if key == c.Parent && (other.ProjectID != c.ProjectID || other.Kind.Operational()) {
			return fault.New(fault.Invalid, "%s is in another project, or has no branch, so it cannot be the parent.", key)
		}
	}
	if err := c.tx.SaveRelations(c.Ticket); err != nil {
		return err
	}
	return c.place()
}

// place works out what the ticket waits for, and whose branch is its base.
func (c *change) place() error {
	project, err := c.tx.Project(c.ProjectID)
	if err != nil {
		return err
	}
	// A deleted blocker is in no list any more, and still needs the user's answer.
	c.Waits = slices.DeleteFunc(c.Waits, func(wait ticket.Wait) bool {
		_, err := c.tx.Ticket(wait.Key)
		return !fault.Is(err, fault.NotFound)
	})
	// A pull request cannot target a branch in a fork.
	offers := func(other *ticket.Ticket) bool {
		inBase := other.Summary.PullRequest == 0 || project.PushRemote == project.BaseRemote
		return other.Summary.Offered != "" && !other.IsFinal() && other.Ending == "" && other.ProjectID == c.ProjectID && inBase
	}
	var open []*ticket.Ticket
	for _, key := range c.Related() {
		other, err := c.tx.Ticket(key)
		switch {
		case err != nil:
			return err
		case other.Delivered() || c.Grants.Has(ticket.GateBlocker, key):
		case key != c.Parent || !offers(other) && c.Footing.Key != key || other.IsFinal():
			open = append(open, other)
		}
	}
	on, err := c.openAncestor()
	// One commit can stand on only one other, so a stack waits until a single blocker is left.
	if len(open) == 1 && c.Stack && open[0].Key != c.Parent && open[0].Kind.Builds() && !open[0].IsFinal() && (offers(open[0]) || c.Footing.Key == open[0].Key) {
		on, open = open[0], nil
	}
	for _, other := range open {
		c.Waits = append(c.Waits, ticket.Wait{Key: other.Key, Abandoned: other.IsFinal()})
		if other.IsFinal() && other.Key == c.Footing.Key {
			c.withdrawDecision()
		}
	}
	if err == nil && (len(open) == 0 || c.IsDraft()) {
		c.standOn(on, project.Base)
	}
	return err
}

// openAncestor returns the nearest unfinished ticket above this one that has a branch to build on, or nil.
func (c *change) openAncestor() (*ticket.Ticket, error) {
	for key := c.Parent; key != "" && !c.Grants.Has(ticket.GateBlocker, key); {
		parent, err := c.tx.Ticket(key)
		// A finished ticket goes on naming a parent that was deleted.
		if fault.Is(err, fault.NotFound) {
			break
		}
		if err != nil || !parent.IsFinal() && parent.Summary.Offered != "" {
			return parent, err
		}
		key = parent.Parent
	}
	return nil, nil
}

// standOn makes a ticket's branch the base, or with nil the project's. Work that stood elsewhere is brought up to date.
func (c *change) standOn(on *ticket.Ticket, base string) {
	var footing ticket.Footing
	if on != nil {
		if footing, base = (ticket.Footing{Key: on.Key}), on.Branch; on.Kind != ticket.Carrier {
			footing.Commit = on.Summary.Offered
		}
	}
	if footing == c.Footing {
		return
	}
	if c.Footing, c.Base = footing, base; c.IsDraft() || c.Ending != "" {
		return
	}
	c.Restacks++
	c.event(ticket.Noted, ticket.App, "Its base is now %s.", base)
	c.withdrawDecision()
}

// withdrawDecision lifts a gate that asks about the finished change, which is no longer what would be merged.
func (c *change) withdrawDecision() {
	if c.Stop.NeedsUser() && c.Stop.Reason == ticket.ForGate && c.Phase.Order() >= ticket.PhaseResult.Order() {
		c.Stop, c.tx.engine.guests[c.Key] = nil, true
	}
}

// tellRelatives passes on what other tickets depend on: that this one has ended, has a new final commit, or a new parent.
func (c *change) tellRelatives(before *ticket.Ticket) (err error) {
	ended := c.IsFinal() && !before.IsFinal()
	if ended || c.Summary.Offered != before.Summary.Offered {
		err = c.tx.placeDependents(c.Key)
	}
	for _, parent := range slices.Compact([]string{before.Parent, c.Parent}) {
		if err == nil && (ended || c.Parent != before.Parent) {
			err = c.tx.countChildren(parent)
		}
	}
	return err
}

// placeDependents also reaches a child's own children, whose base it may have passed on.
func (tx *transaction) placeDependents(key string) error {
	keys, err := tx.Dependents(key)
	for _, dependent := range keys {
		if err == nil {
			err = tx.change(dependent, (*change).place)
		}
	}
	children, failed := tx.Children(key)
	for _, child := range children {
		if err == nil && failed == nil && child.IsFinal() {
			err = tx.placeDependents(child.Key)
		}
	}
	return cmp.Or(err, failed)
}

// countChildren tells a carrier how its children stand. Any other parent needs no telling.
func (tx *transaction) countChildren(key string) error {
	if parent, err := tx.Ticket(key); err != nil || parent.Kind != ticket.Carrier || parent.IsFinal() {
		return nil //nolint:nilerr // A ticket without a parent has nobody to tell.
	}
	return tx.change(key, func(c *change) error {
		if c.Summary.Offered != "" && c.Ending == "" {
			c.Stop = nil
		}
		return c.countFamily()
	})
}

func (c *change) countFamily() error {
	children, err := c.tx.Children(c.Key)
	c.Family = ticket.Family{Looks: c.Family.Looks + 1}
	for _, child := range children {
		if !child.IsFinal() {
			c.Family.Open = append(c.Family.Open, child.Key)
		} else if child.Delivered() {
			c.Family.Merged++
		}
	}
	return err
}

// stamp marks finished tickets as released by a deployment.
func (c *change) stamp(released []artifact.Named) error {
	for _, one := range released {
		err := c.tx.change(one.Key, func(other *change) error {
			other.Deployed = c.Key
			other.event(ticket.Noted, ticket.App, "Deployed by %s.", c.Key)
			return nil
		})
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
	}
	return nil
}
