package service

import (
	"context"
	"slices"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// stageOf finds the topic that a request names. Without one, it is that of the ticket's stop, or its latest document.
func (s *Service) stageOf(request api.StageRequest) (v stageView, err error) {
	if v.Record, err = s.store.Record(request.Key); err != nil {
		return v, err
	}
	plan := flow.Plan(v.Uncancelled())
	var topics []string
	for _, task := range plan {
		if task.Step == flow.Compose && !v.IsDraft() {
			if topics = append(topics, task.Name); v.topic == "" || task.Done {
				v.topic = task.Topic
			}
		}
	}
	if v.Stop != nil && slices.Contains(topics, v.Stop.Topic) {
		v.topic = artifact.Topic(v.Stop.Topic)
	}
	switch v.topic, err = ticket.Parse("document", request.Topic, v.topic); {
	case err != nil:
		return v, err
	case len(topics) == 0:
		return v, fault.New(fault.NotFound, "%s has not started, so nothing is planned yet.", v.Key)
	case !slices.Contains(topics, string(v.topic)):
		return v, fault.New(fault.NotFound, "%s has no %s.", v.Key, v.topic).WithRemedy("It has: %s.", strings.Join(topics, ", "))
	}
	v.tasks = slices.DeleteFunc(plan, func(task flow.Task) bool { return task.Topic != v.topic })
	return v, nil
}

// Stage implements api.Service.
func (s *Service) Stage(_ context.Context, request api.StageRequest) (api.Stage, error) {
	view, err := s.stageOf(request)
	if err != nil {
		return api.Stage{}, err
	}
	record, topic := view.Record, view.topic
	stage := api.Stage{
		Topic: topic, Tracks: view.tracks(), Members: view.members(), Rubric: artifact.Rubric(topic),
		Approved: view.activity(flow.Approve) == api.Complete, Locked: record.Locked(topic), Redoes: redoes(record, topic),
	}
	if tally := artifact.Get[artifact.Tally](record.Artifacts, flow.Name(topic, flow.Tally)); view.activity(flow.Tally) == api.Complete && len(tally.Cells) > 0 {
		stage.Tally = tally
	}
	if stage.Versions, err = s.versions(view); err != nil || view.activity(flow.Compose) != api.Complete {
		return stage, err
	}
	stage.Current, stage.Gaps = &stage.Versions[len(stage.Versions)-1], record.Gaps(topic)
	for _, revision := range record.Revised() {
		if topic != artifact.OfInterview {
			stage.Revised = append(stage.Revised, revision.Changes...)
		}
	}
	switch paper := stage.Current; {
	case paper.Interview != nil:
		stage.Batch, stage.Settled = paper.Interview.Batch(), paper.Interview.Settled()
		stage.Remaining = len(paper.Interview.Having(artifact.Open)) - len(stage.Batch)
	case paper.Spec != nil:
		stage.FullAnswers = paper.Spec.Fill(record.Answers())
	case paper.Blueprint != nil:
		stage.Criteria = record.PlannedCriteria()
	}
	return stage, nil
}

// stageView reads one topic's tasks.
type stageView struct {
	flow.Record
	topic artifact.Topic
	tasks []flow.Task
}

// activity says how far the tasks of a step have come, or for one seat only. It is empty when there are none.
func (v stageView) activity(step string, seat ...int) (activity api.Activity) {
	for _, task := range v.tasks {
		switch {
		case task.Step != step || len(seat) > 0 && task.Seat != seat[0]:
		case slices.Contains(v.Running, task.Name) || step == flow.Ask && v.Stop.Interviewing() || v.Stop != nil && v.Stop.Step == task.Name:
			return api.Busy
		case !task.Done:
			activity = api.NotYet
		case activity == "":
			activity = api.Complete
		}
	}
	return activity
}

func (v stageView) tracks() (tracks []api.Track) {
	composed := v.activity(flow.Compose) == api.Complete
	// Some steps are in the plan only while there is something for them to do.
	add := func(title string, included bool, steps ...string) {
		activity := api.NotYet
		if composed && (steps[0] != flow.Audit || v.activity(flow.Ask) == "") {
			activity = api.Complete
		}
		for _, step := range steps {
			if own := v.activity(step); own != "" && activity != api.Busy && (own != api.Complete || step == steps[0]) {
				activity = own
			}
		}
		if included {
			tracks = append(tracks, api.Track{Title: title, Activity: activity})
		}
	}
	drafted, council := v.Drafts(v.topic), len(v.Seats(v.topic)) > 1
	add("Draft", drafted, flow.Draft)
	add("Vote", drafted && council, flow.Vote)
	add("Refine", drafted && council, flow.Compose)
	add("Diagnose", v.topic == artifact.OfDiagnosis, flow.Compose, flow.Revise)
	add("Answer", v.topic == artifact.OfInterview, flow.Ask)
	add("Coverage", drafted, flow.Audit, flow.Revise)
	add("Expand", drafted && v.topic == artifact.OfBlueprint, flow.Expand, flow.Revise)
	add("Approve", v.activity(flow.Approve) != "", flow.Approve)
	return tracks
}

func (v stageView) members() (members []api.Member) {
	if !v.Drafts(v.topic) {
		return nil
	}
	drafts, ballots := v.Contributions(v.topic, flow.Draft), v.Contributions(v.topic, flow.Vote)
	for seat, who := range v.Seats(v.topic) {
		member := api.Member{
			Seat: seat, Name: who.String(), Drafting: v.activity(flow.Draft, seat), Voting: v.activity(flow.Vote, seat),
			Steps: []string{flow.SeatName(v.topic, flow.Draft, seat), flow.SeatName(v.topic, flow.Vote, seat)},
		}
		if member.Drafting == api.Complete && drafts[seat].Failure != "" {
			member.Drafting, member.Voting, member.Failure = api.LeftOut, api.LeftOut, drafts[seat].Failure
		} else if member.Drafting == api.Complete {
			member.Draft = &drafts[seat].Draft
		}
		if member.Voting == api.Complete && ballots[seat].Failure != "" {
			member.Voting, member.Failure = api.LeftOut, ballots[seat].Failure
		} else if member.Voting == "" {
			member.Voting = api.NotYet
		}
		members = append(members, member)
	}
	return members
}

// versions lists a document's versions, each with its audit and what changed in it.
func (s *Service) versions(v stageView) (list []api.Version, err error) {
	stored := map[string][]artifact.Version{}
	for _, step := range []string{flow.Compose, flow.Audit, flow.Expand} {
		if stored[step], err = s.store.Versions(v.ID, flow.Name(v.topic, step)); err != nil {
			return nil, err
		}
	}
	var before string
	for i, version := range stored[flow.Compose] {
		then := flow.Record{Ticket: v.Ticket, Artifacts: artifact.Set{version.Name: version}}
		for _, made := range slices.Concat(stored[flow.Audit], stored[flow.Expand]) {
			if made.Inputs == flow.InputsOf(version) {
				then.Artifacts[made.Name] = made
			}
		}
		paper := *then.Paper(v.topic)
		if paper.Origin == artifact.Refined {
			// Only the latest drafts are kept in view, so an earlier round's refinement has nothing to compare with.
			if before = ""; version.Inputs == v.Artifacts[version.Name].Inputs && v.activity(flow.Compose) == api.Complete {
				before = v.Contributions(v.topic, flow.Draft)[paper.Author].Draft.YAML(v.topic)
			}
		}
		text := paper.YAML(v.topic)
		list = append(list, api.Version{
			Number: version.Number, At: version.At, Paper: paper, Summary: paper.Summary(), YAML: text,
			Audit: artifact.Get[artifact.Audit](then.Artifacts, flow.Name(v.topic, flow.Audit)),
		})
		if before != "" {
			list[i].Diff = git.CompareTexts(before, text)
		}
		before = text
	}
	return list, nil
}

// redoes names the later documents that an edit would have written again.
func redoes(record flow.Record, topic artifact.Topic) string {
	var later []string
	for _, other := range topic.Values()[slices.Index(topic.Values(), topic)+1:] {
		if _, made := record.Artifacts[string(other)]; made && record.Drafts(other) {
			later = append(later, "the "+string(other))
		}
	}
	if len(later) == 0 {
		return ""
	}
	return "Saving has " + strings.Join(later, " and ") + " written again."
}
