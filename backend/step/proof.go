package step

import (
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/git"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// prove runs each claim again without the change, since a test that passes there too proves nothing.
func (j *Job) prove(ctx context.Context) (Outcome, error) {
	record, tested := j.record(), j.tested()
	proof := artifact.Proof{Tree: tested.Tree, Base: record.BaseCommit()}
	changes, err := j.Repo().Changes(ctx, proof.Base, proof.Tree)
	if err != nil {
		return Outcome{}, err
	}
	var all []artifact.Evidence
	for _, claim := range j.claims(changes) {
		// Beads often name the same check, and it would show the same each time.
		var evidence artifact.Evidence
		if at := slices.IndexFunc(all, func(tried artifact.Evidence) bool {
			return tried.Command == claim.Command && slices.Equal(tried.TestFiles, claim.TestFiles) && tried.Preserves == claim.Preserves
		}); at >= 0 {
			evidence = all[at]
			evidence.Claim = claim
		} else if evidence, err = j.tryClaim(ctx, claim, changes); err != nil {
			return Outcome{}, err
		}
		all = append(all, evidence)
	}
	for _, criterion := range record.Provable() {
		about := slices.DeleteFunc(slices.Clone(all), func(evidence artifact.Evidence) bool {
			return criterion.ID != artifact.WholeTicket && !slices.Contains(evidence.Criteria, criterion.ID)
		})
		proof.Criteria = append(proof.Criteria, artifact.Judge(criterion, about))
	}
	proof.Flags = j.flagWeakening(ctx, proof, changes)
	if test := record.Regression(); test != nil && !record.Fixed() {
		proof.Flags = append(proof.Flags, "The regression test as it was diagnosed no longer binds, as the owner revised the criteria: "+test.Command)
	}
	for _, command := range j.retired() {
		proof.Flags = append(proof.Flags, "An agent retired a check that it found obsolete: "+command)
	}
	for _, check := range tested.Checks {
		if check.Passed && !check.Flaky && len(check.Failures) > 0 {
			proof.Flags = append(proof.Flags, "A check exits with 0 although it names a failed test: "+check.Failures[0]+", in "+check.Command)
		}
		if check.Accepted && len(check.FlakyTests) > 0 {
			proof.Flags = append(proof.Flags, "Beside its accepted failures, a check had one that did not come again: "+check.FlakyTests[0]+", in "+check.Command)
		}
		if check.Accepted && mayEndEarly(check.Command, check.Output) {
			proof.Flags = append(proof.Flags, "A check may have ended at an accepted failure, before the rest of it ran: "+check.Command)
		}
	}
	for _, evidence := range all {
		if !slices.ContainsFunc(tested.Checks, func(result artifact.CommandResult) bool { return result.Command == evidence.Command }) && j.orphaned(ctx, proof.Tree, evidence.Command) {
			proof.Flags = append(proof.Flags, "A check was dropped, as its test files are gone: "+evidence.Command)
		}
	}
	return Outcome{Document: proof}, ctx.Err()
}

// claims are those that agents made, a bug's regression test, and the blueprint's checks for criteria that have no other.
// One that names no test files is given those that the change touches.
func (j *Job) claims(changes []git.FileChange) []artifact.Claim {
	record, claims := j.record(), j.tested().Claims
	for _, bead := range record.Beads() {
		if test := record.RegressionOf(bead); test != nil {
			claims = append(claims, artifact.Claim{Command: test.Script(), Criteria: bead.Criteria, TestFiles: test.Files})
		}
	}
	named := slices.Clone(claims)
	for _, bead := range record.Beads() {
		open := slices.DeleteFunc(slices.Clone(bead.Criteria), func(id string) bool {
			return slices.ContainsFunc(named, func(claim artifact.Claim) bool { return slices.Contains(claim.Criteria, id) })
		})
		for _, command := range bead.Checks {
			if len(open) > 0 {
				claims = append(claims, artifact.Claim{Command: command, Criteria: open})
			}
		}
	}
	for i, claim := range claims {
		if len(claim.TestFiles) == 0 {
			claims[i].TestFiles = slices.DeleteFunc(paths(changes), func(file string) bool { return !looksLikeTest(file) })
		}
	}
	retired := j.retired()
	return slices.DeleteFunc(slices.Clone(claims), func(claim artifact.Claim) bool { return slices.Contains(retired, claim.Command) })
}

func (j *Job) tryClaim(ctx context.Context, claim artifact.Claim, changes []git.FileChange) (artifact.Evidence, error) {
	evidence, results := artifact.Evidence{Claim: claim, Reading: artifact.PassingOnly}, j.tested().Checks
	touched := among(paths(changes), claim.TestFiles)
	at := slices.IndexFunc(results, func(result artifact.CommandResult) bool { return result.Command == claim.Command })
	switch source := slices.IndexFunc(touched, looksLikeSource); {
	case at < 0 || !results[at].Passed:
		evidence.Reading, evidence.Reason = artifact.Unproven, "Its check does not pass with the change."
	case results[at].Flaky:
		evidence.Reason = "It is flaky with the change."
	case source >= 0:
		evidence.Reason = "Its tests are inside a source file, " + touched[source] + ", so they cannot be run without the change."
	default:
		err := j.compare(ctx, &evidence, results[at].Check, touched, changes)
		if !fault.Is(err, codeSetup) {
			return evidence, err
		}
		evidence.Reason = "A worktree to compare it in could not be set up. " + fault.From(err).Message
	}
	return evidence, nil
}

func (j *Job) runOnce(ctx context.Context, check ticket.Check, note string) (result *artifact.CommandResult, err error) {
	_, err = j.watchFiles(ctx, "", j.Desk == ticket.OwnDesk, func(log *runlog.Writer) error {
		log.Add(runlog.Entry{Kind: runlog.Note, Text: note})
		results, err := j.checks(ctx, log, j.asPlanned([]ticket.Check{check}))
		if err == nil {
			result = &results[0]
		}
		return err
	})
	return result, err
}
