package artifact

import (
	"fmt"

	"ropewalk/backend/ticket"
)

// Topic names a planning document. It is also the name of its artifact.
type Topic string

// The topics.
const (
	OfInterview Topic = "interview"
	OfSpec      Topic = "spec"
	OfDiagnosis Topic = "diagnosis"
	OfBlueprint Topic = "blueprint"
)

// Values lists every topic.
func (Topic) Values() []Topic { return []Topic{OfInterview, OfSpec, OfDiagnosis, OfBlueprint} }

// Content holds a document of exactly one topic.
type Content struct {
	Interview *Interview `json:"interview,omitempty"`
	Spec      *Spec      `json:"spec,omitempty"`
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
	Blueprint *Blueprint `json:"blueprint,omitempty"`
}

// Rules are what a document must fit, from the ticket's settings and earlier documents.
type Rules struct {
	// MostQuestions bounds an interview; 0 does not.
	MostQuestions int
	// Skipped holds the ids of the questions that a spec must answer, and Criteria those that a blueprint must cover.
	Skipped, Criteria []string
	NeedsFix          bool
}

// Check lists all that is wrong with the document.
func (c Content) Check(rules Rules) (problems Problems) {
	switch {
	case c.Interview != nil:
		c.Interview.check(&problems)
		if rules.MostQuestions > 0 && len(c.Interview.Questions) > rules.MostQuestions {
			problems.Add("questions", "The whole interview may have at most %s.", ticket.Count(rules.MostQuestions, "question"))
		}
	case c.Spec != nil:
		c.Spec.check(rules, &problems)
	case c.Diagnosis != nil:
		c.Diagnosis.check(&problems)
	case c.Blueprint != nil:
		c.Blueprint.check(rules, &problems)
	}
	return problems
}

// Summary is the document's size in a few words.
func (c Content) Summary() string {
	switch {
	case c.Interview != nil:
		applicable := len(c.Interview.Applicable())
		if assumed := len(c.Interview.Having(Assumed)); assumed > 0 {
			return fmt.Sprintf("%d assumed", assumed)
		} else if applicable == 0 {
			return "no questions"
		}
		return fmt.Sprintf("%d of %d answered", len(c.Interview.Having(Answered)), applicable)
	case c.Spec != nil && len(c.Spec.Criteria()) == 1:
		return "1 criterion"
	case c.Spec != nil:
		return fmt.Sprintf("%d criteria", len(c.Spec.Criteria()))
	case c.Blueprint != nil:
		return ticket.Count(len(c.Blueprint.Beads), "bead")
	case c.Diagnosis != nil && c.Diagnosis.Test != nil:
		return "reproduced"
	}
	return "not reproduced"
}

// Origin is how a version came about.
type Origin string

// The origins.
const (
	Drafted Origin = "drafted"
	Refined Origin = "refined"
	// AsFiled versions are the user's own text, with no authoring.
	AsFiled Origin = "as_filed"
	// Revised versions close gaps, and OnRequest ones answer the user's comment.
	Revised   Origin = "revised"
	OnRequest Origin = "on_request"
	Edited    Origin = "edited"
	// Progressed versions of an interview hold further answers or questions.
	Progressed Origin = "progressed"
)

// Values lists every origin.
func (Origin) Values() []Origin {
	return []Origin{Drafted, Refined, AsFiled, Revised, OnRequest, Edited, Progressed}
}

// Change is one thing that a refinement or a revision changed.
type Change struct {
	What string `json:"what"`
	// From is the seat whose draft it came from, or -1.
	From int `json:"from"`
}

// Paper is one version of a planning document.
type Paper struct {
	Content
	Origin Origin `json:"origin"`
	// Author is the council seat that wrote it.
	Author  int      `json:"author"`
	Changes []Change `json:"changes,omitempty"`
	// Wishes are the user's comments on earlier versions, and Amended says that they edited one. Coverage must undo neither.
	Wishes  []string `json:"wishes,omitempty"`
	Amended bool     `json:"amended,omitempty"`
	// Audits counts the coverage passes before this version. Covered says that an interview needs no more.
	Audits  int  `json:"audits,omitempty"`
	Covered bool `json:"covered,omitempty"`
	// Gaps are what an interview's last pass could no longer ask about.
	Gaps         []string      `json:"gaps,omitempty"`
	Reproduction *Reproduction `json:"reproduction,omitempty"`
}

// Next returns the paper that follows this one with other content.
func (p Paper) Next(origin Origin, content Content) Paper {
	p.Origin, p.Content, p.Changes, p.Amended = origin, content, nil, p.Amended || origin == Edited
	return p
}

// Handoff implements Document.
func (p Paper) Handoff() string {
	if p.Origin == Progressed && (len(p.Interview.Batch()) > 0 || p.Covered && p.Audits > 0) {
		return ""
	} else if p.Origin == Progressed {
		return ticket.Capital(p.Summary())
	}
	return ticket.Capital(string(p.Origin)) + ": " + p.Summary()
}

// Audit is one coverage pass over one version.
type Audit struct {
	Gaps []string `json:"gaps" jsonschema:"Each thing that is missing or contradicted, in one sentence. Empty if it is covered."`
}

// Handoff implements Document.
func (a Audit) Handoff() string {
	if len(a.Gaps) == 0 {
		return "Coverage is clean"
	}
	return "Coverage found " + ticket.Count(len(a.Gaps), "gap")
}

// Receipt marks a step that leaves no document of its own.
type Receipt struct{}

// Handoff implements Document.
func (Receipt) Handoff() string { return "" }
