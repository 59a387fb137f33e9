package artifact

import (
	"slices"
	"strings"

	"ropewalk/backend/ticket"
)

// Blueprint lists the planned beads.
type Blueprint struct {
	CommitSubject string        `json:"commit_subject,omitempty" yaml:"commit_subject,omitempty" jsonschema:"One line for the commit of the whole change, in this repository's convention."`
	Beads         []ticket.Bead `json:"beads" yaml:"beads"`
}

// Ordered returns the beads so that each follows those that it needs, and otherwise as listed. The beads of a cycle,
// and those that wait for one, are left over.
func (b Blueprint) Ordered() (ordered, stuck []ticket.Bead) {
	left, unplaced := make([]*ticket.Bead, len(b.Beads)), map[int]int{}
	for i := range b.Beads {
		left[i] = &b.Beads[i]
		unplaced[left[i].ID]++
	}
	isFree := func(bead *ticket.Bead) bool {
		return !slices.ContainsFunc(bead.After, func(id int) bool { return unplaced[id] > 0 })
	}
	ordered = slices.Grow(ordered, len(left))
	for free := slices.IndexFunc(left, isFree); free >= 0; free = slices.IndexFunc(left, isFree) {
		unplaced[left[free].ID]--
		ordered, left = append(ordered, *left[free]), slices.Delete(left, free, free+1)
	}
	for _, bead := range left {
		stuck = append(stuck, *bead)
	}
	return ordered, stuck
}

func (b Blueprint) index(id int) int {
	return slices.IndexFunc(b.Beads, func(bead ticket.Bead) bool { return bead.ID == id })
}

func (b Blueprint) check(rules Rules, problems *Problems) {
	if len(b.Beads) == 0 || len(b.Beads) > ticket.MaxBeads {
		problems.Add("beads", "A blueprint has from 1 to %d beads, and this one has %d.", ticket.MaxBeads, len(b.Beads))
		return
	}
	covered, fixing := map[string]bool{}, 0
	for i, bead := range b.Beads {
		b.checkBead(i, rules, problems)
		for _, id := range bead.Criteria {
			covered[id] = true
		}
		if bead.Fixes {
			fixing++
		}
	}
	for _, id := range rules.Criteria {
		if !covered[id] {
			problems.Add("beads", "No bead covers the criterion %s.", id)
		}
	}
	if rules.NeedsFix && fixing != 1 {
		problems.Add("beads", "Exactly one bead must have `fixes: true`, so that the regression test lands with it.")
	}
	if _, stuck := b.Ordered(); len(stuck) > 0 {
		cycle := cycleAmong(stuck)
		problems.Add(at("beads", b.index(cycle[0]), "after"), "These beads wait for each other in a cycle: %s.", strings.ReplaceAll(strings.Trim(at(cycle), "[]"), ".", " → "))
	}
}

// cycleAmong walks from any stuck bead until it comes round: each of them waits for another.
func cycleAmong(stuck []ticket.Bead) (path []int) {
	for bead := stuck[0]; ; {
		if start := slices.Index(path, bead.ID); start >= 0 {
			return append(path[start:], bead.ID)
		}
		path = append(path, bead.ID)
		bead = stuck[slices.IndexFunc(stuck, func(other ticket.Bead) bool { return slices.Contains(bead.After, other.ID) })]
	}
}

func (b Blueprint) checkBead(i int, rules Rules, problems *Problems) {
	bead, path := b.Beads[i], at("beads", i)
	if bead.ID < 1 || b.index(bead.ID) != i {
		problems.Add(at(path, "id"), "A bead's id is a number from 1 that no other has; %d is not.", bead.ID)
	}
	problems.require(at(path, "title"), bead.Title)
	problems.require(at(path, "description"), bead.Description)
	for k, command := range bead.Checks {
		problems.require(at(path, "checks", k), command)
	}
	if len(bead.Checks) == 0 && strings.TrimSpace(bead.NoChecksReason) == "" {
		problems.Add(at(path, "checks"), "Give a check command, or a no_checks_reason.")
	}
	for _, id := range bead.After {
		if b.index(id) < 0 {
			problems.Add(at(path, "after"), "There is no bead %d.", id)
		}
	}
	for _, id := range bead.Criteria {
		if !slices.Contains(rules.Criteria, id) {
			problems.Add(at(path, "criteria"), "There is no criterion %s.", id)
		}
	}
}

// Targets is what expansion adds to one bead.
type Targets struct {
	ID     int      `json:"id"`
	Files  []string `json:"files" jsonschema:"The files that it will create or change, tests included, relative to the repository's root."`
	Labels []string `json:"labels" jsonschema:"One or two words for its area."`
}

// Expansion gives every bead its target files and labels, in the best order to build them.
type Expansion struct {
	Beads []Targets `json:"beads" jsonschema:"Every bead once, in the order to build them."`
}

// Handoff implements Document.
func (e Expansion) Handoff() string { return "Target files for " + ticket.Count(len(e.Beads), "bead") }

// Check lists what keeps the expansion from fitting the blueprint.
func (e Expansion) Check(b Blueprint) (problems Problems) {
	times := map[int]int{}
	for i, targets := range e.Beads {
		if times[targets.ID]++; b.index(targets.ID) < 0 {
			problems.Add(at("beads", i, "id"), "There is no bead %d.", targets.ID)
		}
	}
	for _, bead := range b.Beads {
		if times[bead.ID] != 1 {
			problems.Add("beads", "List bead %d exactly once.", bead.ID)
		}
	}
	return problems
}

// Apply returns the blueprint that it fits, expanded and in order.
func (e Expansion) Apply(b Blueprint) *Blueprint {
	expanded, byID := Blueprint{CommitSubject: b.CommitSubject}, map[int]*ticket.Bead{}
	for i := range b.Beads {
		byID[b.Beads[i].ID] = &b.Beads[i]
	}
	for _, targets := range e.Beads {
		bead := *byID[targets.ID]
		bead.Files, bead.Labels = targets.Files, targets.Labels
		expanded.Beads = append(expanded.Beads, bead)
	}
	expanded.Beads, _ = expanded.Ordered()
	return &expanded
}
