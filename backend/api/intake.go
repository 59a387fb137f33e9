package api

import "ropewalk/backend/ticket"

// IssuesRequest picks a page of a tracker's open issues. After is the Next of the page before.
type IssuesRequest struct {
	Project string         `json:"project"`
	Tracker ticket.Tracker `json:"tracker"`
	Search  string         `json:"search,omitempty"`
	After   string         `json:"after,omitempty"`
}

// IssueRequest names one issue: 12 or #12 on GitHub, ENG-12 on Linear, or its web address.
type IssueRequest struct {
	Project string `json:"project"`
	Issue   string `json:"issue"`
}

// LinearKey is a personal API key. An empty one removes the saved one.
type LinearKey struct {
	Key string `json:"key"`
}
