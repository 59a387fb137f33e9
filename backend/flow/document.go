package flow

import (
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// document returns the rows that make one planning document from some inputs. It is the council: Standard has one
// member, so no vote; and a document that is taken as filed, or a diagnosis, starts at Compose.
func (l *layout) document(topic artifact.Topic, phase ticket.Phase, inputs row) []row {
	name := func(steps ...string) (names []string) {
		for _, step := range steps {
			names = append(names, Name(topic, step))
		}
		return names
	}
	drafted := drafts(topic)
	has := func(test func(*layout, *artifact.Paper) bool) func(*layout) bool {
		return func(l *layout) bool { return l.done(Name(topic, Compose)) && test(l, l.paper(topic)) }
	}
	approve := row{
		step: Approve, after: name(Compose, Ask, Audit, Revise, Expand), light: true,
		also: func(l *layout) any { return l.Artifacts[string(topic)].Number },
		when: func(l *layout) bool { return l.lastOf(topic) == Name(topic, Approve) },
	}
	if topic == spec {
		approve.after = append(approve.after, Name(interview, Approve))
	}
	composes := topic == diagnosis || drafted(l) && len(l.Seats(topic)) > 1
	rows := []row{
		{step: Draft, when: drafted, needs: inputs.needs, after: inputs.after, also: inputs.also, each: members},
		{step: Quorum, when: drafted, needs: name(Draft), light: true},
		{step: Vote, when: func(l *layout) bool { return drafted(l) && len(l.Seats(topic)) > 1 }, needs: name(Draft), after: name(Quorum), each: voters},
		{step: Tally, when: drafted, needs: name(Draft, Vote), after: name(Quorum), light: true},
		{step: Compose, needs: slices.Concat(inputs.needs, name(Draft, Tally)), after: inputs.after, also: inputs.also, light: !composes},
		{step: Ask, when: has(asks), pending: true, light: true},
		{step: Adapt, when: has(adapts), also: settledAnswers},
		{step: Audit, when: has(audits), needs: name(Compose), after: name(Ask), pending: topic == interview},
		{step: Revise, when: has(func(l *layout, _ *artifact.Paper) bool { return l.revises(topic) }), needs: name(Compose), pending: true},
		{step: Expand, when: has(expands), needs: name(Compose)},
		approve,
	}
	for i := range rows {
		rows[i].topic, rows[i].phase, rows[i].agent = topic, phase, !rows[i].light
	}
	return rows
}

// lastOf names the step that ends a topic. A Quick ticket is its own blueprint, with nothing to approve.
func (l *layout) lastOf(topic artifact.Topic) string {
	if topic == blueprint && l.Depth() == ticket.Quick {
		return Name(topic, Compose)
	}
	return Name(topic, Approve)
}

func asks(_ *layout, paper *artifact.Paper) bool {
	return paper.Interview != nil && len(paper.Interview.Batch()) > 0
}

// adapts is true while the user has strayed from a recommendation, and questions that they have not seen could change.
func adapts(l *layout, paper *artifact.Paper) bool {
	if !asks(l, paper) {
		return false
	}
	_, unshown := paper.Interview.Shown()
	return len(unshown) > 0 && slices.ContainsFunc(paper.Interview.Having(artifact.Answered), func(exchange artifact.Exchange) bool {
		return !slices.Equal(exchange.Answer, exchange.Recommended)
	})
}

// audits leaves alone what the user wrote or edited, and a diagnosis, which the app tests instead.
func audits(_ *layout, paper *artifact.Paper) bool {
	return paper.Diagnosis == nil && !paper.Covered && paper.Origin != artifact.AsFiled && paper.Origin != artifact.Edited
}

func expands(l *layout, paper *artifact.Paper) bool {
	return paper.Blueprint != nil && audits(l, paper) && !l.revises(blueprint)
}

// revises is true when the user has asked for it, or coverage has found gaps and has passes left.
func (l *layout) revises(topic artifact.Topic) bool {
	passes := map[artifact.Topic]int{spec: l.Settings.SpecPasses, blueprint: l.Settings.BlueprintPasses}[topic]
	return l.Request(topic) != nil || len(l.Gaps(topic)) > 0 && l.paper(topic).Audits+1 < passes
}

func settledAnswers(l *layout) any {
	if paper := l.paper(interview); paper != nil && l.Interviews() {
		return paper.Interview.Settled()
	}
	return nil
}

func members(l *layout, task Task) (tasks []Task) {
	for seat := range l.Seats(task.Topic) {
		task.Name, task.Seat = SeatName(task.Topic, task.Step, seat), seat
		tasks = append(tasks, task)
	}
	return tasks
}

// voters are the members who handed in a draft. A lone draft needs no vote.
func voters(l *layout, task Task) []Task {
	if !l.done(Name(task.Topic, Quorum)) {
		return members(l, task)
	}
	handedIn := l.Contributions(task.Topic, Draft)
	return slices.DeleteFunc(members(l, task), func(voter Task) bool { return len(handedIn.Valid()) < 2 || handedIn[voter.Seat].Failure != "" })
}

// convene applies the quorum to the members' tasks. Those who failed are asked again after a Retry, and once enough
// have handed in, the rest become stragglers.
func (l *layout) convene(tasks []Task) {
	topic, step := tasks[0].Topic, tasks[0].Step
	handedIn, valid, slowest := l.Contributions(topic, step), 0, int64(0)
	for i, task := range tasks {
		switch contribution := handedIn[task.Seat]; {
		case !task.Done:
		case contribution.Failure == "":
			valid, slowest = valid+1, max(slowest, contribution.Millis)
		case contribution.Try < l.Tries(topic, step):
			tasks[i].Done, tasks[i].Ready, l.finished[task.Name] = false, true, false
		}
	}
	for i := range tasks {
		tasks[i].Straggler, tasks[i].Usual = valid >= l.QuorumOf(topic), time.Duration(slowest)*time.Millisecond
	}
}
