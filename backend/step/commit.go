package step

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/git"
	"ropewalk/backend/secret"
	"ropewalk/backend/ticket"
)

// finalCommit squashes the tested tree into one commit on the base, once hooks, audit and secret scan allow it.
func (j *Job) finalCommit(ctx context.Context) (Outcome, error) {
	repo := j.Repo()
	final := artifact.FinalCommit{Tree: j.tested().Tree}
	var err error
	if final.Wording, err = j.wording(ctx); err != nil {
		return Outcome{}, err
	}
	if err := j.addTrailers(ctx, &final); err != nil {
		return Outcome{}, err
	}
	if err := j.refuseInputs(ctx, final.Tree); fault.Is(err, codeInputDelivered) {
		return j.anotherRound(ticket.CommitFix, "Keep the copied inputs out", fault.From(err))
	} else if err != nil {
		return Outcome{}, err
	}
	if outcome, passed, err := j.applyHookPolicy(ctx, &final); !passed {
		return outcome, err
	}
	changes, err := j.auditFiles(ctx, &final)
	if err != nil {
		return Outcome{}, err
	}
	for _, guard := range []func(context.Context, *artifact.FinalCommit, []git.FileChange) (Outcome, error){j.scanSecrets, j.guardWorkflows} {
		if outcome, err := guard(ctx, &final, changes); err != nil || outcome.Stop != nil {
			return outcome, err
		}
	}
	final.Commit, err = j.squash(ctx, final)
	if err == nil {
		err = repo.SetRef(ctx, j.Refs()+"/final", final.Commit)
	}
	if err == nil {
		err = j.Worktree().Advance(ctx, final.Commit)
	}
	return Outcome{Document: final}, err
}

// squash keeps the last final commit if nothing differs, since a new one would run CI again and dismiss approvals.
func (j *Job) squash(ctx context.Context, final artifact.FinalCommit) (string, error) {
	repo, base := j.Repo(), j.record().BaseCommit()
	if last := artifact.Get[artifact.FinalCommit](j.Artifacts, flow.FinalCommit); last != nil && last.Tree == final.Tree && last.Message == final.Message {
		if parent, _ := repo.Resolve(ctx, last.Commit+"^"); parent == base {
			return last.Commit, nil
		}
	}
	return repo.Commit(ctx, git.NewCommit{Tree: final.Tree, Parents: []string{base}, Message: final.Message, Final: true, SignOff: j.Ticket.Settings.SignOff})
}

// auditFiles sorts the worktree's changes into those that are delivered and those that stay behind.
func (j *Job) auditFiles(ctx context.Context, final *artifact.FinalCommit) ([]git.FileChange, error) {
	changes, err := j.Repo().Changes(ctx, j.record().BaseCommit(), final.Tree)
	if err != nil {
		return nil, err
	}
	final.Add("Files", artifact.Pass, "%s delivered.", ticket.Count(len(changes), "file"))
	present, err := j.Worktree().Capture(ctx)
	if err != nil || present == final.Tree {
		return changes, err
	}
	left, err := j.Repo().Changes(ctx, final.Tree, present)
	final.Add("Local only", artifact.Warning, "Left out, as no bead made them: %s.", strings.Join(firstOf(paths(left)), ", "))
	return changes, err
}

func paths(changes []git.FileChange) (names []string) {
	for _, change := range changes {
		names = append(names, change.Path)
	}
	return names
}

// firstOf cuts a list to what a person would read.
func firstOf(items []string) []string { return ticket.FirstOf(items, 20) }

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

// guardWorkflows stops before a push that would run changed CI code with the repository's secrets.
func (j *Job) guardWorkflows(ctx context.Context, _ *artifact.FinalCommit, changes []git.FileChange) (Outcome, error) {
	workflows := slices.DeleteFunc(paths(changes), func(path string) bool {
		path = strings.ToLower(path)
		return !strings.HasPrefix(path, ".github/workflows/") && !strings.HasPrefix(path, ".github/actions/")
	})
	change := j.record().Judged()
	if len(workflows) == 0 || j.Ticket.Grants.Has(ticket.GateWorkflows, change) {
		return Outcome{}, nil
	}
	if _, _, pushes, err := j.Forge(ctx, j.config.GitHubHosts); err != nil || !pushes {
		return Outcome{}, err
	}
	return gate(ticket.GateWorkflows, change, "CI workflows changed",
		"Once pushed, these run with the repository's secrets. Nothing has been pushed yet.", firstOf(workflows)...)
}
