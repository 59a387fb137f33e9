package step

import (
	"context"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// writing is what a model hands in for one topic.
type writing interface{ content() artifact.Content }

type questionnaireWriting struct{ artifact.Questionnaire }

func (w questionnaireWriting) content() artifact.Content {
	return artifact.Content{Interview: artifact.Interview{}.With(w.Questions, false)}
}

type specWriting struct{ artifact.Spec }

func (w specWriting) content() artifact.Content { return artifact.Content{Spec: &w.Spec} }

type specDraft struct {
	specWriting
	contest
}

type blueprintWriting struct{ artifact.Blueprint }

func (w blueprintWriting) content() artifact.Content {
	return artifact.Content{Blueprint: &w.Blueprint}
}

// rules are what a model's document must fit. It has more to meet than the user's edit.
func (j *Job) rules() artifact.Rules {
	record := j.record()
	rules := record.Rules(j.Task.Topic)
	rules.MostQuestions = j.Ticket.Settings.MaxQuestions
	for _, exchange := range record.Answers() {
		if exchange.Standing == artifact.Skipped {
			rules.Skipped = append(rules.Skipped, exchange.ID)
		}
	}
	return rules
}

// write has one seat draft the task's topic.
func (j *Job) write(ctx context.Context, seat ticket.Seat) (artifact.Content, error) {
	switch j.Task.Topic { //nolint:exhaustive // A diagnosis is not drafted.
	case artifact.OfInterview:
		draft, err := converse(ctx, j, draftTalk[questionnaireWriting](j, seat))
		return draft.content(), err
	case artifact.OfBlueprint:
		draft, err := converse(ctx, j, draftTalk[blueprintWriting](j, seat))
		return draft.content(), err
	}
	t := draftTalk[specDraft](j, seat)
	t.check = func(draft specDraft) artifact.Problems {
		if draft.Requalify != "" {
			return nil
		}
		return draft.content().Check(j.rules())
	}
	draft, err := converse(ctx, j, t)
	if err == nil && draft.Requalify != "" {
		err = j.requalify(draft.Requalify)
	}
	return draft.content(), err
}

func draftTalk[T writing](j *Job, seat ticket.Seat) talk[T] {
	return talk[T]{
		title: "Draft the " + string(j.Task.Topic), seat: seat, prompt: "draft",
		check: func(draft T) artifact.Problems { return draft.content().Check(j.rules()) },
	}
}

// reworking is a whole new version, with what changed in it.
type reworking[T writing] struct {
	Document T `json:"document" jsonschema:"The whole new version."`
	Changes  []struct {
		What string `json:"what" jsonschema:"One change, in a sentence."`
		From string `json:"from,omitempty" jsonschema:"The letter of the other draft that it came from, if any."`
	} `json:"changes"`
}

// rework has a seat write the next version of the task's topic, perhaps from the drafts in its brief.
func (j *Job) rework(ctx context.Context, prompt string, seat ticket.Seat, b brief) (artifact.Content, []artifact.Change, error) {
	switch j.Task.Topic { //nolint:exhaustive // A diagnosis is made again, not reworked.
	case artifact.OfInterview:
		return reworkAs[questionnaireWriting](ctx, j, prompt, seat, b)
	case artifact.OfBlueprint:
		return reworkAs[blueprintWriting](ctx, j, prompt, seat, b)
	}
	return reworkAs[specWriting](ctx, j, prompt, seat, b)
}

func reworkAs[T writing](ctx context.Context, j *Job, prompt string, seat ticket.Seat, b brief) (artifact.Content, []artifact.Change, error) {
	result, err := converse(ctx, j, talk[reworking[T]]{
		title: ticket.Capital(prompt) + " the " + string(j.Task.Topic), seat: seat, prompt: prompt, brief: b,
		check: func(result reworking[T]) artifact.Problems {
			problems := result.Document.content().Check(j.rules()).Under("document")
			for _, change := range result.Changes {
				if len(b.Drafts) > 0 && change.From != "" && seatOf(b.Drafts, change.From) < 0 {
					problems.Add("changes", "There is no other draft %q. Give its letter, or leave `from` out.", change.From)
				}
			}
			return problems
		},
	})
	var changes []artifact.Change
	for _, change := range result.Changes {
		changes = append(changes, artifact.Change{What: change.What, From: seatOf(b.Drafts, change.From)})
	}
	return result.Document.content(), changes, err
}

// seatOf returns the author of the draft with a letter, or -1.
func seatOf(drafts []nameless, letter string) int {
	letter = strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(letter)), "DRAFT ")
	if at := slices.IndexFunc(drafts, func(draft nameless) bool { return draft.Letter == letter }); at >= 0 {
		return drafts[at].seat
	}
	return -1
}
