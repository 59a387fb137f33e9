package artifact_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"ropewalk/backend/artifact"
)

var rubric = artifact.Rubric(artifact.OfSpec)

// election draws scores from 3 to 8, which leaves room to make a voter harsher or kinder.
func election(random *rand.Rand) (drafts []int, ballots []artifact.Contribution) {
	drafts = random.Perm(2 + random.IntN(9))
	for _, voter := range drafts[:1+random.IntN(len(drafts))] {
		ballot := artifact.Contribution{Seat: voter}
		for _, draft := range drafts {
			mark := artifact.Mark{Draft: draft}
			for range rubric {
				mark.Scores = append(mark.Scores, 3+random.IntN(6))
			}
			ballot.Ballot = append(ballot.Ballot, mark)
		}
		ballots = append(ballots, ballot)
	}
	return drafts, ballots
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, k int) { items[i], items[k] = items[k], items[i] })
}

func TestTallyIgnoresOrderAndHarshness(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		drafts, ballots := election(random)
		want := artifact.Count(rubric, drafts, ballots)

		shuffle(random, drafts)
		shuffle(random, ballots)
		harshness := []int{-2, -1, 1, 2}[random.IntN(4)]
		for _, mark := range ballots[0].Ballot {
			for i := range mark.Scores {
				mark.Scores[i] += harshness
			}
		}
		for _, ballot := range ballots {
			shuffle(random, ballot.Ballot)
		}
		if got := artifact.Count(rubric, drafts, ballots); got.Winner != want.Winner || !slices.Equal(got.Scores, want.Scores) {
			t.Fatalf("seed %d: %v became %v", seed, want.Scores, got.Scores)
		}
	}
}

func TestTallyIgnoresSeatOrder(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		drafts, ballots := election(random)
		before := artifact.Count(rubric, drafts, ballots)

		seats := random.Perm(len(drafts))
		for i, ballot := range ballots {
			ballots[i].Seat = seats[ballot.Seat]
			for k, mark := range ballot.Ballot {
				ballot.Ballot[k].Draft = seats[mark.Draft]
			}
		}
		after := artifact.Count(rubric, drafts, ballots)
		for _, score := range before.Scores {
			if moved := after.Scores[seats[score.Draft]]; moved.Score != score.Score {
				t.Fatalf("seed %d: draft %d scored %v, and in another seat %v", seed, score.Draft, score.Score, moved.Score)
			}
		}
		if after.Scores[after.Winner].Score != before.Scores[before.Winner].Score {
			t.Fatalf("seed %d: another draft won", seed)
		}
	}
}

func TestSelfVotesAndTies(t *testing.T) {
	vote := func(voter int, scores ...int) artifact.Contribution {
		ballot := artifact.Contribution{Seat: voter}
		for draft, score := range scores {
			ballot.Ballot = append(ballot.Ballot, artifact.Mark{Draft: draft, Scores: slices.Repeat([]int{score}, len(rubric))})
		}
		return ballot
	}
	for name, test := range map[string]struct {
		ballots []artifact.Contribution
		winner  int
	}{
		"two ballots keep self-votes": {[]artifact.Contribution{vote(0, 5, 6, 5), vote(2, 1, 2, 10)}, 2},
		"three ballots drop them":     {[]artifact.Contribution{vote(0, 5, 6, 5), vote(1, 5, 5, 5), vote(2, 1, 2, 10)}, 1},
		"a tie goes to the first":     {[]artifact.Contribution{vote(1, 7, 7, 7), vote(2, 4, 4, 4)}, 0},
		"then by seat order":          {[]artifact.Contribution{vote(1, 1, 7, 7), vote(2, 1, 4, 4)}, 1},
	} {
		if got := artifact.Count(rubric, []int{2, 1, 0}, test.ballots).Winner; got != test.winner {
			t.Errorf("%s: draft %d won, want %d", name, got, test.winner)
		}
	}
}
