package intake

import (
	"regexp"
	"strings"

	"ropewalk/backend/ticket"
)

// Name is an issue as a person names it.
type Name struct {
	Tracker ticket.Tracker
	// ID is GitHub's number, or Linear's key. Repository is set when the name gave one.
	ID, Repository string
}

// ParseName reads 12, #12, acme/shop#12, ENG-12, or the web address of an issue.
func ParseName(text string) (Name, bool) {
	text = strings.TrimSpace(text)
	const repository = `([\w.-]+/[\w.-]+)`
	onGitHub := regexp.MustCompile(`^(?:` + repository + `?#)?(\d{1,9})$|^https?://[^/]+/` + repository + `/issues/(\d{1,9})(?:[/?#]|$)`)
	if match := onGitHub.FindStringSubmatch(text); match != nil {
		return Name{Tracker: ticket.GitHub, ID: match[2] + match[4], Repository: match[1] + match[3]}, true
	}
	const key = `([A-Za-z0-9]+-\d{1,9})`
	if match := regexp.MustCompile(`^` + key + `$|^https?://[^/]+/[^/]+/issue/` + key + `(?:[/?#]|$)`).FindStringSubmatch(text); match != nil {
		return Name{Tracker: ticket.Linear, ID: strings.ToUpper(match[1] + match[2])}, true
	}
	return Name{}, false
}
