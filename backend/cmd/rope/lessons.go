package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func (c *cli) lessons() *cobra.Command {
	lessons := c.command("lessons", "List the lessons that failures have offered, and those that later runs read", 0, 0, func([]string) error {
		return ask(c, api.Service.Lessons, api.ProjectRef{Project: c.project()}, c.sayLessons)
	})
	change := func(use, short string, most int, method method[api.LessonRequest, api.Lessons], aliases ...string) *cobra.Command {
		command := c.command(use, short, 1, most, func(args []string) (err error) {
			request := api.LessonRequest{Project: c.project()}
			if request.ID, err = strconv.Atoi(args[0]); err != nil {
				return fault.New(fault.Invalid, "%q is not a lesson's number.", ticket.Shorten(args[0], 40))
			}
			if len(args) > 1 {
				request.Text = &args[1]
			}
			return ask(c, method, request, c.sayLessons)
		})
		command.Aliases = aliases
		return command
	}
	lessons.AddCommand(
		change("accept NUMBER [TEXT]", "Have later runs read a lesson, as it is or with your text; also `edit`", 2, api.Service.AcceptLesson, "edit"),
		change("reject NUMBER", "Drop an offer or an accepted lesson; also `remove`", 1, api.Service.DropLesson, "remove"),
	)
	return lessons
}

func (c *cli) sayLessons(lessons api.Lessons) {
	if len(lessons.Offered)+len(lessons.Accepted) == 0 {
		c.say("No lessons. One is offered when a step succeeds after a failed attempt.")
	}
	for _, lesson := range append(lessons.Offered, lessons.Accepted...) {
		standing := "Offered"
		if lesson.Accepted {
			standing = "Accepted"
		}
		c.say("%d  %s, from %s\n%s", lesson.ID, standing, lesson.From, indent(lesson.Text))
	}
}
