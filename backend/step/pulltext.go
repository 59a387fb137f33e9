package step

import (
	"cmp"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/ticket"
)

// pullText updates a pull request's title and text without losing what someone has written on GitHub.
type pullText struct {
	*Job
	keptTitle, keptBody bool
	// replaced holds the edits from GitHub that gave way to a later edit in the app.
	replaced []string
}

func (p *pullText) revise(title, body string) (string, string) {
	last := cmp.Or(artifact.Get[artifact.Proposal](p.Artifacts, flow.Propose), &artifact.Proposal{})
	final, own := p.final(), p.Ticket.Wording
	keeps := func(there, sent, wanted string, reworded bool) bool {
		theirs := edited(there, sent, wanted)
		if theirs && reworded {
			p.replaced = append(p.replaced, there)
		}
		return theirs && !reworded
	}
	if p.keptTitle = keeps(title, last.Sent.Title, final.Title, own.Title != last.Own.Title); !p.keptTitle {
		title = final.Title
	}
	if p.keptBody = keeps(body, last.Sent.Body, final.Body, own.Body != last.Own.Body); !p.keptBody {
		return title, final.Body
	}
	if before, after, intact := strings.Cut(ticket.Lines(body), last.Proof); intact && last.Proof != "" {
		return title, before + p.proofText() + after
	}
	return title, p.withCurrentProof(body)
}

// EditedText gives a pull request's title and text if either is not what the app wrote.
func EditedText(r flow.Record, pull forge.PullRequest) *ticket.PullText {
	last, final := artifact.Get[artifact.Proposal](r.Artifacts, flow.Propose), artifact.Get[artifact.FinalCommit](r.Artifacts, flow.FinalCommit)
	if last == nil || final == nil || !edited(pull.Title, last.Sent.Title, final.Title) && !edited(pull.Body, last.Sent.Body, final.Body) {
		return nil
	}
	return &ticket.PullText{Title: pull.Title, Body: ticket.Lines(pull.Body)}
}

// TextHash tells whether a pull request's title or text has changed, without keeping them.
func TextHash(pull forge.PullRequest) string { return artifact.Hash(pull.Title, pull.Body) }

// edited reports whether a text is someone else's. What was last sent is empty where an edit was kept.
func edited(there, sent, wanted string) bool {
	return (sent == "" || !sameText(there, sent)) && !sameText(there, wanted)
}

// sameText overlooks the line ends and the trailing space that GitHub's editor changes.
func sameText(a, b string) bool {
	return strings.TrimSpace(ticket.Lines(a)) == strings.TrimSpace(ticket.Lines(b))
}

func (p *pullText) outcome(pull forge.PullRequest) (outcome Outcome) {
	proposal := artifact.Proposal{Number: pull.Number, URL: pull.URL, Commit: p.final().Commit, Own: p.Ticket.Wording, Proof: p.proofText()}
	if !p.keptTitle {
		proposal.Sent.Title = pull.Title
	}
	if !p.keptBody {
		proposal.Sent.Body = pull.Body
	}
	if len(p.replaced) > 0 {
		outcome.Note = "Your text replaced this, which was edited on GitHub:\n\n" + strings.Join(p.replaced, "\n\n")
	} else if p.keptTitle || p.keptBody {
		outcome.Note = "Kept the pull request's text as it was edited on GitHub."
	}
	outcome.Document, outcome.Apply = proposal, func(r flow.Record) error {
		if r.Watch.Edited = nil; p.keptTitle || p.keptBody {
			r.Watch.Edited = &ticket.PullText{Title: pull.Title, Body: ticket.Lines(pull.Body)}
		}
		r.Watch.TextSeen = TextHash(pull)
		return nil
	}
	return outcome
}
