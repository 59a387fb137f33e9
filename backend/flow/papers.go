package flow

import (
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// Paper returns the latest version of a document, or nil. A blueprint comes with its expansion.
func (r Record) Paper(topic artifact.Topic) *artifact.Paper {
	paper := artifact.Get[artifact.Paper](r.Artifacts, string(topic))
	if paper != nil && topic == blueprint && r.madeFromLatest(topic, Expand) {
		paper.Blueprint = artifact.Get[artifact.Expansion](r.Artifacts, Name(topic, Expand)).Apply(*paper.Blueprint)
	}
	return paper
}

// InputsOf is the hash of the inputs of a step whose only key is this version.
func InputsOf(version artifact.Version) string { return artifact.Hash(version.Hash) }

func (r Record) madeFromLatest(topic artifact.Topic, step string) bool {
	made, exists := r.Artifacts[Name(topic, step)]
	return exists && made.Inputs == InputsOf(r.Artifacts[string(topic)])
}

// Gaps lists what coverage finds missing in the latest version.
func (r Record) Gaps(topic artifact.Topic) []string {
	if topic == interview {
		if paper := r.Paper(topic); paper != nil {
			return paper.Gaps
		}
	}
	if !r.madeFromLatest(topic, Audit) {
		return nil
	}
	return artifact.Get[artifact.Audit](r.Artifacts, Name(topic, Audit)).Gaps
}

// Request returns the user's request for a revision of the latest version, or nil.
func (r Record) Request(topic artifact.Topic) *ticket.Request {
	if request, made := r.Requests[string(topic)]; made && request.Version == r.Artifacts[string(topic)].Number {
		return &request
	}
	return nil
}

// Contributions holds the latest draft or ballot of each seat. A seat that has none has a failure.
type Contributions []artifact.Contribution

// Valid leaves out the members who failed.
func (c Contributions) Valid() Contributions {
	return slices.DeleteFunc(slices.Clone(c), func(one artifact.Contribution) bool { return one.Failure != "" })
}

// Contributions returns a topic's drafts or ballots, by seat.
func (r Record) Contributions(topic artifact.Topic, step string) (all Contributions) {
	for seat := range r.Seats(topic) {
		one := artifact.Get[artifact.Contribution](r.Artifacts, SeatName(topic, step, seat))
		if one == nil {
			one = &artifact.Contribution{Seat: seat, Failure: "It has handed nothing in."}
		}
		all = append(all, *one)
	}
	return all
}

// LeftOut returns the tasks of the members for want of whom the named quorum or tally has failed.
func (r Record) LeftOut(name string) []Task {
	return slices.DeleteFunc(Plan(r), func(task Task) bool {
		counted := task.Step == Draft && name == Name(task.Topic, Quorum) || task.Step == Vote && name == Name(task.Topic, Tally)
		return !counted || r.Contributions(task.Topic, task.Step)[task.Seat].Failure == ""
	})
}

// Tries counts the user's retries after too few members drafted, or voted.
func (r Record) Tries(topic artifact.Topic, step string) int {
	if state := r.Steps[Name(topic, map[string]string{Draft: Quorum, Vote: Tally}[step])]; state != nil {
		return state.Extra
	}
	return 0
}

// Qualification returns what qualification found, which is nothing before it has run.
func (r Record) Qualification() artifact.Qualification {
	if qualification := artifact.Get[artifact.Qualification](r.Artifacts, Qualify); qualification != nil {
		return *qualification
	}
	return artifact.Qualification{}
}

// Answers returns the settled questions of the ticket's interview, if it has one.
func (r Record) Answers() []artifact.Exchange {
	if paper := r.Paper(interview); paper != nil && r.Interviews() {
		return paper.Interview.Settled()
	}
	return nil
}

// Specification returns the ticket's spec with its criteria as they are now, or nil.
func (r Record) Specification() *artifact.Spec {
	planned := r.plannedSpec()
	if planned == nil || len(r.Revised()) == 0 {
		return planned
	}
	return new(planned.With(r.Criteria()))
}

func (r Record) plannedSpec() *artifact.Spec {
	if paper := r.Paper(spec); paper != nil && r.Specifies() {
		return paper.Spec
	}
	return nil
}

// Diagnosis returns a bug's diagnosis, or nil.
func (r Record) Diagnosis() *artifact.Paper {
	if r.Kind() != ticket.Bug {
		return nil
	}
	return r.Paper(diagnosis)
}

// Regression returns the test that the app saw fail, or nil.
func (r Record) Regression() *artifact.RegressionTest {
	if paper := r.Diagnosis(); paper != nil {
		return paper.Diagnosis.Test
	}
	return nil
}

// RegressionOf returns the test that a bead must make pass, or nil. A revision frees the bead from it, as from all its checks.
func (r Record) RegressionOf(bead ticket.Bead) *artifact.RegressionTest {
	if !bead.Fixes || bead.Revision > 0 {
		return nil
	}
	return r.Regression()
}

// Fixed reports whether the bead that must make the regression test pass has landed.
func (r Record) Fixed() bool {
	return slices.ContainsFunc(r.Beads(), func(bead ticket.Bead) bool { return r.RegressionOf(bead) != nil && r.Landed(bead.ID) })
}

// PlannedCriteria are those that the blueprint was made for, before any revision.
func (r Record) PlannedCriteria() []artifact.Criterion {
	if spec := r.plannedSpec(); spec != nil {
		return spec.Criteria()
	}
	return artifact.Numbered(r.Qualification().Criteria)
}

// Rules returns what a document must fit, whoever writes it.
func (r Record) Rules(topic artifact.Topic) (rules artifact.Rules) {
	if topic == blueprint {
		for _, criterion := range r.Criteria() {
			rules.Criteria = append(rules.Criteria, criterion.ID)
		}
		rules.NeedsFix = r.Regression() != nil
	}
	return rules
}

// Locked says why a document cannot be edited now, if so.
func (r Record) Locked(topic artifact.Topic) string {
	plan := Plan(r)
	switch {
	case r.Ending != "" || r.IsFinal():
		return "A finished ticket is read-only."
	case !slices.ContainsFunc(plan, func(task Task) bool { return task.Name == string(topic) && task.Done }):
		return "It is still being written."
	case r.Phase.Order() >= ticket.PhaseImplement.Order() || r.Building() || len(r.Revised()) > 0 || r.Hold == ticket.TakenOver:
		return "The build has begun. Revise spec changes its criteria from here."
	case topic == blueprint && r.Depth() == ticket.Quick:
		return "A Quick ticket is its own one bead."
	}
	return ""
}
