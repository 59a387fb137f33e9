package artifact

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func indexOf(criteria []Criterion, id string) int {
	return slices.IndexFunc(criteria, func(criterion Criterion) bool { return strings.EqualFold(criterion.ID, id) })
}

// Compare lists what differs between two lists of criteria, by id. A wanted one without an id is new, and is numbered
// from next.
func Compare(present, wanted []Criterion, next int) (changes []ticket.CriterionChange, err error) {
	switch {
	case len(wanted) == 0:
		return nil, fault.New(fault.Invalid, "A ticket needs at least one criterion.").WithRemedy("Cancel it, if none is wanted any more.")
	case len(wanted) > len(present)+ticket.MaxBeads:
		return nil, fault.New(fault.TooLarge, "Each new criterion gets a bead, and the limit is %d beads.", ticket.MaxBeads)
	}
	size := 0
	for i, criterion := range wanted {
		text, at := ticket.Lines(criterion.Text), indexOf(present, criterion.ID)
		switch size += len(text); {
		case size > MaxSize:
			return nil, fault.New(fault.TooLarge, "The criteria are past the limit of 2 MB.")
		case text == "":
			return nil, fault.New(fault.Invalid, "A criterion has no text.").WithRemedy("Write it, or remove the criterion.")
		case criterion.ID == "":
			changes, next = append(changes, ticket.CriterionChange{ID: fmt.Sprint("AC", next), Now: text}), next+1
		case at < 0:
			return nil, fault.New(fault.NotFound, "There is no criterion %s.", ticket.Shorten(criterion.ID, 40))
		case indexOf(wanted, criterion.ID) != i:
			return nil, fault.New(fault.Invalid, "The criterion %s is given twice.", present[at].ID)
		case text != ticket.Lines(present[at].Text):
			changes = append(changes, ticket.CriterionChange{ID: present[at].ID, Was: present[at].Text, Now: text})
		}
		if err := ticket.CheckLength("criterion", text, ticket.MaxText); err != nil {
			return nil, err
		}
	}
	for _, criterion := range present {
		if indexOf(wanted, criterion.ID) < 0 {
			changes = append(changes, ticket.CriterionChange{ID: criterion.ID, Was: criterion.Text})
		}
	}
	return changes, nil
}

// Revise returns the criteria with the changes made.
func Revise(criteria []Criterion, changes []ticket.CriterionChange) []Criterion {
	criteria = slices.Clone(criteria)
	for _, change := range changes {
		switch at := indexOf(criteria, change.ID); {
		case at >= 0 && change.Now == "":
			criteria = slices.Delete(criteria, at, at+1)
		case at >= 0:
			criteria[at].Text = change.Now
		case change.Now != "":
			criteria = append(criteria, Criterion{change.ID, change.Now})
		}
	}
	return criteria
}

// With returns the spec with these criteria in place of its own. Those that no story has get one of their own.
func (s Spec) With(criteria []Criterion) Spec {
	left, stories := slices.Clone(criteria), []Story{}
	for _, story := range s.Stories {
		kept := Story{Title: story.Title}
		for _, criterion := range story.Criteria {
			if at := indexOf(left, criterion.ID); at >= 0 {
				kept.Criteria = append(kept.Criteria, left[at])
				left = slices.Delete(left, at, at+1)
			}
		}
		if len(kept.Criteria) > 0 {
			stories = append(stories, kept)
		}
	}
	if s.Stories = stories; len(left) > 0 {
		s.Stories = append(s.Stories, Story{Title: "Added during the build", Criteria: left})
	}
	return s
}
