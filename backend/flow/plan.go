package flow

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// Task is one step of one ticket.
type Task struct {
	// Name is unique within the ticket; Step and Topic are its row of the table.
	Name  string
	Step  string
	Topic artifact.Topic
	Phase ticket.Phase
	Bead  ticket.Bead
	Seat  int
	// Desk is where a bead that can start is to work.
	Desk int
	// Light tasks take no slot of the budget, and Agent ones spend tokens.
	Light, Agent bool
	// Inputs is the hash of its key inputs, known once they are all made.
	Inputs string
	// Ready tasks have all their inputs; Done ones have an artifact made from exactly those.
	Ready, Done bool
	// Straggler says that the council has its quorum without this member. Usual is how long the others took.
	Straggler bool
	Usual     time.Duration

	row string
	// follows names single tasks that come first. A fact stays done, whatever happens before it.
	follows []string
	fact    bool
}

// Background reports whether the task runs while the user is being interviewed. Nothing waits for it.
func (t Task) Background() bool { return t.Step == Adapt }

// layout is the table being laid out for one ticket.
type layout struct {
	Record
	tasks []Task
	// A plan is made at every save, so it reads each document once.
	papers   map[artifact.Topic]*artifact.Paper
	beads    func() []ticket.Bead
	finished map[string]bool
}

func (l *layout) paper(topic artifact.Topic) *artifact.Paper {
	if _, read := l.papers[topic]; !read {
		l.papers[topic] = l.Paper(topic)
	}
	return l.papers[topic]
}

func (l *layout) done(name string) bool { return l.finished[name] }

// Plan lays the table out for a ticket, in the order of its phases.
func Plan(r Record) []Task { return layOut(r).tasks }

func layOut(r Record) *layout {
	l := &layout{Record: r, papers: map[artifact.Topic]*artifact.Paper{}, finished: map[string]bool{}}
	l.beads = sync.OnceValue(func() []ticket.Bead { return l.beadsOf(l.paper(blueprint)) })
	rows := cancelled()
	if r.Ending != ticket.EndCancel {
		rows = table(l)
	}
	for _, row := range rows {
		if row.when == nil || row.when(l) {
			l.add(row)
		}
	}
	slices.SortStableFunc(l.tasks, func(a, b Task) int { return cmp.Compare(a.Phase.Order(), b.Phase.Order()) })
	return l
}

func (l *layout) add(row row) {
	inputs, complete := []any{}, true
	for _, other := range l.tasks {
		key := slices.Contains(row.needs, other.row)
		if key {
			inputs = append(inputs, l.Artifacts[other.Name].Hash)
		}
		if key || slices.Contains(row.after, other.row) {
			complete = complete && other.Done
		}
	}
	if row.also != nil {
		inputs = append(inputs, row.also(l))
	}
	if revisions := len(l.Revised()); row.judges && revisions > 0 {
		inputs = append(inputs, revisions)
	}
	tasks := []Task{{Name: row.name(), row: row.name(), Step: row.step, Topic: row.topic, Phase: row.phase, Light: row.light, Agent: row.agent, Inputs: artifact.Hash(inputs...)}}
	if row.each != nil {
		tasks = row.each(l, tasks[0])
	}
	first := len(l.tasks)
	for _, task := range tasks {
		made, exists := l.Artifacts[task.Name]
		free := complete && !slices.ContainsFunc(task.follows, func(name string) bool { return !l.done(name) })
		task.Done = exists && !row.pending && (task.fact || free && made.Inputs == task.Inputs)
		task.Ready = free && !task.Done
		l.tasks, l.finished[task.Name] = append(l.tasks, task), task.Done
	}
	if len(tasks) > 0 && (row.step == Draft || row.step == Vote) {
		l.convene(l.tasks[first:])
	}
}

// Startable picks from a plan the tasks that can start now.
func Startable(r Record, plan []Task) []Task {
	if r.IsDraft() || r.IsFinal() || r.Hold == ticket.Pausing && r.Phase != r.PauseAfter {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(plan), func(task Task) bool { return task.Step == Implement })
	return slices.DeleteFunc(append(berthed(r, plan), others...), func(task Task) bool {
		stopped := r.Stop != nil && (!task.Background() || !r.Stop.Interviewing()) && !r.sitsOut(task)
		return !task.Ready || stopped || slices.Contains(r.Running, task.Name) || r.Hold == ticket.Pausing && task.Agent && task.Phase != r.Phase
	})
}

// sitsOut reports whether the ticket waits only for another council member's limit, which need not hold this one up.
func (r Record) sitsOut(task Task) bool {
	member, state := task.Step == Draft || task.Step == Vote, r.Steps[task.Name]
	return member && r.Stop.Reason == ticket.ForTime && strings.HasPrefix(r.Stop.Step, task.row+":") &&
		r.Stop.Step != task.Name && (state == nil || state.Waits == 0)
}

// Settle stores on the ticket what follows from its artifacts, so that the board never reads them. It returns the plan.
func Settle(r Record) []Task {
	r.Ready = ticket.Readiness{}
	if r.IsDraft() {
		r.Phase = ticket.PhaseDraft
	}
	if r.IsDraft() || r.IsFinal() {
		return nil
	}
	l := layOut(r)
	plan := l.tasks
	next := slices.IndexFunc(plan, func(task Task) bool { return !task.Done })
	switch {
	case next >= 0:
		r.Phase = plan[next].Phase
	case r.Ending == ticket.EndCancel:
		r.Phase = ticket.PhaseCancelled
	default:
		r.Phase = ticket.PhaseDone
	}
	for _, task := range Startable(r, plan) {
		r.Ready.Light, r.Ready.Slot = r.Ready.Light || task.Light, r.Ready.Slot || !task.Light
	}
	if r.Ready.Slot {
		r.Ready.Ahead = callsAhead(plan)
	}
	summarise(r, l.beads())
	return plan
}

func summarise(r Record, beads []ticket.Bead) {
	if _, qualified := r.Artifacts[Qualify]; qualified {
		r.Summary.Kind, r.Summary.Depth = r.Kind(), r.Depth()
	}
	r.Summary.Beads, r.Summary.BeadsDone = len(beads), len(r.landedOf(beads))
	if test := artifact.Get[artifact.TestReport](r.Artifacts, Test); test != nil {
		r.Summary.Checks, r.Summary.Accepted = test.Passed(), test.Accepted()
	}
	if proof := r.Proof(); proof != nil {
		r.Summary.Flags, r.Summary.Proof = len(proof.Flags), ""
		if first := proof.Criteria[0]; first.ID != artifact.WholeTicket || first.Reading != artifact.Unproven {
			r.Summary.Proof = proof.Handoff()
		}
	}
	r.Summary.QAFailures = 0
	if round := r.enteredRound(); round != nil {
		r.Summary.QAFailures = len(round.Having(artifact.QAFail))
	}
	if proposal := artifact.Get[artifact.Proposal](r.Artifacts, Propose); proposal != nil {
		r.Summary.PullRequest, r.Summary.URL, r.Summary.Offered = proposal.Number, proposal.URL, proposal.Commit
		r.Summary.Proposed = proposal.Commit
	}
	if opened := artifact.Get[artifact.Operation](r.Artifacts, OpenBranch); opened != nil {
		r.Summary.Offered = opened.Commit
	}
	if delivery := artifact.Get[artifact.Delivery](r.Artifacts, Confirm); delivery != nil {
		r.Summary.Merged, r.Summary.MergedAs = delivery.Merged, delivery.Commit
	}
}
