package step

import (
	"context"
	"path"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// beadChecks are the bead's own, and those that its agent names. A bead that has none must pass the project's, and
// one that is the whole ticket, or mends it, all that there are.
func (j *Job) beadChecks(submission artifact.Submission) []ticket.Check {
	record, bead := j.record(), j.Task.Bead
	var checks []ticket.Check
	if bead.Cause != ticket.Planned || record.Planned() == 1 {
		checks = without(j.ticketChecks(), submission.Retires)
	} else if checks = j.ownChecks(bead); len(bead.Checks) == 0 {
		checks = append(checks, j.commands().Checks...)
	}
	return withClaims(checks, submission.Checks)
}

func (j *Job) ownChecks(bead ticket.Bead) (checks []ticket.Check) {
	if test := j.record().RegressionOf(bead); test != nil {
		checks = append(checks, regressionCheck(*test))
	}
	for _, command := range bead.Checks {
		checks = append(checks, named(command))
	}
	return checks
}

// ticketChecks are the project's checks, every bead's, and those that the beads' agents really used.
func (j *Job) ticketChecks() []ticket.Check {
	return without(withClaims(j.plannedChecks(), j.record().Claims()), j.retired())
}

func (j *Job) plannedChecks() []ticket.Check {
	checks := j.commands().Checks
	for _, bead := range j.record().Beads() {
		checks = withChecks(checks, j.ownChecks(bead)...)
	}
	return checks
}

func withChecks(checks []ticket.Check, more ...ticket.Check) []ticket.Check {
	checks = slices.Clone(checks)
	for _, check := range more {
		if !slices.ContainsFunc(checks, func(known ticket.Check) bool { return known.Command == check.Command }) {
			checks = append(checks, check)
		}
	}
	return checks
}

// asPlanned gives checks that a model named what the setup plan knows: one with the command of a project's check is
// that check, and any other may use whatever an exclusive one does.
func (j *Job) asPlanned(checks []ticket.Check) []ticket.Check {
	planned, checks := j.commands().Checks, slices.Clone(checks)
	for i, check := range checks {
		if at := slices.IndexFunc(planned, func(known ticket.Check) bool { return known.Command == check.Command }); at >= 0 {
			checks[i] = planned[at]
		} else {
			checks[i].Exclusive = slices.ContainsFunc(planned, func(known ticket.Check) bool { return known.Exclusive })
		}
	}
	return checks
}

func withClaims(checks []ticket.Check, claims []artifact.Claim) []ticket.Check {
	for _, claim := range claims {
		checks = withChecks(checks, named(claim.Command))
	}
	return checks
}

// planTests drafts the whole ticket's checks while its beads are built. A ticket can do without them.
func (j *Job) planTests(ctx context.Context) (Outcome, error) {
	record := j.record()
	plan, err := converse(ctx, j, talk[artifact.TestPlan]{
		title: "Draft the test plan", seat: j.Ticket.Settings.ReviewSeat(), prompt: "test_plan",
		brief: brief{Document: record.Paper(artifact.OfBlueprint).ForModel(artifact.OfBlueprint)},
		check: func(plan artifact.TestPlan) artifact.Problems {
			return artifact.CheckClaims("checks", plan.Checks, record.Criteria())
		},
	})
	if gaveUp(err) && ctx.Err() == nil {
		return Outcome{Document: artifact.TestPlan{}, Failed: true, Note: "No test plan was drafted, so the beads' own checks stand alone."}, nil
	}
	return Outcome{Document: plan}, err
}

// draftedClaims corrects the drafted test plan by what was really built. It keeps a check only if its test files
// exist, and no bead has named its own check for them.
func (j *Job) draftedClaims(ctx context.Context, tree string) (kept []artifact.Claim) {
	plan, used := artifact.Get[artifact.TestPlan](j.Artifacts, flow.TestPlan), j.record().Claims()
	if plan == nil {
		return nil
	}
	for _, claim := range plan.Checks {
		obsolete := slices.ContainsFunc(claim.TestFiles, func(file string) bool {
			return !j.Repo().Has(ctx, tree, file) || slices.ContainsFunc(used, func(other artifact.Claim) bool { return slices.Contains(other.TestFiles, file) })
		})
		if !obsolete && len(claim.TestFiles) > 0 {
			kept = append(kept, claim)
		}
	}
	return kept
}

// orphaned reports whether a check is only an earlier agent's claim, whose test files a later bead has moved or
// removed. It could never pass again, and nobody can edit it. The proof flags it instead.
func (j *Job) orphaned(ctx context.Context, tree, command string) bool {
	claims := slices.DeleteFunc(j.record().Claims(), func(claim artifact.Claim) bool { return claim.Command != command })
	return len(claims) > 0 && !slices.ContainsFunc(j.plannedChecks(), func(check ticket.Check) bool { return check.Command == command }) &&
		!slices.ContainsFunc(claims, func(claim artifact.Claim) bool {
			return len(claim.TestFiles) == 0 || slices.ContainsFunc(claim.TestFiles, func(file string) bool { return j.Repo().Has(ctx, tree, path.Clean(file)) })
		})
}

// verify runs the checks on the files as captured. It returns the tree to deliver, and whether the checks ran on
// exactly that: one that formats files changes it.
func (j *Job) verify(ctx context.Context, captured string, checks []ticket.Check) (results artifact.Results, tree string, exact bool, err error) {
	before, err := j.withoutDroppings(ctx, captured)
	if err != nil || len(checks) == 0 {
		return artifact.Results{}, before, true, err
	}
	after, err := j.watchFiles(ctx, captured, true, func(log *runlog.Writer) (err error) {
		results, err = j.checks(ctx, log, j.asPlanned(checks))
		return err
	})
	if err == nil {
		results = slices.DeleteFunc(results, func(result artifact.CommandResult) bool {
			return !result.Passed && j.orphaned(ctx, before, result.Command)
		})
		err = j.excuse(ctx, results)
	}
	if err != nil || after == captured {
		return results, before, true, err
	}
	tree, err = j.withoutDroppings(ctx, after)
	return results, tree, tree == before, err
}
