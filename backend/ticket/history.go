package ticket

import "time"

// RunStatus is how far a run has come.
type RunStatus string

// The statuses.
const (
	// RunClaimed holds a slot while its agent starts. If that does not answer within its lease, it is RunExpired.
	RunClaimed RunStatus = "claimed"
	RunExpired RunStatus = "expired"
	RunRunning RunStatus = "running"
	RunDone    RunStatus = "done"
	RunFailed  RunStatus = "failed"
	// RunWaiting ended on a question, a pause or a limit; a later run continues it.
	RunWaiting RunStatus = "waiting"
	RunStopped RunStatus = "stopped"
)

// Values lists every status.
func (RunStatus) Values() []RunStatus {
	return []RunStatus{RunClaimed, RunRunning, RunDone, RunFailed, RunExpired, RunWaiting, RunStopped}
}

// Live reports whether the run has yet to end.
func (s RunStatus) Live() bool { return s == RunClaimed || s == RunRunning }

// Run is one logged go at a step: an agent's conversation, or the app's own commands when Seat is empty.
type Run struct {
	ID        int64     `json:"id"`
	TicketID  int64     `json:"-"`
	Step      string    `json:"step"`
	Title     string    `json:"title"`
	Attempt   int       `json:"attempt"`
	Seat      string    `json:"seat"`
	Status    RunStatus `json:"status"`
	Usage     Usage     `json:"usage"`
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
}

// Actor is who did something.
type Actor string

// The actors.
const (
	User  Actor = "user"
	App   Actor = "app"
	Agent Actor = "agent"
)

// Values lists every actor.
func (Actor) Values() []Actor { return []Actor{User, App, Agent} }

// EventKind sorts the timeline's entries.
type EventKind string

// The kinds of event.
const (
	Acted    EventKind = "action"
	Handoff  EventKind = "handoff"
	Noted    EventKind = "note"
	Remarked EventKind = "comment"
	Halted   EventKind = "stop"
	Finished EventKind = "finished"
)

// Values lists every kind of event.
func (EventKind) Values() []EventKind {
	return []EventKind{Acted, Handoff, Noted, Remarked, Halted, Finished}
}

// Event is one entry of a ticket's timeline.
type Event struct {
	ID    int64     `json:"id"`
	Kind  EventKind `json:"kind"`
	Actor Actor     `json:"actor"`
	Phase Phase     `json:"phase"`
	Text  string    `json:"text"`
	At    time.Time `json:"at"`
}
