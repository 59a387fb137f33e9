// Package ticket holds the domain types. It does no I/O.
package ticket

import (
	"fmt"
	"slices"
	"strings"

	"ropewalk/backend/fault"
)

// Kind is the sort of work that a ticket is.
type Kind string

// The kinds.
const (
	// KindAuto leaves the kind to qualification.
	KindAuto Kind = "auto"
	Feature  Kind = "feature"
	Bug      Kind = "bug"
	Chore    Kind = "chore"
	// A Carrier holds a branch for its children.
	Carrier      Kind = "carrier"
	Deployment   Kind = "deployment"
	Verification Kind = "verification"
)

// Values lists every kind.
func (Kind) Values() []Kind {
	return []Kind{KindAuto, Feature, Bug, Chore, Carrier, Deployment, Verification}
}

// Operational reports whether the kind acts on an environment, and has no branch.
func (k Kind) Operational() bool { return k == Deployment || k == Verification }

// Builds reports whether agents build a change for the kind.
func (k Kind) Builds() bool { return k != Carrier && !k.Operational() }

// Choices lists those that a model may pick.
func (Kind) Choices() []Kind { return []Kind{Feature, Bug, Chore} }

// Depth is how much planning a ticket gets.
type Depth string

// The depths.
const (
	DepthAuto Depth = "auto"
	Quick     Depth = "quick"
	Standard  Depth = "standard"
	Council   Depth = "council"
)

// Values lists every depth.
func (Depth) Values() []Depth { return []Depth{DepthAuto, Quick, Standard, Council} }

// Choices lists those that a model may pick.
func (d Depth) Choices() []Depth { return d.Values()[1:] }

// Lane is how far a ticket runs alone.
type Lane string

// The lanes.
const (
	Manual Lane = "manual"
	Auto   Lane = "auto"
	Loop   Lane = "loop"
)

// Values lists every lane.
func (Lane) Values() []Lane { return []Lane{Manual, Auto, Loop} }

// Enum is a string type that lists its values.
type Enum[T any] interface {
	~string
	Values() []T
}

// Parse reads a value in any letter case; an empty one becomes the fallback.
func Parse[T Enum[T]](what string, text, fallback T) (T, error) {
	value := T(strings.ToLower(strings.TrimSpace(string(text))))
	if value == "" {
		return fallback, nil
	}
	if !slices.Contains(value.Values(), value) {
		choices := strings.ReplaceAll(strings.Trim(fmt.Sprint(value.Values()), "[]"), " ", ", ")
		return fallback, fault.New(fault.Invalid, "%q is not a %s.", string(text), what).WithRemedy("Use one of: %s.", choices)
	}
	return value, nil
}
