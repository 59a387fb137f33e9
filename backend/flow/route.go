package flow

import (
	"cmp"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// FiledCriteria returns the acceptance criteria that a draft was filed with.
func FiledCriteria(draft ticket.Draft) []string {
	if criteria := artifact.Written(draft.Spec).Criteria(); len(criteria) > 0 {
		return criteria
	}
	return artifact.Written(draft.Body).Criteria()
}

// QualifiesItself reports whether a ticket needs no model to qualify it.
func QualifiesItself(t *ticket.Ticket) bool {
	return len(t.Requalified) == 0 && (t.Depth == ticket.Quick && t.Kind != ticket.KindAuto || len(FiledCriteria(t.Draft)) > 0)
}

// Route settles a ticket's kind and depth. What the user chose stands, and qualification's picks fill the rest.
func Route(t *ticket.Ticket, kind ticket.Kind, depth ticket.Depth) (ticket.Kind, ticket.Depth) {
	// Auto keeps a carried spec on the route that its caption described.
	if t.Spec != "" && kind == ticket.Bug {
		kind = ticket.Feature
	}
	if t.Spec != "" && depth == ticket.Quick || depth == ticket.Council && len(t.Settings.Members()) < 2 {
		depth = ticket.Standard
	}
	if t.Kind != ticket.KindAuto {
		kind = t.Kind
	}
	if t.Depth != ticket.DepthAuto {
		depth = t.Depth
	}
	return cmp.Or(kind, ticket.Feature), cmp.Or(depth, ticket.Standard)
}

// CanStart refuses a draft that its settings cannot carry out.
func CanStart(draft ticket.Draft, settings ticket.Settings) error {
	if draft.Depth == ticket.Council && len(settings.Members()) < 2 {
		return fault.New("no_council", "This draft asks for Council depth, and no council is set up.").
			WithRemedy("Name its seats in the council setting, or choose Standard.")
	}
	return nil
}

// route is the ticket's kind and depth. Until it is qualified, they are a guess that only the rail shows.
func (r Record) route() (ticket.Kind, ticket.Depth) {
	if qualified := artifact.Get[artifact.Route](r.Artifacts, Qualify); qualified != nil {
		return qualified.Kind, qualified.Depth
	}
	return Route(r.Ticket, "", "")
}

// Kind is the ticket's kind, never auto.
func (r Record) Kind() ticket.Kind {
	kind, _ := r.route()
	return kind
}

// Depth is the ticket's depth, never auto.
func (r Record) Depth() ticket.Depth {
	_, depth := r.route()
	return depth
}

// plans reports whether a model reads the code before the first bead.
func (r Record) plans() bool {
	return !QualifiesItself(r.Ticket) || r.Depth() != ticket.Quick || r.Kind() == ticket.Bug
}

// Specifies reports whether the ticket gets a spec.
func (r Record) Specifies() bool { return r.Depth() != ticket.Quick && r.Kind() != ticket.Bug }

// Interviews reports whether the ticket has an interview. A carried spec takes its place, unless the user asks for both.
func (r Record) Interviews() bool {
	return r.Specifies() && (r.Spec == "" || r.OnRelease == ticket.InterviewFirst)
}

// Drafts reports whether the council writes a topic.
func (r Record) Drafts(topic artifact.Topic) bool {
	if topic == spec && r.Spec != "" {
		return r.OnRelease != ticket.AsWritten && (r.OnRelease != ticket.Complete || len(artifact.Written(r.Spec).Gaps()) > 0)
	}
	return topic != diagnosis && r.Depth() != ticket.Quick
}

// Reviews reports whether the change gets an independent review.
func (r Record) Reviews() bool { return Reviewed(r.Kind(), r.Depth(), r.Settings.Review) }

// Reviewed applies the review policy. A feature is always reviewed.
func Reviewed(kind ticket.Kind, depth ticket.Depth, policy ticket.ReviewPolicy) bool {
	return kind == ticket.Feature || policy == ticket.ReviewOn || policy != ticket.ReviewOff && depth != ticket.Quick
}

// Seats lists who drafts a topic.
func (r Record) Seats(topic artifact.Topic) []ticket.Seat {
	seats := r.Settings.Members()
	if topic == interview {
		seats[0] = cmp.Or(r.Settings.Interviewer, seats[0])
	}
	if r.Depth() != ticket.Council {
		return seats[:1]
	}
	return seats
}

// Reseat gives a member's place to another seat, for the rest of the ticket.
func (r Record) Reseat(member Task, seat ticket.Seat) {
	if member.Topic == interview && member.Seat == 0 && r.Settings.Interviewer != (ticket.Seat{}) {
		r.Settings.Interviewer = seat
		return
	}
	members := r.Settings.Members()
	members[member.Seat] = seat
	r.Settings.Implementer, r.Settings.Council = members[0], members
}

// QuorumOf is how many drafts, and how many ballots, a topic needs.
func (r Record) QuorumOf(topic artifact.Topic) int {
	return max(1, min(r.Settings.Quorum, len(r.Seats(topic))))
}
