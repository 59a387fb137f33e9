package flow

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// built is a ticket whose bead n serves the criteria at served[n-1], and whose first beads have landed.
func built(t *testing.T, landed int, served ...[]string) Record {
	t.Helper()
	r := Record{Ticket: &ticket.Ticket{Draft: ticket.Draft{Kind: ticket.Chore, Depth: ticket.Quick}}, Artifacts: artifact.Set{}}
	blueprint := &artifact.Blueprint{}
	for i, criteria := range served {
		blueprint.Beads = append(blueprint.Beads, ticket.Bead{ID: i + 1, Description: "Build it.", Criteria: criteria, Checks: []string{fmt.Sprint("check ", i+1)}})
	}
	keep(t, r, Qualify, artifact.Qualification{Route: artifact.Route{Kind: ticket.Chore, Depth: ticket.Quick}, Criteria: []string{"One", "Two", "Three"}})
	keep(t, r, string(artifact.OfBlueprint), artifact.Paper{Content: artifact.Content{Blueprint: blueprint}})
	for id := range landed {
		landBead(t, r, id+1)
	}
	return r
}

func keep(t *testing.T, r Record, name string, document artifact.Document) {
	t.Helper()
	version, err := r.Artifacts.Next(name, "", document, time.Time{})
	if r.Artifacts[name] = version; err != nil {
		t.Fatal(err)
	}
}

func landBead(t *testing.T, r Record, id int) {
	t.Helper()
	r.Summary.BeadsDone++
	claim := artifact.Claim{Command: fmt.Sprint("claim ", id), Criteria: r.Beads()[id-1].Criteria}
	keep(t, r, r.BeadStep(id), artifact.Landing{Order: r.Summary.BeadsDone, Submission: artifact.Submission{Checks: []artifact.Claim{claim}}})
}

// revise takes the wanted criteria as pairs of an id and a text.
func revise(t *testing.T, r Record, want string, pairs ...string) {
	t.Helper()
	var wanted []artifact.Criterion
	for pair := range slices.Chunk(pairs, 2) {
		wanted = append(wanted, artifact.Criterion{ID: pair[0], Text: pair[1]})
	}
	revision, err := r.PlanRevision(wanted)
	if err == nil {
		err = r.Revise(revision)
	}
	var got strings.Builder
	for _, effect := range revision.Effects {
		fmt.Fprint(&got, effect.Bead, " ", effect.Fate, "; ")
	}
	if err != nil || got.String() != want {
		t.Fatalf("got %q and %v, want %q", got.String(), err, want)
	}
}

func TestRevisionsBuildOnEachOther(t *testing.T) {
	r := built(t, 3, []string{"AC1"}, []string{"AC2"}, []string{"AC2", "AC3"})
	revise(t, r, "2 redone; 3 redone; ", "AC1", "One", "AC2", "Second", "AC3", "Three")
	if claims := r.Claims(); len(claims) != 1 || claims[0].Command != "claim 1" {
		t.Errorf("the claims about the old AC2 still count: %v", claims)
	}
	landBead(t, r, 4)
	if claims := r.Claims(); len(claims) != 2 {
		t.Errorf("the claim about the new AC2 does not count: %v", claims)
	}

	// A redone bead is taken out together with its redo, the later first. A new criterion never gets a removed one's id.
	revise(t, r, "2 reverted; 4 reverted; 5 rebuilt; 8 added; ", "AC1", "One", "AC3", "Three", "", "Four")
	var got []string
	for _, bead := range r.Added {
		got = append(got, fmt.Sprint(bead.ID, " ", bead.Cause, " ", bead.Of, bead.Criteria))
	}
	if want := []string{"4 redo 2 [AC2]", "5 redo 3 [AC2 AC3]", "6 revert 4 []", "7 revert 2 []", "8 new_criterion 0 [AC4]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	revise(t, r, "8 dropped; 9 added; ", "AC1", "One", "AC3", "Three", "", "Five")
	if ids := fmt.Sprint(r.Criteria()); ids != "[{AC1 One} {AC3 Three} {AC5 Five}]" {
		t.Errorf("the criteria are %s", ids)
	}
}

func TestRequalifyingStartsFromThePlannedCriteria(t *testing.T) {
	r := built(t, 1, []string{"AC1"}, []string{"AC2", "AC3"})
	revise(t, r, "2 dropped; ", "AC1", "One")
	r.Requalified = []string{"Unclear"}
	if len(r.Criteria()) != 3 || r.Beads()[1].Fate != "" || len(r.Revisions) != 1 {
		t.Errorf("the earlier build's revision still shapes this one: %v, %v", r.Criteria(), r.Beads())
	}
}

func TestProofOutlastsRequalifyingAfterManualQA(t *testing.T) {
	r := built(t, 1, []string{"AC1"})
	keep(t, r, Test, artifact.TestReport{Tree: "tried"})
	keep(t, r, Proof, artifact.Proof{Tree: "tried"})
	keep(t, r, PrepareQA, artifact.Checklist{})
	keep(t, r, QARound, artifact.QARound{Number: 1, Tree: "tried"})
	r.Requalified = []string{"Unclear"}
	if proof := r.Proof(); proof == nil || proof.Tree != "tried" {
		t.Errorf("the proof is %v", proof)
	}
}
