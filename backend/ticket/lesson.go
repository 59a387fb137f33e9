package ticket

import (
	"slices"
	"time"

	"ropewalk/backend/fault"
)

// The limits on lessons, which keep them a small part of every prompt.
const (
	MaxLesson  = 600
	MaxLessons = 30
)

// Lesson is a short note for a project's later runs. They read it only once the user has accepted it.
type Lesson struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	// From is the ticket whose failure it comes from.
	From     string    `json:"from"`
	Accepted bool      `json:"accepted"`
	At       time.Time `json:"at"`
}

// Offer adds a lesson that is not there yet. Past the limit, the oldest offer goes.
func (p *Project) Offer(text, from string, at time.Time) {
	text = Shorten(text, MaxLesson)
	if text == "" || slices.ContainsFunc(p.Lessons, func(other Lesson) bool { return other.Text == text }) {
		return
	}
	if len(p.LessonsThat(false)) >= MaxLessons {
		oldest := slices.IndexFunc(p.Lessons, func(lesson Lesson) bool { return !lesson.Accepted })
		p.Lessons = slices.Delete(p.Lessons, oldest, oldest+1)
	}
	p.LastLesson++
	p.Lessons = append(p.Lessons, Lesson{ID: p.LastLesson, Text: text, From: from, At: at})
}

// LessonsThat lists the lessons that are accepted, or those that are only offered.
func (p *Project) LessonsThat(accepted bool) []Lesson {
	return slices.DeleteFunc(slices.Clone(p.Lessons), func(lesson Lesson) bool { return lesson.Accepted != accepted })
}

func (p *Project) findLesson(id int) (int, error) {
	if at := slices.IndexFunc(p.Lessons, func(lesson Lesson) bool { return lesson.ID == id }); at >= 0 {
		return at, nil
	}
	return 0, fault.New(fault.NotFound, "%s has no lesson %d.", p.Key, id).WithRemedy("`rope lessons` lists them.")
}

// AcceptLesson accepts a lesson, as it stands or with another text.
func (p *Project) AcceptLesson(id int, text *string) error {
	at, err := p.findLesson(id)
	if err != nil {
		return err
	}
	lesson := p.Lessons[at]
	if text != nil {
		lesson.Text = Lines(*text)
	}
	switch {
	case lesson.Text == "":
		return fault.New(fault.Invalid, "A lesson needs a text.")
	case !lesson.Accepted && len(p.LessonsThat(true)) >= MaxLessons:
		return fault.New(fault.TooLarge, "%s has reached the limit of %d lessons.", p.Key, MaxLessons).WithRemedy("Remove one first.")
	}
	if err := CheckLength("lesson", lesson.Text, MaxLesson); err != nil {
		return err
	}
	lesson.Accepted = true
	p.Lessons[at] = lesson
	return nil
}

// DropLesson rejects an offer, or removes an accepted lesson.
func (p *Project) DropLesson(id int) error {
	at, err := p.findLesson(id)
	if err == nil {
		p.Lessons = slices.Delete(p.Lessons, at, at+1)
	}
	return err
}
