package main

import (
	"strings"

	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// onGitHub puts what was last seen of a pull request on one line.
func onGitHub(pull *board.Pull) string {
	if pull == nil {
		return ""
	}
	var parts []string
	if pull.CILabel != "" {
		parts = append(parts, pull.CILabel)
	}
	if len(pull.Comments) > 0 {
		parts = append(parts, ticket.Count(len(pull.Comments), "comment"))
	}
	if pull.Rounds > 0 {
		parts = append(parts, ticket.Count(pull.Rounds, "follow-up round"))
	}
	return strings.Join(parts, ", ")
}

func editedTitle(edited *ticket.PullText) string {
	if edited == nil {
		return ""
	}
	return ticket.OneLine(edited.Title)
}
