package service

import (
	"context"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/engine"
	"ropewalk/backend/fault"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// SavePaper implements api.Service.
func (s *Service) SavePaper(ctx context.Context, request api.SavePaperRequest) (saved api.Saved, err error) {
	view, err := s.stageOf(request.StageRequest)
	if err != nil {
		return saved, err
	}
	record, topic := view.Record, view.topic
	// A structured edit goes through YAML too, so that both are tidied and checked alike.
	text := request.YAML
	if request.Content != nil {
		text = request.Content.YAML(topic)
	}
	saved.Content, saved.Problems = artifact.ParseYAML(topic, text, record.Rules(topic))
	if saved.YAML = text; len(saved.Problems) > 0 || request.CheckOnly {
		return saved, nil
	}
	if err = s.open(record.Key); err == nil {
		err = s.engine.SavePaper(record.Key, topic, request.Number, saved.Content)
	}
	if err != nil {
		return saved, err
	}
	return saved, s.engine.Settled(ctx, record.Key)
}

// AnswerInterview implements api.Service.
func (s *Service) AnswerInterview(ctx context.Context, request api.AnswersRequest) (api.Stage, error) {
	asked := api.StageRequest{Key: request.Key, Topic: artifact.OfInterview}
	view, err := s.stageOf(asked)
	replies := make([]engine.Reply, len(request.Replies))
	for i, reply := range request.Replies {
		if replies[i] = engine.Reply(reply); reply.Standing == artifact.Assumed {
			err = fault.New(fault.Invalid, "A reply is answered, skipped or open.")
		}
	}
	if err == nil {
		err = s.open(view.Key)
	}
	if err == nil {
		err = s.engine.AnswerInterview(view.Key, replies)
	}
	if err == nil {
		err = s.engine.Settled(ctx, view.Key)
	}
	if err != nil {
		return api.Stage{}, err
	}
	return s.Stage(ctx, asked)
}

// Prompts implements api.Service.
func (s *Service) Prompts(ctx context.Context, request api.ProjectRef) (prompts api.Prompts, err error) {
	var project ticket.Project
	if project, err = s.project(ctx, request.Project); err != nil {
		return prompts, err
	}
	templates, problem := step.Place{Project: project}.Prompts().List()
	for _, template := range templates {
		prompts.Templates = append(prompts.Templates, api.Prompt(template))
	}
	prompts.Problem = fault.From(problem)
	return prompts, nil
}
