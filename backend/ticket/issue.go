package ticket

import (
	"regexp"
	"strings"

	"ropewalk/backend/fault"
)

// Tracker is a service that issues are taken from.
type Tracker string

// The trackers.
const (
	GitHub Tracker = "github"
	Linear Tracker = "linear"
)

// Values lists every tracker.
func (Tracker) Values() []Tracker { return []Tracker{GitHub, Linear} }

// IssueRef names the issue that a ticket was started from.
type IssueRef struct {
	Tracker Tracker `json:"tracker"`
	// Key is like #12 or ENG-12. Repository is GitHub's OWNER/NAME.
	Key        string `json:"key"`
	Repository string `json:"repository,omitempty"`
	URL        string `json:"url"`
}

// Name is the same for every reference to one issue. Its address is not: Linear's holds the title.
func (r *IssueRef) Name() string { return strings.ToLower(r.Repository + r.Key) }

// Check refuses a reference that could be more than a reference in a pull request's text. It accepts nil.
func (r *IssueRef) Check() error {
	if r == nil {
		return nil
	}
	const form = `^(github [\w.-]+/[\w.-]+#\d+|linear [A-Za-z0-9]+-\d+) https?://[^\s\pC<>"]+$`
	if text := string(r.Tracker) + " " + r.Repository + r.Key + " " + r.URL; len(text) > 2000 || !regexp.MustCompile(form).MatchString(text) {
		return fault.New(fault.Invalid, "%q does not name a GitHub or Linear issue.", Shorten(r.Repository+r.Key+" "+r.URL, 80))
	}
	return nil
}

// Closing is the line by which a pull request links the issue, in words that its tracker acts on. It is empty for nil.
func (r *IssueRef) Closing() string {
	switch {
	case r == nil:
		return ""
	case r.Tracker == GitHub:
		return "\nCloses " + r.Repository + r.Key + "\n"
	}
	return "\nCloses " + r.Key + " (<" + r.URL + ">)\n"
}

// Issue is an issue as its tracker gave it. Anyone may have written its text.
type Issue struct {
	Ref      IssueRef `json:"ref"`
	Title    string   `json:"title"`
	Body     string   `json:"body"`
	Labels   []string `json:"labels"`
	Priority int      `json:"priority"`
	// Tickets are the keys of the project's tickets that were started from it, except cancelled ones.
	Tickets []string `json:"tickets"`
}

// Tidy returns the issue with its text as a draft would hold it.
func (i Issue) Tidy() Issue {
	i.Title, i.Body, i.Labels = Shorten(OneLine(i.Title), MaxTitle), Lines(i.Body), Distinct(i.Labels, OneLine)
	if i.Priority < 1 || i.Priority > 5 {
		i.Priority = DefaultPriority
	}
	return i
}

// IssuePage is part of a list of issues. Next asks for the following part, and is empty on the last.
type IssuePage struct {
	Issues []Issue `json:"issues"`
	Next   string  `json:"next"`
}

// IssuesPerPage is how many issues a tracker is asked for at once.
const IssuesPerPage = 50
