package engine

import (
	"slices"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// steer leaves a message for the agent of a step, or without one for each agent that is at work on the ticket.
func (c *change) steer(step, text string) error {
	before, conversing := len(c.Steers), c.Conversing()
	for _, j := range c.tx.engine.jobs[c.Key] {
		if name := j.task.Name; !j.concluded && !j.superseded && slices.Contains(conversing, name) && (step == "" || step == name) {
			c.Steers = append(c.Steers, ticket.Steer{Note: ticket.Note{Text: text, At: c.tx.now}, Step: name})
		}
	}
	if len(c.Steers) == before {
		return fault.New(fault.Refused, "That agent is not at work, so it would never hear this.").
			WithRemedy("Revise the spec of %s, or request changes at its result.", c.Key)
	}
	return nil
}

// dropUnheard tells of the messages whose step is over, as that of a dropped bead or a late council member is.
func (c *change) dropUnheard(over func(step string) bool) {
	c.Steers = slices.DeleteFunc(c.Steers, func(steer ticket.Steer) bool {
		lost := !steer.Heard && over(steer.Step)
		if lost {
			c.event(ticket.Noted, ticket.App, "Its agent ended before it heard: %s", steer.Text)
		}
		return lost
	})
}

func (j *job) Steered(conclude bool) bool {
	j.engine.mu.Lock()
	defer j.engine.mu.Unlock()
	j.concluded = conclude && !j.steered
	return j.steered
}

func (j *job) Hear() (notes []ticket.Note, err error) {
	if !j.Steered(false) {
		return nil, nil
	}
	err = j.guarded(func(c *change) error {
		for i, steer := range c.Steers {
			if steer.Step == j.task.Name && !steer.Heard {
				c.Steers[i].Heard, c.Steers[i].Unanswered, notes = true, true, append(notes, steer.Note)
			}
		}
		c.event(ticket.Noted, ticket.App, "Told the agent of “%s”: %s", j.run.Title, ticket.Count(len(notes), "message"))
		return nil
	})
	return notes, err
}
