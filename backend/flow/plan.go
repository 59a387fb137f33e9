package flow

import (
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// Task is one step of one ticket.
type Task struct {
	// Name is unique within the ticket; Step is its row of the table.
	Name  string
	Step  string
	Phase ticket.Phase
	Bead  ticket.Bead
	Light bool
	// Inputs is the hash of its key inputs, known once they are all made.
	Inputs string
	// Ready tasks have all their inputs; Done ones have an artifact made from exactly those.
	Ready, Done bool
}

// Plan lays the table out for a ticket.
func Plan(r Record) []Task {
	rows := table
	if r.Ending == ticket.EndCancel {
		rows = cancelled
	}
	var tasks []Task
	for _, row := range rows {
		beads := []ticket.Bead{{}}
		if planned := r.Beads(); row.perBead && len(planned) > 0 {
			beads = planned
		}
		for _, bead := range beads {
			tasks = append(tasks, row.task(r, bead, tasks))
		}
	}
	return tasks
}

func (row row) task(r Record, bead ticket.Bead, earlier []Task) Task {
	task := Task{Name: row.name, Step: row.name, Phase: row.phase, Bead: bead, Light: row.light}
	if bead.ID != 0 {
		task.Name = BeadStep(bead.ID)
	}
	inputs, complete := []any{}, true
	for _, other := range earlier {
		key := slices.Contains(row.needs, other.Step)
		if key {
			inputs = append(inputs, r.Artifacts[other.Name].Hash)
		}
		if key || slices.Contains(row.after, other.Step) || slices.Contains(bead.After, other.Bead.ID) {
			complete = complete && other.Done
		}
	}
	if row.also != nil {
		inputs = append(inputs, row.also(r.Ticket))
	}
	task.Inputs = artifact.Hash(inputs...)
	made, exists := r.Artifacts[task.Name]
	task.Done = exists && made.Inputs == task.Inputs && (complete || row.perBead)
	task.Ready = complete && !task.Done
	return task
}

// Ready returns the tasks that can start now.
func Ready(r Record) []Task {
	if r.IsDraft() || r.IsFinal() {
		return nil
	}
	return slices.DeleteFunc(Plan(r), func(task Task) bool { return !task.Ready || slices.Contains(r.Running, task.Name) })
}

// Settle stores on the ticket what follows from its artifacts, so that the board never reads them.
func Settle(r Record) {
	if r.IsDraft() {
		r.Phase = ticket.PhaseDraft
		return
	}
	if r.IsFinal() {
		return
	}
	tasks := Plan(r)
	next := slices.IndexFunc(tasks, func(task Task) bool { return !task.Done })
	switch {
	case next >= 0:
		r.Phase, r.Light = tasks[next].Phase, tasks[next].Light
	case r.Ending == ticket.EndCancel:
		r.Phase = ticket.PhaseCancelled
	default:
		r.Phase = ticket.PhaseDone
	}
	summarise(r)
}

func summarise(r Record) {
	beads := r.Beads()
	r.Summary.Beads, r.Summary.BeadsDone = len(beads), 0
	for _, bead := range beads {
		if _, landed := r.Artifacts[BeadStep(bead.ID)]; landed {
			r.Summary.BeadsDone++
		}
	}
	if test := artifact.Get[artifact.TestReport](r.Artifacts, Test); test != nil {
		r.Summary.Checks = len(test.Checks)
	}
	if proposal := artifact.Get[artifact.Proposal](r.Artifacts, Propose); proposal != nil {
		r.Summary.PullRequest, r.Summary.URL = proposal.Number, proposal.URL
	}
	if delivery := artifact.Get[artifact.Delivery](r.Artifacts, Confirm); delivery != nil {
		r.Summary.Merged = delivery.Merged
	}
}
