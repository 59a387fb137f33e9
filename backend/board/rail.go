package board

import (
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Progress is how far a phase or a bead has come.
type Progress string

// The degrees of progress.
const (
	Pending Progress = "pending"
	Current Progress = "current"
	Passed  Progress = "done"
)

// Values lists every degree.
func (Progress) Values() []Progress { return []Progress{Pending, Current, Passed} }

// Station is one phase on the workspace's rail.
type Station struct {
	Phase    ticket.Phase  `json:"phase"`
	Column   ticket.Column `json:"column"`
	Title    string        `json:"title"`
	Progress Progress      `json:"progress"`
	// Topic is set for a phase that Stage describes. Note is a few words on its document.
	Topic artifact.Topic `json:"topic,omitempty"`
	Note  string         `json:"note"`
	// Steps names the phase's steps, as runs refer to them.
	Steps []string `json:"steps"`
}

// Rail lists the phases of a ticket. A cancelled one keeps the phases that it had passed.
func Rail(r flow.Record) []Station {
	rail := []Station{}
	for _, task := range flow.Plan(r.Uncancelled()) {
		if len(rail) == 0 || rail[len(rail)-1].Phase != task.Phase {
			rail = append(rail, Station{Phase: task.Phase, Column: task.Phase.Column(), Title: task.Phase.Title(), Progress: Passed})
		}
		station := &rail[len(rail)-1]
		station.Steps = append(station.Steps, task.Name)
		if task.Step == flow.Compose {
			if station.Topic = task.Topic; task.Done {
				station.Note = r.Paper(task.Topic).Summary()
			}
		}
		_, made := r.Artifacts[task.Name]
		switch {
		case task.Phase == r.Phase:
			station.Progress = Current
		case !task.Done && (task.Step != flow.CleanUp || !made):
			station.Progress = Pending
		}
	}
	return slices.Clip(rail)
}
