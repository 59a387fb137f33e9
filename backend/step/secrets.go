package step

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/secret"
	"ropewalk/backend/ticket"
)

func scanPatch(write func(io.Writer) error) ([]secret.Finding, error) {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(write(writer)) }()
	findings, err := secret.ScanPatch(reader)
	return findings, cmp.Or(err, reader.Close())
}

// scanHistory covers the commits below the final one that a push would send along. There are none, unless the ticket
// began before the project was on GitHub, or the base has been rewritten since.
func (j *Job) scanHistory(ctx context.Context) (findings []secret.Finding, err error) {
	const mostCommits = 500
	if _, _, pushes, err := j.Forge(ctx, j.config.GitHubHosts); err != nil || !pushes {
		return nil, err
	}
	repo := j.Repo()
	commits, err := repo.Unpublished(ctx, j.record().BaseCommit(), mostCommits+1, j.Project.BaseRemote, j.Project.PushRemote)
	if len(commits) > mostCommits {
		return nil, fault.New(fault.TooLarge, "The push would send more than %d commits of %s that GitHub does not have.", mostCommits, j.Ticket.Base).
			WithRemedy("Push %s yourself, then retry.", j.Ticket.Base)
	}
	for _, commit := range commits {
		found, err := scanPatch(func(w io.Writer) error { return repo.CommitPatch(ctx, commit, w) })
		message, unread := repo.Message(ctx, commit)
		if err := cmp.Or(err, unread); err != nil {
			return nil, err
		}
		for _, finding := range append(found, secret.ScanText("its message", message)...) {
			finding.File = fmt.Sprintf("commit %.7s, %s", commit, finding.File)
			findings = append(findings, finding)
		}
	}
	return findings, err
}

// scanSecrets covers all that leaves the machine: every outgoing commit, its message, and the pull request's text.
func (j *Job) scanSecrets(ctx context.Context, final *artifact.FinalCommit, _ []git.FileChange) (Outcome, error) {
	findings, err := scanPatch(func(w io.Writer) error { return j.Repo().TextPatch(ctx, j.record().BaseCommit(), final.Tree, w) })
	if err != nil {
		return Outcome{}, err
	}
	earlier, err := j.scanHistory(ctx)
	if err != nil {
		return Outcome{}, err
	}
	findings = slices.Concat(findings, earlier, secret.ScanText("the commit message", final.Message),
		secret.ScanText("the pull request", final.Title+"\n"+final.Body))
	if len(findings) == 0 {
		final.Add("Secret scan", artifact.Pass, "Nothing found.")
		return Outcome{}, nil
	}
	var lines, prints []string
	for _, finding := range findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s (%s)", finding.File, finding.Line, finding.Redacted, finding.Rule))
		prints = append(prints, finding.Fingerprint)
	}
	subject := artifact.Hash(prints)
	if j.Ticket.Grants.Has(ticket.GateSecrets, subject) {
		final.Add("Secret scan", artifact.Warning, "You overruled %s.", ticket.Count(len(findings), "finding"))
		return Outcome{}, nil
	}
	return gate(ticket.GateSecrets, subject, ticket.Count(len(findings), "possible secret"),
		"Nothing has been pushed. Have these removed, or overrule the scan if they are not secrets.", firstOf(lines)...)
}
