package engine

import (
	"slices"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// addPlan saves the next version of a project's setup plan. The tickets that wait at an earlier one look again.
func (tx *transaction) addPlan(projectID int64, version ticket.PlanVersion) error {
	err := tx.editProject(projectID, func(project *ticket.Project) error {
		// What the user has written themselves needs no approval.
		for _, line := range version.Lines() {
			if version.By == ticket.User && !slices.Contains(project.Plan().Lines(), line) {
				project.Grants.Add(ticket.GateSetup, line)
			}
		}
		project.Plans = append(project.Plans, version)
		return nil
	})
	if err != nil {
		return err
	}
	return tx.liftAlike(projectID, "", board.Gate, func(stop *ticket.Stop) bool { return stop.Topic == flow.SetupTopic })
}

// SavePlan adds a version that follows the given one, and is refused if another has come since.
func (e *Engine) SavePlan(projectID int64, follows int, version ticket.PlanVersion) error {
	return e.locked(func(tx *transaction) error {
		project, err := tx.Project(projectID)
		if err == nil && len(project.Plans) != follows {
			err = fault.New(fault.Stale, "The setup plan is now at version %d.", len(project.Plans)).WithRemedy("Look at the new version, then try again.")
		}
		if err != nil {
			return err
		}
		return tx.addPlan(projectID, version)
	})
}

// approvePlan approves for the whole project the items that a stop showed.
func (tx *transaction) approvePlan(projectID int64, except string, shown *ticket.Stop) error {
	err := tx.editProject(projectID, func(project *ticket.Project) error {
		for _, line := range shown.Items {
			project.Grants.Add(ticket.GateSetup, line)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return tx.liftAlike(projectID, except, board.Gate, func(stop *ticket.Stop) bool { return stop.Topic == flow.SetupTopic })
}

// decideRed records, for the whole project, what becomes of a check that is red on the base.
func (tx *transaction) decideRed(projectID int64, except string, shown *ticket.Stop, accept bool) error {
	err := tx.editProject(projectID, func(project *ticket.Project) error {
		red := *shown.Red
		red.Accepted = accept
		project.Reds = append(slices.DeleteFunc(project.Reds, red.Covers), red)
		return nil
	})
	if err != nil {
		return err
	}
	return tx.liftAlike(projectID, except, board.Gate, func(stop *ticket.Stop) bool { return stop.At(ticket.GateRed) && stop.Subject == shown.Subject })
}

// Allow settles a foreseen stop for a whole project, and lets the tickets go on that waited for that.
func (e *Engine) Allow(projectID int64, stop *ticket.Stop) error {
	return e.locked(func(tx *transaction) error {
		switch stop.Gate { //nolint:exhaustive // All others are plain grants.
		case ticket.GateSetup:
			return tx.approvePlan(projectID, "", stop)
		case ticket.GateRed:
			return tx.decideRed(projectID, "", stop, true)
		}
		return tx.allow(projectID, "", stop.Gate, stop.Subject, ticket.Supervised)
	})
}

// regenerate has the setup plan drafted again, with the user's commentary.
func (c *change) regenerate(stop *ticket.Stop, commentary string) error {
	project, err := c.tx.Project(c.ProjectID)
	c.requestRevision(flow.SetupTopic, len(project.Plans), commentary)
	delete(c.Steps, stop.Step)
	return err
}

// found lets one ticket at a time build in a project without checks. Any other waits for it to merge, and then starts
// again from the base that has them.
func (c *change) found() (waits bool, err error) {
	err = c.tx.editProject(c.ProjectID, func(project *ticket.Project) error {
		founder, err := c.tx.Ticket(project.Founder)
		if waits = err == nil && founder.Key != c.Key && !founder.IsFinal(); !waits {
			project.Founder = c.Key
			return nil
		}
		c.event(ticket.Noted, ticket.App, "Waits for %s, which gives this project its first checks.", founder.Key)
		c.BlockedBy, c.Repins = append(c.BlockedBy, founder.Key), c.Repins+1
		return c.relate()
	})
	return waits, err
}

// Spend counts usage that belongs to a project and to none of its tickets.
func (e *Engine) Spend(projectID int64, usage ticket.Usage) error {
	return e.locked(func(tx *transaction) error {
		tx.news = append(tx.news, item{everything: true})
		return tx.Spend(store.Day(tx.now), projectID, usage)
	})
}
