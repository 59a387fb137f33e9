package flow

import (
	"slices"

	"ropewalk/backend/artifact"
)

// Provable lists what a proof is about: the criteria, or the title of a ticket that has none.
func (r Record) Provable() []artifact.Criterion { return r.orTitle(r.Criteria()) }

func (r Record) orTitle(criteria []artifact.Criterion) []artifact.Criterion {
	if len(criteria) > 0 {
		return criteria
	}
	return []artifact.Criterion{{ID: artifact.WholeTicket, Text: r.Title}}
}

// Proof returns the latest proof, with what Manual QA adds to it, or nil.
func (r Record) Proof() *artifact.Proof {
	proof := artifact.Get[artifact.Proof](r.Artifacts, Proof)
	if proof == nil {
		return nil
	}
	round := r.enteredRound()
	if round == nil {
		return proof
	}
	if last := r.LastLanding(); last != nil && round.Tree == last.Carries && proof.Tree == last.Tree {
		round.Tree = proof.Tree
	}
	return new(proof.WithQA(round))
}

// enteredRound is what the user has entered on the latest checklist, or nil.
func (r Record) enteredRound() *artifact.QARound {
	if round := artifact.Get[artifact.QARound](r.Artifacts, QARound); round != nil && round.Number == r.Artifacts[PrepareQA].Number {
		return round
	}
	return nil
}

// Round returns the latest checklist of Manual QA with what has been entered, or nil.
func (r Record) Round() *artifact.QARound {
	checklist, number := artifact.Get[artifact.Checklist](r.Artifacts, PrepareQA), r.Artifacts[PrepareQA].Number
	if checklist == nil {
		return nil
	}
	if round := r.enteredRound(); round != nil {
		return round
	}
	return &artifact.QARound{
		Number: number, Tree: r.Judged(), Items: checklist.Items,
		Entries: slices.Repeat([]artifact.QAEntry{{Status: artifact.QAPending}}, len(checklist.Items)),
	}
}

// Comments returns the line comments that have not been sent back yet.
func (r Record) Comments() []artifact.Comment {
	if waiting := artifact.Get[artifact.Comments](r.Artifacts, Comments); waiting != nil {
		return waiting.Comments
	}
	return nil
}
