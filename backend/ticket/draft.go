package ticket

import (
	"errors"
	"slices"
	"strings"

	"ropewalk/backend/fault"
)

// OnRelease says what starting a draft does to the spec that it carries.
type OnRelease string

// The choices.
const (
	AsWritten      OnRelease = "as_written"
	Complete       OnRelease = "complete"
	Rewrite        OnRelease = "rewrite"
	InterviewFirst OnRelease = "interview_first"
)

// Values lists every choice.
func (OnRelease) Values() []OnRelease {
	return []OnRelease{AsWritten, Complete, Rewrite, InterviewFirst}
}

// DefaultPriority is the middle of 1 (first) to 5 (last).
const DefaultPriority = 3

// Draft is what the user writes. Starting the ticket locks it, apart from lane and blockers.
type Draft struct {
	Title string `json:"title"`
	// Body is the seed text, in Markdown.
	Body string `json:"body"`
	// Spec is a written spec that the draft carries, in Markdown.
	Spec      string    `json:"spec"`
	OnRelease OnRelease `json:"on_release"`
	Guidance  string    `json:"guidance"`
	Kind      Kind      `json:"kind"`
	Depth     Depth     `json:"depth"`
	Lane      Lane      `json:"lane"`
	Priority  int       `json:"priority"`
	Labels    []string  `json:"labels"`
	BlockedBy []string  `json:"blocked_by"`
	Parent    string    `json:"parent"`
	// Stack starts it from its last blocker's branch once that is ready to confirm.
	Stack bool `json:"stack,omitempty"`
	// CarrierBranch is a carrier's branch. Linked are the tickets that a verification checks against Environment.
	CarrierBranch string   `json:"carrier_branch,omitempty"`
	Linked        []string `json:"linked,omitempty"`
	Environment   string   `json:"environment,omitempty"`
	// Issue is the issue that it was started from, whose text is untrusted.
	Issue *IssueRef `json:"issue,omitempty"`
	// Overrides maps a setting's key to its value as YAML.
	Overrides map[string]string `json:"overrides"`
}

// Clean returns the draft tidied and with its defaults, or the first thing wrong with it.
func (d Draft) Clean() (Draft, error) {
	var kind, depth, lane, release error
	d.Depth, depth = Parse("depth", d.Depth, DepthAuto)
	// Whoever asks for Quick and names no kind wants no model to be asked for one.
	unnamed := KindAuto
	if d.Depth == Quick {
		unnamed = Chore
	}
	d.Kind, kind = Parse("kind", d.Kind, unnamed)
	d.Lane, lane = Parse("lane", d.Lane, Loop)
	d.OnRelease, release = Parse("choice for On release", d.OnRelease, Complete)
	d.Title, d.Body, d.Spec, d.Guidance = OneLine(d.Title), Lines(d.Body), Lines(d.Spec), Lines(d.Guidance)
	d.Labels, d.BlockedBy, d.Parent = Distinct(d.Labels, OneLine), Distinct(d.BlockedBy, CleanKey), CleanKey(d.Parent)
	if d.Priority == 0 {
		d.Priority = DefaultPriority
	}
	var title, priority error
	if d.Title == "" {
		title = fault.New(fault.Invalid, "A ticket needs a title.")
	}
	if d.Priority < 1 || d.Priority > 5 {
		priority = fault.New(fault.Invalid, "Priority %d is out of range.", d.Priority).WithRemedy("Use 1 (first) to 5 (last).")
	}
	problems := errors.Join(d.cleanForKind(), title, kind, depth, lane, release, priority, d.Issue.Check(),
		CheckLength("title", d.Title, MaxTitle), CheckLength("seed text", d.Body, MaxText),
		CheckLength("spec", d.Spec, MaxText), CheckLength("guidance", d.Guidance, MaxText),
		CheckLength("list of labels", strings.Join(d.Labels, ""), MaxTitle))
	if problems != nil {
		return d, fault.From(problems)
	}
	return d, nil
}

// cleanForKind keeps only what the draft's kind uses, and requires that.
func (d *Draft) cleanForKind() error {
	d.CarrierBranch, d.Linked, d.Environment = strings.TrimSpace(d.CarrierBranch), Distinct(d.Linked, CleanKey), Lines(d.Environment)
	if d.Kind != Carrier {
		d.CarrierBranch = ""
	} else if d.CarrierBranch == "" {
		return fault.New(fault.Invalid, "A carrier needs the name of its branch.")
	}
	if d.Kind != Verification {
		d.Linked, d.Environment = nil, ""
	} else if len(d.Linked) == 0 || d.Environment == "" {
		return fault.New(fault.Invalid, "A verification needs the tickets to check, and the environment to check them in.")
	}
	return CheckLength("branch name and environment", d.CarrierBranch+d.Environment, MaxText)
}

// Related lists the tickets that must merge before this one runs.
func (d Draft) Related() []string {
	return Distinct(append(slices.Clone(d.BlockedBy), d.Parent), CleanKey)
}

// Unrelate drops a ticket as blocker and as parent.
func (d *Draft) Unrelate(key string) {
	d.BlockedBy = slices.DeleteFunc(d.BlockedBy, func(blocker string) bool { return blocker == key })
	if d.Parent == key {
		d.Parent = ""
	}
}
