package service

import (
	"context"

	"ropewalk/backend/api"
	"ropewalk/backend/ticket"
)

// Lessons implements api.Service.
func (s *Service) Lessons(ctx context.Context, ref api.ProjectRef) (api.Lessons, error) {
	project, err := s.project(ctx, ref.Project)
	return api.Lessons{Offered: project.LessonsThat(false), Accepted: project.LessonsThat(true), Limit: ticket.MaxLesson}, err
}

// AcceptLesson implements api.Service.
func (s *Service) AcceptLesson(ctx context.Context, request api.LessonRequest) (api.Lessons, error) {
	return s.editLessons(ctx, request.Project, func(p *ticket.Project) error { return p.AcceptLesson(request.ID, request.Text) })
}

// DropLesson implements api.Service.
func (s *Service) DropLesson(ctx context.Context, request api.LessonRequest) (api.Lessons, error) {
	return s.editLessons(ctx, request.Project, func(p *ticket.Project) error { return p.DropLesson(request.ID) })
}

func (s *Service) editLessons(ctx context.Context, ref string, edit func(*ticket.Project) error) (api.Lessons, error) {
	project, err := s.project(ctx, ref)
	if err == nil {
		err = s.engine.EditProject(project.ID, edit)
	}
	if err != nil {
		return api.Lessons{}, err
	}
	return s.Lessons(ctx, api.ProjectRef{Project: project.Key})
}
