package artifact

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// QAItem is one thing for a person to try.
type QAItem struct {
	Title    string   `json:"title" jsonschema:"What is tried, in a few words."`
	Steps    []string `json:"steps" jsonschema:"What to do, one action each."`
	Expected string   `json:"expected" jsonschema:"What they should see."`
	Criteria []string `json:"criteria" jsonschema:"The ids of the acceptance criteria that it shows."`
}

// Checklist is one round of Manual QA. Its items are numbered from 1.
type Checklist struct {
	Items []QAItem `json:"items"`
}

// Handoff implements Document.
func (c Checklist) Handoff() string { return "Checklist: " + ticket.Count(len(c.Items), "item") }

// Check lists what is wrong with a model's checklist.
func (c Checklist) Check(criteria []Criterion) (problems Problems) {
	if len(c.Items) == 0 || len(c.Items) > 50 {
		problems.Add("items", "Give from 1 to 50 items.")
	}
	for i, item := range c.Items {
		problems.require(at("items", i, "title"), item.Title)
		problems.require(at("items", i, "expected"), item.Expected)
		problems.requireCriteria(at("items", i, "criteria"), item.Criteria, criteria)
	}
	return problems
}

// QAStatus is what the user made of an item.
type QAStatus string

// The statuses.
const (
	QAPending     QAStatus = "pending"
	QAPass        QAStatus = "pass"
	QAWaive       QAStatus = "waive"
	QAFail        QAStatus = "fail"
	QAImprovement QAStatus = "improvement"
)

// Values lists every status.
func (QAStatus) Values() []QAStatus {
	return []QAStatus{QAPending, QAPass, QAWaive, QAFail, QAImprovement}
}

// QAEntry is what the user entered for an item. Files are names in the ticket's evidence folder.
type QAEntry struct {
	Status QAStatus `json:"status"`
	Note   string   `json:"note"`
	Links  []string `json:"links"`
	Files  []string `json:"files"`
}

// QARound is a checklist with what was entered, one entry for each item.
type QARound struct {
	// Number is the version of its checklist, and Tree what was tried.
	Number  int       `json:"number"`
	Tree    string    `json:"tree"`
	Items   []QAItem  `json:"items"`
	Entries []QAEntry `json:"entries"`
	// Ended says that it was submitted, or else Skipped.
	Ended   bool `json:"ended"`
	Skipped bool `json:"skipped"`
}

// Having lists the indexes of the items with a status.
func (r QARound) Having(status QAStatus) (indexes []int) {
	for i, entry := range r.Entries {
		if entry.Status == status {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Covering lists the numbers of the items that show a criterion.
func (r QARound) Covering(id string) (numbers []int) {
	for i, item := range r.Items {
		if id == WholeTicket || slices.Contains(item.Criteria, id) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Passed reports whether the round ended with every item that shows a criterion passed.
func (r QARound) Passed(id string) bool {
	covering := r.Covering(id)
	return r.Ended && len(covering) > 0 && !slices.ContainsFunc(covering, func(number int) bool { return r.Entries[number-1].Status != QAPass })
}

// Complete refuses a round that cannot be submitted yet.
func (r QARound) Complete() error {
	for i, entry := range r.Entries {
		if entry.Status == QAPending {
			return fault.New(fault.Invalid, "Item %d is still pending.", i+1).WithRemedy("Pass, waive or fail every item, or skip Manual QA.")
		}
		if entry.Status == QAFail && entry.Note == "" {
			return fault.New(fault.Invalid, "Item %d fails, and has no note.", i+1).WithRemedy("Say what went wrong, since its fix starts from that.")
		}
	}
	return nil
}

// Report words an item and its entry for whoever acts on it.
func (r QARound) Report(index int) string {
	item, entry := r.Items[index], r.Entries[index]
	parts := slices.Concat([]string{item.Title}, item.Steps, []string{"Expected: " + item.Expected, "The owner's note: " + entry.Note})
	for _, link := range entry.Links {
		parts = append(parts, "Link: "+link)
	}
	return strings.Join(parts, "\n- ")
}

// Handoff implements Document.
func (r QARound) Handoff() string {
	switch {
	case !r.Ended:
		return ""
	case r.Skipped:
		return "Manual QA was skipped"
	}
	return fmt.Sprintf("Manual QA: %d of %d passed", len(r.Having(QAPass)), len(r.Items))
}

// Comment is the user's remark on one line of a diff.
type Comment struct {
	Path string `json:"path"`
	// Line counts in the new file, or with Old in the file as it was. Excerpt is that line's text.
	Line    int    `json:"line"`
	Old     bool   `json:"old"`
	Excerpt string `json:"excerpt"`
	Text    string `json:"text"`
}

func (c Comment) String() string {
	place := fmt.Sprintf("%s:%d", c.Path, c.Line)
	if c.Old {
		place += " (a removed line)"
	}
	if c.Excerpt != "" {
		place += "\n> " + c.Excerpt
	}
	return place + "\n" + c.Text
}

// Comments are the line comments that have not been sent back yet.
type Comments struct {
	Comments []Comment `json:"comments"`
}

// Handoff implements Document.
func (Comments) Handoff() string { return "" }
