package artifact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// hasCycle closes the graph transitively, which shares nothing with how a blueprint is ordered.
func hasCycle(beads []ticket.Bead) bool {
	reaches := map[[2]int]bool{}
	for _, bead := range beads {
		for _, id := range bead.After {
			reaches[[2]int{bead.ID, id}] = true
		}
	}
	for _, via := range beads {
		for _, from := range beads {
			for _, to := range beads {
				if reaches[[2]int{from.ID, via.ID}] && reaches[[2]int{via.ID, to.ID}] {
					reaches[[2]int{from.ID, to.ID}] = true
				}
			}
		}
	}
	return slices.ContainsFunc(beads, func(bead ticket.Bead) bool { return reaches[[2]int{bead.ID, bead.ID}] })
}

func TestBlueprintCheckFindsEveryCycleAndUncoveredCriterion(t *testing.T) {
	criteria, cyclic := []string{"AC1", "AC2", "AC3", "AC4"}, 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var blueprint artifact.Blueprint
		covered, count := map[string]bool{}, 1+random.IntN(9)
		for _, id := range random.Perm(count) {
			bead := ticket.Bead{ID: id + 1, Title: "T", Description: "D", Checks: []string{"true"}, Criteria: []string{criteria[random.IntN(4)]}}
			for other := range count {
				if random.IntN(2*count) == 0 {
					bead.After = append(bead.After, other+1)
				}
			}
			covered[bead.Criteria[0]], blueprint.Beads = true, append(blueprint.Beads, bead)
		}
		found := strings.Join(artifact.Content{Blueprint: &blueprint}.Check(artifact.Rules{Criteria: criteria}).Lines(), "\n")
		if want := hasCycle(blueprint.Beads); strings.Contains(found, "cycle") != want {
			t.Fatalf("seed %d: a cycle is %v in %v, but the problems are %q", seed, want, blueprint.Beads, found)
		} else if want {
			cyclic++
		}
		for _, id := range criteria {
			if strings.Contains(found, fmt.Sprintf("covers the criterion %s.", id)) == covered[id] {
				t.Fatalf("seed %d: %s is covered: %v, but the problems are %q", seed, id, covered[id], found)
			}
		}
	}
	if cyclic < 200 || cyclic > 1800 {
		t.Fatalf("%d of the graphs have a cycle, which tests too little of one side", cyclic)
	}
}

func TestEditedYAMLNamesTheLine(t *testing.T) {
	const sound = "beads:\n  - id: 1\n    title: T\n    description: D\n    checks: [ls]\n"
	for text, want := range map[string]string{
		"\uFEFF" + strings.ReplaceAll(sound, "\n", "\r\n\r\n"): "",
		sound + "    after: [7]\n":                             "line 6: beads.0.after: There is no bead 7.",
		sound + "    criteria: [AC9]\n":                        "line 6: beads.0.criteria: There is no criterion AC9.",
		sound + "    aftr: []\n":                               "line 6: There is no field called aftr here.",
		sound + "    after: 2\n":                               "line 6: A list is expected here.",
		sound + "---\nbeads: []\n":                             "line 6: A second document starts here. Remove the --- line.",
		"# nothing\n":                                          "line 1: The document is empty.",
	} {
		if _, problems := artifact.ParseYAML(artifact.OfBlueprint, text, artifact.Rules{}); strings.Join(problems.Lines(), "\n") != want {
			t.Errorf("%q: got %q, want %q", text, problems.Lines(), want)
		}
	}
}
