package engine

import (
	"slices"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// SetLoop plays or pauses a project's Loop. Pausing also takes back into the Loop the tickets that were started by hand.
func (e *Engine) SetLoop(project ticket.Project, playing bool) error {
	if _, err := (step.Place{Data: e.Data, Project: project}).Resolve(); playing && err != nil {
		return err
	}
	return e.locked(func(tx *transaction) error {
		tx.news = append(tx.news, item{everything: true})
		if playing {
			e.playing[project.ID] = true
			return tx.repairAllDue(project.ID)
		}
		delete(e.playing, project.ID)
		if err := tx.eachMoving(project.ID, true, (*change).pauseWithLoop); err != nil {
			return err
		}
		released := func(t *ticket.Ticket) bool { return t.Lane == ticket.Loop && t.Hold == ticket.Released }
		return tx.eachWithChip(project.ID, board.Waiting, released, (*change).pauseWithLoop)
	})
}

func (c *change) pauseWithLoop() error {
	switch {
	case c.Lane != ticket.Loop || c.Ending != "" || c.InLine():
	case c.Hold == ticket.Released:
		c.Hold = ticket.Enrolled
	case c.Hold == ticket.Pausing:
		c.PauseAfter = ""
	}
	return nil
}

// eachWithChip edits those of a project's tickets with a chip that are picked.
func (tx *transaction) eachWithChip(projectID int64, chip board.Chip, picked func(*ticket.Ticket) bool, edit func(*change) error) error {
	found, err := tx.WithChip([]int64{projectID}, chip.Is, -1)
	for _, t := range found {
		if err == nil && picked(t) {
			err = tx.change(t.Key, edit)
		}
	}
	return err
}

// eachMoving edits the running tickets of one project, or of all with id 0; and if asked, the released ones that are queued.
func (tx *transaction) eachMoving(projectID int64, queuedToo bool, edit func(*change) error) error {
	projects, err := tx.Projects()
	if err != nil {
		return err
	}
	var all []int64
	for _, project := range projects {
		all = append(all, project.ID)
	}
	queues := map[board.Queue][]int64{board.Live: all}
	if queuedToo {
		queues[board.ForSlot], queues[board.ForTurn], queues[board.ForTime] = nil, nil, nil
	}
	for queue, playing := range queues {
		queued, err := tx.Queue(queue, playing, -1)
		for _, next := range queued {
			if err == nil && (projectID == 0 || next.ProjectID == projectID) {
				err = tx.change(next.Key, edit)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// interrupt marks as Stopped the tickets whose jobs are gone, and if asked, those that would start by themselves.
func (e *Engine) interrupt(projectID int64, queuedToo bool) error {
	return e.transact(func(tx *transaction) error {
		if queuedToo {
			if err := tx.disband(projectID, "Land all ended with a relaunch."); err != nil {
				return err
			}
		}
		return tx.eachMoving(projectID, queuedToo, func(c *change) error {
			if slices.ContainsFunc(e.jobs[c.Key], func(j *job) bool { return !j.superseded }) {
				return nil
			}
			c.event(ticket.Halted, ticket.App, "Stopped: Ropewalk quit during %s", c.Phase.Title())
			return c.halt(ticket.Stopped)
		})
	})
}

// parkBlocked keeps a blocker that has merged on GitHub in the meantime from setting off agents at launch.
func (tx *transaction) parkBlocked() error {
	blocked := func(t *ticket.Ticket) bool { return t.Hold == ticket.Released && len(t.Waits) > 0 && t.Ending == "" }
	projects, err := tx.Projects()
	for _, project := range projects {
		if err == nil {
			err = tx.eachWithChip(project.ID, board.Waiting, blocked, (*change).park)
		}
	}
	return err
}

// halt holds a ticket where it is. Its files, its conversation and its attempt stay as they are.
func (c *change) halt(hold ticket.Hold) error {
	c.Hold, c.Running = hold, nil
	if c.Stop == nil && c.Phase == ticket.PhaseConfirm && c.InMergeQueue() && c.Ending != ticket.EndOpen && hold != ticket.TakenOver {
		// It was only taking another look at the queue.
		c.Stop = &ticket.Stop{Reason: ticket.ForTime, Step: flow.Confirm, Since: c.tx.now}
	}
	if Watched(c.Ticket) && !c.Stop.NeedsUser() {
		// GitHub's queue may still merge it, so the pull request stays in view.
		c.askToConfirm()
	} else if !c.Stop.NeedsUser() {
		c.Stop = nil
	}
	// A merge that was cut short is asked for again; repeating it is harmless.
	if c.Ending == ticket.EndMerge && !c.Summary.Merged {
		c.Ending = ""
	}
	runs, err := c.tx.Runs(c.ID)
	for _, run := range runs {
		if err == nil && run.Status.Live() {
			run.Status, run.EndedAt = ticket.RunStopped, c.tx.now
			err = c.tx.SaveRun(&run)
		}
	}
	return err
}

// CloseProject stops a project's agents, pauses its tickets, and hides it.
func (e *Engine) CloseProject(id int64) error {
	var live []*job
	defer func() { await(live) }()
	return e.locked(func(tx *transaction) error {
		delete(e.playing, id)
		for key := range e.apps {
			if t, err := tx.Ticket(key); err == nil && t.ProjectID == id {
				live = append(live, e.endApp(key)...)
			}
		}
		if err := tx.disband(id, "Its project was closed first."); err != nil {
			return err
		}
		err := tx.eachMoving(id, true, func(c *change) error {
			live = append(live, e.jobs[c.Key]...)
			supersede(e.jobs[c.Key])
			return c.pauseForClosing()
		})
		if err != nil {
			return err
		}
		return tx.editProject(id, func(project *ticket.Project) error {
			project.Closed = true
			return nil
		})
	})
}

func (c *change) pauseForClosing() error {
	c.event(ticket.Acted, ticket.User, "Paused by closing the project")
	return c.halt(ticket.Paused)
}
