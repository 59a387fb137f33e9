package step

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

func TestNoBallotNamesAnAuthor(t *testing.T) {
	ownFirst, ballots := 0, 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		topic := []artifact.Topic{artifact.OfInterview, artifact.OfSpec, artifact.OfBlueprint}[seed%3]
		j := &Job{Artifacts: artifact.Set{}, Place: Place{Project: ticket.Project{Path: t.TempDir()}, Ticket: &ticket.Ticket{
			Key: fmt.Sprint("SHOP-", seed), Draft: ticket.Draft{Title: "T", Kind: ticket.Feature, Depth: ticket.Council},
		}}}
		settings := &j.Ticket.Settings
		for seat := range 2 + random.IntN(9) {
			settings.Council = append(settings.Council, ticket.Seat{Agent: fmt.Sprint("zagent", seat), Model: fmt.Sprint("zmodel", seat), Effort: "zeffort"})
			text := fmt.Sprintf("text-%d-", seat)
			content := map[artifact.Topic]artifact.Content{
				artifact.OfInterview: {Interview: artifact.Interview{}.With([]artifact.Question{{Text: text}}, false)},
				artifact.OfSpec:      {Spec: &artifact.Spec{Problem: text}},
				artifact.OfBlueprint: {Blueprint: &artifact.Blueprint{Beads: []ticket.Bead{{Title: text}}}},
			}[topic]
			name := flow.SeatName(topic, flow.Draft, seat)
			j.Artifacts[name], _ = j.Artifacts.Next(name, "", artifact.Contribution{Seat: seat, Draft: content}, j.Ticket.CreatedAt)
		}
		settings.Implementer = settings.Council[0]
		for seat := range settings.Council {
			j.Task = flow.Task{Name: flow.SeatName(topic, flow.Vote, seat), Step: flow.Vote, Topic: topic, Seat: seat}
			b := j.ballotBrief()
			prompt, err := j.Prompts().render("vote", j.complete(b))
			if err != nil {
				t.Fatal(err)
			}
			for _, giveaway := range []string{"zagent", "zmodel", "zeffort", "seat", "member", "implementer", "your draft"} {
				if strings.Contains(strings.ToLower(prompt), giveaway) {
					t.Fatalf("seed %d: the ballot holds %q:\n%s", seed, giveaway, prompt)
				}
			}
			for author := range settings.Council {
				if strings.Count(prompt, fmt.Sprintf("text-%d-", author)) != 1 {
					t.Fatalf("seed %d: the draft of seat %d is not on the ballot once", seed, author)
				}
			}
			if ballots++; b.Drafts[0].seat == seat || b.Drafts[0].seat == 0 {
				ownFirst++
			}
		}
	}
	// With six members on average, chance puts one of those two first in about three ballots of ten.
	if ownFirst > ballots/2 {
		t.Errorf("the order gives authors away: the voter's or the implementer's draft is first in %d of %d ballots", ownFirst, ballots)
	}
}
