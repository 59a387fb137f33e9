package step

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// longestSummary bounds what the beads' summaries take of a pull request's text, in bytes.
const longestSummary = 20_000

// wording writes the commit message and the pull request's text from the beads and the checks, with no model.
func (j *Job) wording(ctx context.Context) (ticket.Wording, error) {
	record := j.record()
	var subject string
	var summaries []string
	for _, bead := range record.Beads() {
		// A newer base, a formatter's edits and work that was taken back are nothing that the squashed commit does.
		upkeep := bead.Cause.Replays() || bead.Cause == ticket.ToolEdits || bead.Superseded()
		if landing := record.Landing(bead.ID); !upkeep && landing.Commit != landing.Parent {
			subject = cmp.Or(subject, ticket.OneLine(landing.CommitSubject))
			summaries = append(summaries, ticket.Lines(landing.Summary))
		}
	}
	// GitHub refuses a title of more than 256 characters.
	subject = ticket.Shorten(cmp.Or(subject, j.Ticket.Title), 200)
	summary := strings.Join(summaries, "\n\n")
	// A bead's subject names that bead alone.
	if record.Planned() > 1 {
		subject = ticket.Shorten(cmp.Or(ticket.OneLine(record.Paper(artifact.OfBlueprint).Blueprint.CommitSubject), j.Ticket.Title), 200)
	}
	// GitHub's limit cuts a long text at its end, where the proof and the issue's link are.
	about := quote(summary)
	if len(about) > longestSummary {
		about = strings.ToValidUTF8(about[:longestSummary], "") + "…"
	}
	if spec := record.Specification(); spec != nil && len(spec.Assumptions) > 0 {
		about += "\n\n**Assumptions.** No person answered these:\n\n" + quote("- "+strings.Join(spec.Assumptions, "\n- "))
	}
	if len(record.Revised()) > 0 {
		about += "\n\n**Revised.** The owner changed the criteria during the build. The proof is for those that stand."
	}
	if record.Kind() == ticket.Bug && record.Regression() == nil {
		about += "\n\n**Unproven.** The bug was not reproduced, so no test shows that this fixes it."
	}
	template, err := j.pullRequestTemplate(ctx)
	own := j.Ticket.Wording
	return ticket.Wording{
		Message: cmp.Or(own.Message, disarm(subject+"\n\n"+summary)),
		Title:   cmp.Or(own.Title, disarm(subject)),
		Body:    cmp.Or(j.withCurrentProof(own.Body), fill(template, about, j.proofText())+j.Ticket.Issue.Closing()),
	}, err
}

// pullRequestTemplate reads the base's template from the places where GitHub looks, in GitHub's order.
func (j *Job) pullRequestTemplate(ctx context.Context) (string, error) {
	base, folders := j.record().BaseCommit(), []string{".github", "", "docs"}
	files, err := j.Repo().ListFiles(ctx, base, folders...)
	for _, folder := range folders {
		at := slices.IndexFunc(files, func(file string) bool { return strings.EqualFold(file, path.Join(folder, "pull_request_template.md")) })
		if at >= 0 {
			text, err := j.Repo().ReadFile(ctx, base, files[at])
			return ticket.Lines(string(text)), err
		}
	}
	return "", err
}
