package ticket

import (
	"cmp"
	"slices"
)

// MostMembers is the size of the largest council.
const MostMembers = 10

// Members lists the council in seat order, the implementer first. With no council set, it is the implementer alone.
func (s Settings) Members() []Seat {
	others := slices.Clone(s.Council)
	if at := slices.Index(others, s.Implementer); at >= 0 {
		others = slices.Delete(others, at, at+1)
	}
	return append([]Seat{s.Implementer}, others[:min(len(others), MostMembers-1)]...)
}

// Other returns the seat that looks over an author's work: the reviewer, else another member, else the author afresh.
func (s Settings) Other(author Seat) Seat {
	seats := append([]Seat{s.Reviewer}, s.Members()...)
	if at := slices.IndexFunc(seats, func(seat Seat) bool { return seat != Seat{} && seat != author }); at >= 0 {
		return seats[at]
	}
	return author
}

// ReviewSeat returns the seat that reviews the implementer's change.
func (s Settings) ReviewSeat() Seat { return cmp.Or(s.Reviewer, s.Other(s.Implementer)) }
