package flow

import (
	"fmt"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// ReleaseCaptions say what starting a draft does to the spec that it carries, and whether its guidance will be read.
func ReleaseCaptions(draft ticket.Draft) (caption, guidanceNote string) {
	if draft.Spec == "" {
		return "", ""
	}
	r, written := Record{Ticket: &ticket.Ticket{Draft: draft}}, artifact.Written(draft.Spec)
	const unread = "No authoring pass will run, so this guidance is not used."
	switch {
	case !draft.Kind.Builds():
		return "Nothing is built for this kind, so its spec is not used.", unread
	case r.Kind() == ticket.Bug:
		return "A bug gets a diagnosis in place of a spec. This text goes to the diagnosis and the build as written.", unread
	case !r.Specifies():
		return "A Quick ticket has no authoring pass. This spec goes to the implementer as written.", unread
	case !r.Drafts(spec) && len(FiledCriteria(draft)) == 0:
		return "This spec is used as written, with no authoring pass. It lists no acceptance criteria, so qualification proposes them.", unread
	case !r.Drafts(spec) && draft.OnRelease == ticket.Complete:
		return "This spec has criteria, scope, edge cases and test intent, so it is used as written, with no authoring pass.", unread
	case !r.Drafts(spec):
		return fmt.Sprintf("This spec is used as written, with no authoring pass, and built to its %s.",
			ticket.Count(len(FiledCriteria(draft)), "acceptance item")), unread
	case draft.OnRelease == ticket.Complete:
		return "This spec is kept, and an authoring pass adds what it lacks: " + strings.Join(written.Gaps(), ", ") + ".", ""
	case draft.OnRelease == ticket.InterviewFirst:
		return "An interview comes first, and then this spec is rewritten with its answers.", ""
	}
	return "This spec is rewritten from its intent, with no interview.", ""
}
