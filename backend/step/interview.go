package step

import (
	"context"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// ask opens the interview for the user. With its gate off, the ticket takes the recommended answers as assumptions.
func (j *Job) ask(context.Context) (Outcome, error) {
	paper := j.paper()
	if !j.Ticket.StopsAt(ticket.GateInterview) {
		return revised(paper.Next(artifact.Progressed, artifact.Content{Interview: paper.Interview.Conclude(artifact.Assumed)})), nil
	}
	title := "The interview is open"
	if paper.Interview.Batch()[0].FollowUp {
		title = "The interview has follow-ups"
	}
	return Outcome{Stop: &ticket.Stop{
		Reason: ticket.ForQuestion, Gate: ticket.GateInterview, Topic: string(artifact.OfInterview), Title: title,
		Text: "Your answers decide what gets built. Each question has a recommended answer, and any can be skipped.",
	}}, nil
}

// questioning returns the talk for questions that are to follow those of an interview, at most so many.
func questioning[T any](interview artifact.Interview, most int, questions func(T) []artifact.Question) talk[T] {
	return talk[T]{
		brief: brief{Document: artifact.ToYAML(interview), Most: most},
		check: func(result T) artifact.Problems {
			asked := questions(result)
			problems := artifact.Content{Interview: interview.With(asked, false)}.Check(artifact.Rules{}).Shift("questions", -len(interview.Questions))
			if len(asked) > most {
				problems.Add("questions", "Ask at most %s.", ticket.Count(most, "question"))
			}
			return problems
		},
	}
}

func questionsOf(asked artifact.Questionnaire) []artifact.Question { return asked.Questions }

// adapt fits the questions that the user has not seen to their answers so far. If it fails, those stay as they are.
func (j *Job) adapt(ctx context.Context) (Outcome, error) {
	paper := j.paper()
	shown, unshown := paper.Interview.Shown()
	t := questioning(shown, max(len(unshown), j.Ticket.Settings.MaxQuestions-len(shown.Questions)), questionsOf)
	t.title, t.seat, t.prompt, t.brief.Upcoming = "Adapt the interview", j.author(), "adapt", artifact.ToYAML(unshown)
	adapted, err := converse(ctx, j, t)
	if err != nil {
		return Outcome{Document: artifact.Receipt{}, Failed: true}, nil
	}
	outcome := revised(paper.Next(artifact.Progressed, artifact.Content{Interview: shown.With(adapted.Questions, paper.Audits > 0)}))
	outcome.Document = artifact.Receipt{}
	return outcome, nil
}

type interviewAudit struct {
	Questions []artifact.Question `json:"questions" jsonschema:"Follow-up questions that close gaps. Empty if it is covered."`
	Unasked   []string            `json:"unasked,omitempty" jsonschema:"Only gaps that your questions have no room for: each in one sentence."`
}

// auditInterview adds follow-ups within the budget. What does not fit stays as gaps.
func (j *Job) auditInterview(ctx context.Context, auditor ticket.Seat) (Outcome, error) {
	paper, settings := j.paper(), j.Ticket.Settings
	budget := (settings.MaxQuestions*settings.FollowUpPercent + 99) / 100
	for _, exchange := range paper.Interview.Questions {
		if exchange.FollowUp {
			budget--
		}
	}
	t := questioning(*paper.Interview, max(budget, 0), func(audit interviewAudit) []artifact.Question { return audit.Questions })
	t.title, t.seat, t.prompt = "Audit the interview", auditor, "audit_interview"
	audit, err := converse(ctx, j, t)
	next := paper.Next(artifact.Progressed, artifact.Content{Interview: paper.Interview.With(audit.Questions, true)})
	next.Audits, next.Gaps = paper.Audits+1, audit.Unasked
	next.Covered = len(audit.Questions) == 0 || next.Audits >= settings.InterviewPasses
	outcome := revised(next)
	if outcome.Note = (artifact.Audit{Gaps: audit.Unasked}).Handoff(); len(audit.Questions) > 0 {
		outcome.Note = "Coverage added " + ticket.Count(len(audit.Questions), "follow-up")
	}
	return outcome, err
}

// askFurther adds the questions that the user's comment, or the gaps, call for. The user asked, so no budget applies.
func (j *Job) askFurther(ctx context.Context, b brief) (artifact.Paper, error) {
	paper := j.paper()
	t := questioning(*paper.Interview, j.Ticket.Settings.MaxQuestions, questionsOf)
	t.title, t.seat, t.prompt = "Extend the interview", j.author(), "extend_interview"
	t.brief.Comment, t.brief.Remarks = b.Comment, b.Remarks
	asked, err := converse(ctx, j, t)
	next := paper.Next(artifact.Revised, artifact.Content{Interview: paper.Interview.With(asked.Questions, true)})
	next.Gaps, next.Covered = nil, false
	return next, err
}
