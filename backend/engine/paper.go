package engine

import (
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// revise saves the next version of a planning document, which stays made from the same inputs.
func (c *change) revise(topic artifact.Topic, paper artifact.Paper, by ticket.Actor) error {
	name := flow.Name(topic, flow.Compose)
	return c.add(name, c.Artifacts[name].Inputs, paper, by)
}

// editPaper lets the user change a document. Whatever depends on it is then done again.
func (e *Engine) editPaper(key string, topic artifact.Topic, edit func(*change, artifact.Paper) (artifact.Paper, error)) error {
	return e.edit(key, func(c *change) error {
		if lock := c.Locked(topic); lock != "" {
			return fault.New(fault.Refused, "The %s of %s cannot be edited. %s", topic, c.Key, lock)
		}
		e.guests[c.Key] = true
		paper := c.Paper(topic)
		next, err := edit(c, *paper)
		if err != nil || next.YAML(topic) == paper.YAML(topic) {
			return err
		}
		stillAsking := c.Stop.Interviewing() && len(next.Interview.Batch()) > 0
		if c.Stop != nil && c.Stop.Reason != ticket.ForCeiling {
			c.release()
			if !stillAsking {
				c.Stop, c.Revisit = nil, flow.Name(topic, flow.Approve)
			}
		}
		if next.Interview != nil && len(next.Interview.Batch()) > 0 {
			c.OpenGate(ticket.GateInterview)
		}
		return c.revise(topic, next, ticket.User)
	})
}

// SavePaper replaces the version that the user edited, unless a newer one has come since.
func (e *Engine) SavePaper(key string, topic artifact.Topic, number int, content artifact.Content) error {
	return e.editPaper(key, topic, func(c *change, paper artifact.Paper) (artifact.Paper, error) {
		if latest := c.Artifacts[string(topic)].Number; number != latest {
			return paper, fault.New(fault.Stale, "You edited version %d of the %s, and it is now at version %d.", number, topic, latest).
				WithRemedy("Look at the new version, then make your edit again.")
		}
		if content.Diagnosis != nil {
			content.Diagnosis.Test = paper.Diagnosis.Test
		}
		if spec := content.Spec; spec != nil && !slices.Equal(spec.FullAnswers, paper.Spec.FullAnswers) {
			spec.Assumptions = artifact.Assumptions(spec.Fill(c.Answers()))
		}
		next := paper.Next(artifact.Edited, content)
		next.Gaps = nil
		return next, content.Check(c.Rules(topic)).Err()
	})
}

// Reply is what the user does with one question: answered, skipped, or open to restore it.
type Reply struct {
	ID       string            `json:"id"`
	Standing artifact.Standing `json:"standing"`
	Answer   []string          `json:"answer"`
}

// AnswerInterview records replies, all or none. The next batch is there when it returns.
func (e *Engine) AnswerInterview(key string, replies []Reply) error {
	return e.editPaper(key, artifact.OfInterview, func(_ *change, paper artifact.Paper) (artifact.Paper, error) {
		content := artifact.Content{Interview: paper.Interview.With(nil, false)}
		for _, reply := range replies {
			exchange := content.Interview.Find(reply.ID)
			if exchange == nil {
				return paper, fault.New(fault.NotFound, "The interview has no question %q.", ticket.Shorten(reply.ID, 40))
			}
			asked := slices.Concat(paper.Interview.Applicable(), content.Interview.Applicable())
			if reply.Standing == artifact.Answered && !slices.ContainsFunc(asked, func(other artifact.Exchange) bool { return other.ID == exchange.ID }) {
				return paper, fault.New(fault.Refused, "%s is asked only when %s is answered with %q.", exchange.ID, exchange.When.Question, exchange.When.Option)
			}
			if err := ticket.CheckLength("answer", strings.Join(reply.Answer, ""), ticket.MaxText); err != nil {
				return paper, err
			}
			exchange.Standing, exchange.Answer = reply.Standing, nil
			for _, answer := range reply.Answer {
				if answer = ticket.Lines(answer); answer != "" && reply.Standing == artifact.Answered {
					exchange.Answer = append(exchange.Answer, exchange.Option(answer))
				}
			}
		}
		return paper.Next(artifact.Progressed, content), content.Check(artifact.Rules{}).Err()
	})
}

// concludeInterview settles all open questions. Skipping them also skips coverage, straight to approval.
func (c *change) concludeInterview(action board.Action) error {
	paper, standing := c.Paper(artifact.OfInterview), artifact.Answered
	if action == board.SkipAll {
		paper.Covered, standing = true, artifact.Skipped
	}
	c.Revisit = flow.Name(artifact.OfInterview, flow.Approve)
	return c.revise(artifact.OfInterview, paper.Next(artifact.Progressed, artifact.Content{Interview: paper.Interview.Conclude(standing)}), ticket.User)
}

// requestRevision asks for the version after this one. Without a comment, it is to close the gaps.
func (c *change) requestRevision(topic string, version int, comment string) {
	if c.Requests == nil {
		c.Requests = map[string]ticket.Request{}
	}
	c.Requests[topic] = ticket.Request{Version: version, Text: comment}
}

// handOver moves a ticket to a lane that runs by itself. Only the gates in its settings still stop it.
func (c *change) handOver(lane ticket.Lane) {
	c.Lane, c.Opened = lane, slices.Clip(c.Opened[:0])
	if lane == ticket.Loop {
		c.Hold = ticket.Enrolled
	}
}
