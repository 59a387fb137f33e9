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
		edited := !sameText(there, sent) && !sameText(there, wanted)
		if edited && reworded {
			p.replaced = append(p.replaced, there)
		}
		return edited && !reworded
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
	outcome.Document = proposal
	return outcome
}
