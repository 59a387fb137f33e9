package ticket

import (
	"fmt"
	"slices"
	"strings"
)

// CIState is how one of GitHub's checks stands, or all of them together.
type CIState string

// The states, from best to worst.
const (
	NoCI      CIState = ""
	CIPassing CIState = "passing"
	// CIUnfinished may never end by itself: it was cancelled, awaits a person, or is another service's promise.
	CIUnfinished CIState = "unfinished"
	CIRunning    CIState = "running"
	CIFailing    CIState = "failing"
)

// Values lists the states, from best to worst.
func (CIState) Values() []CIState {
	return []CIState{NoCI, CIPassing, CIUnfinished, CIRunning, CIFailing}
}

// PullCheck is a check run or a commit status.
type PullCheck struct {
	Name  string  `json:"name"`
	State CIState `json:"state"`
	URL   string  `json:"url"`
	// Report is what the check says of itself. Job is set when GitHub Actions has its log.
	Report string `json:"-"`
	Job    int64  `json:"-"`
}

// PullComment is a comment on a pull request or on one of its lines, or a review's text.
type PullComment struct {
	ID     string `json:"id"`
	Author string `json:"author"`
	// Trusted says that GitHub has confirmed the author's write access.
	Trusted bool `json:"trusted"`
	// Place is a file and a line, and Hunk the diff that ends there.
	Place string `json:"place"`
	Hunk  string `json:"-"`
	Text  string `json:"text"`
	URL   string `json:"url"`
}

// Sighting is what GitHub showed of an open pull request.
type Sighting struct {
	Head      string        `json:"head,omitempty"`
	Conflicts bool          `json:"conflicts,omitempty"`
	Checks    []PullCheck   `json:"checks,omitempty"`
	Comments  []PullComment `json:"comments,omitempty"`
	// Unread says what the token was not allowed to see.
	Unread string `json:"unread,omitempty"`
}

// CI is the state of the worst check.
func (s Sighting) CI() CIState {
	states, worst := NoCI.Values(), 0
	for _, check := range s.Checks {
		worst = max(worst, slices.Index(states, check.State))
	}
	return states[worst]
}

// PullText is a pull request's title and text.
type PullText struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}

// Watch is what a ticket knows of its proposal, and has done about it.
type Watch struct {
	Sighting
	// Stale says why GitHub could not be read the last time.
	Stale string `json:"stale,omitempty"`
	// TextSeen is the hash of the title and text that were last read. Edited holds them if they are not the app's.
	TextSeen string    `json:"text_seen,omitempty"`
	Edited   *PullText `json:"edited,omitempty"`
	// HasCI says that a check has been seen on one of its commits, so that the next can expect one.
	HasCI bool `json:"has_ci,omitempty"`
	// Outdated says that a merge was refused until the branch holds the latest base.
	Outdated bool `json:"outdated,omitempty"`
	// Queued is the commit that was put into the merge queue, and Held why the merge waits.
	Queued string `json:"queued,omitempty"`
	Held   string `json:"held,omitempty"`
	// Handled names each cause that has had its bead.
	Handled []string `json:"handled,omitempty"`
	// Rounds counts the repairs, and Repairing asks for the next.
	Rounds    int  `json:"rounds,omitempty"`
	Repairing bool `json:"repairing,omitempty"`
}

// Due holds the causes that have had no bead yet.
type Due struct {
	Base     bool
	Checks   []PullCheck
	Comments []PullComment
}

// Any reports whether there is something to repair.
func (d Due) Any() bool { return d.Base || len(d.Checks)+len(d.Comments) > 0 }

func (d Due) String() string {
	var causes []string
	if d.Base {
		causes = append(causes, "a moved base")
	}
	if len(d.Checks) > 0 {
		causes = append(causes, "red CI")
	}
	if len(d.Comments) > 0 {
		causes = append(causes, Count(len(d.Comments), "comment"))
	}
	return strings.Join(causes, ", ")
}

// proposed lists the commits that the ticket has put forward. A carrier pushes none, since its children merge on GitHub.
func (t *Ticket) proposed() []string {
	if t.Kind == Carrier && t.Summary.Proposed != "" {
		return []string{t.Summary.Proposed}
	}
	return t.Pushed
}

// SightingIsCurrent reports whether what was seen is about the commit that the ticket proposed last.
func (t *Ticket) SightingIsCurrent() bool {
	proposed := t.proposed()
	return len(proposed) > 0 && t.Watch.Head == proposed[len(proposed)-1]
}

// InMergeQueue reports whether the commit that the ticket offers was put into GitHub's merge queue.
func (t *Ticket) InMergeQueue() bool {
	return t.Watch.Queued != "" && t.Watch.Queued == t.Summary.Offered
}

// HeadMoved reports whether someone else has pushed to the branch. For a moment after a push, GitHub may still name
// the commit before it.
func (t *Ticket) HeadMoved() bool {
	return t.Watch.Head != "" && !slices.Contains(t.proposed(), t.Watch.Head)
}

// Due returns what there is to repair. On a branch that holds another's commits there is nothing, as a repair would replace them.
func (t *Ticket) Due() (due Due) {
	w := t.Watch
	if !t.Kind.Builds() {
		return due
	}
	if due.Base = w.Outdated && !t.HeadMoved(); !t.SightingIsCurrent() {
		return due
	}
	due.Base = due.Base || w.Conflicts && !w.Has(w.conflict())
	for _, check := range w.Checks {
		if check.State == CIFailing && !w.Has(w.failure(check)) {
			due.Checks = append(due.Checks, check)
		}
	}
	for _, comment := range w.Comments {
		if comment.Trusted && !w.Has(comment.ID) {
			due.Comments = append(due.Comments, comment)
		}
	}
	return due
}

// Has reports whether a cause has had its bead.
func (w Watch) Has(cause string) bool { return slices.Contains(w.Handled, cause) }

func (w Watch) conflict() string { return fmt.Sprintf("conflict:%.12s", w.Head) }

// A check that is run again and fails again is the same failure.
func (w Watch) failure(check PullCheck) string {
	return fmt.Sprintf("check:%.12s:%s", w.Head, check.Name)
}

// Handle records that the causes have had their beads.
func (w *Watch) Handle(due Due) {
	if w.Outdated = false; due.Base && w.Conflicts {
		w.Handled = append(w.Handled, w.conflict())
	}
	for _, check := range due.Checks {
		w.Handled = append(w.Handled, w.failure(check))
	}
	for _, comment := range due.Comments {
		w.Handled = append(w.Handled, comment.ID)
	}
}

// See keeps what a card needs of a sighting: every comment that is due and the latest others, each cut short.
func (w *Watch) See(seen Sighting) {
	const mostOthers, longest = 20, 300
	w.Sighting, w.Stale, w.HasCI = seen, "", w.HasCI || len(seen.Checks) > 0
	w.Checks, w.Comments = nil, nil
	for _, check := range seen.Checks {
		w.Checks = append(w.Checks, PullCheck{Name: check.Name, State: check.State, URL: check.URL})
	}
	for i, comment := range seen.Comments {
		if i >= len(seen.Comments)-mostOthers || comment.Trusted && !w.Has(comment.ID) {
			comment.Text, comment.Hunk = Shorten(comment.Text, longest), ""
			w.Comments = append(w.Comments, comment)
		}
	}
}
