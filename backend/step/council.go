package step

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// ErrLate ends the run of a member whose grace is over.
var ErrLate = fault.New("late", "The others had finished, and its grace ran out.")

const codeNoQuorum = "no_quorum"

// inCouncil reports whether the task is one member's among several, so that the council can go on without it.
func (j *Job) inCouncil() bool {
	return (j.Task.Step == flow.Draft || j.Task.Step == flow.Vote) && len(j.record().Seats(j.Task.Topic)) > 1
}

// contribute records a member's draft or ballot, or why it is left out.
func (j *Job) contribute(work func(ticket.Seat, *artifact.Contribution) error) (Outcome, error) {
	record, started := j.record(), time.Now()
	one := artifact.Contribution{Seat: j.Task.Seat}
	err := work(record.Seats(j.Task.Topic)[j.Task.Seat], &one)
	one.Millis = time.Since(started).Milliseconds()
	if err == nil || !j.inCouncil() {
		return Outcome{Document: one}, err
	}
	failure := fault.From(err).Message
	if short, ok := errors.AsType[*cutShort](err); ok {
		stop := short.Stop
		switch {
		case stop != nil && stop.Reason == ticket.ForTime && j.Task.Straggler:
			failure = stop.Text
		case stop != nil && stop.Reason == ticket.ForFailure && stop.Error.Code != codeRequalifyLimit:
			failure = stop.Error.Message
		default:
			return Outcome{}, err
		}
	}
	return Outcome{Failed: true, Document: artifact.Contribution{Seat: j.Task.Seat, Failure: failure, Try: record.Tries(j.Task.Topic, j.Task.Step)}}, nil
}

func (j *Job) draft(ctx context.Context) (Outcome, error) {
	return j.contribute(func(seat ticket.Seat, one *artifact.Contribution) (err error) {
		one.Draft, err = j.write(ctx, seat)
		return err
	})
}

func (j *Job) drafts() flow.Contributions { return j.record().Contributions(j.Task.Topic, flow.Draft) }

func (j *Job) quorum(context.Context) (Outcome, error) {
	return Outcome{Document: artifact.Receipt{}}, j.requireQuorum(j.drafts(), "draft")
}

func (j *Job) requireQuorum(all flow.Contributions, what string) error {
	record, valid := j.record(), len(all.Valid())
	needed := record.QuorumOf(j.Task.Topic)
	if valid >= needed {
		return nil
	}
	var reasons []string
	for _, one := range all {
		if one.Failure != "" {
			reasons = append(reasons, fmt.Sprintf("Member %d (%s): %s", one.Seat+1, record.Seats(j.Task.Topic)[one.Seat], one.Failure))
		}
	}
	return fault.New(codeNoQuorum, "The council has %s of the %d that it needs.", ticket.Count(valid, "valid "+what), needed).
		WithRemedy("Retry asks only the members who failed. Another seat takes the place of the first of them.").
		WithDetail(strings.Join(reasons, "\n"))
}

// nameless is a draft as another member sees it.
type nameless struct {
	Letter, Text string
	// Reasons are what the voters said of it.
	Reasons []string
	seat    int
}

// shuffled letters the drafts in an order that depends only on the seed, so that a continued conversation sees the same.
func shuffled(topic artifact.Topic, drafts flow.Contributions, seed ...any) []nameless {
	drafts = slices.SortedFunc(slices.Values(drafts), func(a, b artifact.Contribution) int {
		return strings.Compare(artifact.Hash(seed, a.Seat), artifact.Hash(seed, b.Seat))
	})
	lettered := make([]nameless, len(drafts))
	for i, draft := range drafts {
		lettered[i] = nameless{Letter: string(rune('A' + i)), Text: draft.Draft.ForModel(topic), seat: draft.Seat}
	}
	return lettered
}

type ballot struct {
	Marks []struct {
		Draft  string `json:"draft" jsonschema:"The draft's letter."`
		Reason string `json:"reason" jsonschema:"Its best idea and its worst flaw, in two sentences."`
		Scores []int  `json:"scores" jsonschema:"Five whole numbers from 1 (poor) to 10 (excellent), in the order of the measures."`
	} `json:"marks" jsonschema:"One for every draft."`
}

func (b ballot) check(drafts []nameless, measures int) (problems artifact.Problems) {
	times := map[int]int{}
	for i, mark := range b.Marks {
		path, seat := fmt.Sprint("marks.", i), seatOf(drafts, mark.Draft)
		if times[seat]++; seat < 0 {
			problems.Add(path+".draft", "There is no draft %q.", mark.Draft)
		}
		if len(mark.Scores) != measures || slices.Min(mark.Scores) < 1 || slices.Max(mark.Scores) > 10 {
			problems.Add(path+".scores", "Give exactly %d scores, each from 1 to 10.", measures)
		}
		if strings.TrimSpace(mark.Reason) == "" {
			problems.Add(path+".reason", "This must not be empty.")
		}
	}
	for _, draft := range drafts {
		if times[draft.seat] != 1 {
			problems.Add("marks", "Score draft %s exactly once.", draft.Letter)
		}
	}
	return problems
}

func (j *Job) ballotBrief() brief {
	return brief{Rubric: artifact.Rubric(j.Task.Topic), Drafts: shuffled(j.Task.Topic, j.drafts().Valid(), j.Ticket.Key, j.Task.Name)}
}

func (j *Job) vote(ctx context.Context) (Outcome, error) {
	return j.contribute(func(seat ticket.Seat, one *artifact.Contribution) error {
		b := j.ballotBrief()
		cast, err := converse(ctx, j, talk[ballot]{
			title: "Vote on the " + string(j.Task.Topic), seat: seat, prompt: "vote", brief: b,
			check: func(cast ballot) artifact.Problems { return cast.check(b.Drafts, len(b.Rubric)) },
		})
		for _, mark := range cast.Marks {
			one.Ballot = append(one.Ballot, artifact.Mark{Draft: seatOf(b.Drafts, mark.Draft), Scores: mark.Scores, Reason: mark.Reason})
		}
		return err
	})
}

func (j *Job) tally(context.Context) (Outcome, error) {
	var authors []int
	var ballots flow.Contributions
	cast := j.record().Contributions(j.Task.Topic, flow.Vote)
	for _, draft := range j.drafts().Valid() {
		authors, ballots = append(authors, draft.Seat), append(ballots, cast[draft.Seat])
	}
	if len(authors) == 1 {
		return made(artifact.Tally{Winner: authors[0]})
	}
	return Outcome{Document: artifact.Count(artifact.Rubric(j.Task.Topic), authors, ballots.Valid())}, j.requireQuorum(ballots, "ballot")
}

// refine has the winner take the best of the other drafts. A lone draft stands as it is.
func (j *Job) refine(ctx context.Context) (paper artifact.Paper, err error) {
	topic, drafts := j.Task.Topic, j.drafts()
	tally := artifact.Get[artifact.Tally](j.Artifacts, flow.Name(topic, flow.Tally))
	paper = artifact.Paper{Content: drafts[tally.Winner].Draft, Origin: artifact.Drafted, Author: tally.Winner}
	others := slices.DeleteFunc(drafts.Valid(), func(draft artifact.Contribution) bool { return draft.Seat == tally.Winner })
	if len(others) == 0 {
		return paper, nil
	}
	b := brief{Document: paper.ForModel(topic), Drafts: shuffled(topic, others, j.Ticket.Key)}
	for _, cell := range tally.Cells {
		if at := slices.IndexFunc(b.Drafts, func(draft nameless) bool { return draft.seat == cell.Draft }); at >= 0 {
			b.Drafts[at].Reasons = append(b.Drafts[at].Reasons, cell.Reason)
		} else {
			b.Remarks = append(b.Remarks, cell.Reason)
		}
	}
	paper.Origin = artifact.Refined
	paper.Content, paper.Changes, err = j.rework(ctx, "refine", j.record().Seats(topic)[tally.Winner], b)
	return paper, err
}
