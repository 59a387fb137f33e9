package step

import (
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// MayRetire reports whether the bead was appended to the plan, by when an earlier check may ask for the wrong thing.
func (b brief) MayRetire() bool { return b.Bead.Cause != ticket.Planned }

// ChangedCourse reports whether the user has asked for something else since the plan was approved.
func (b brief) ChangedCourse() bool { return len(b.Revised()) > 0 || b.Rounds(ticket.Requested) > 0 }

// RetiredChecks lists the checks that landed beads have declared obsolete. The reviewer is told, and the proof flags each.
func (b brief) RetiredChecks() (commands []string) {
	for _, bead := range b.Added {
		if landing := b.Landing(bead.ID); landing != nil {
			commands = append(commands, landing.Retires...)
		}
	}
	return commands
}

func (j *Job) retired() []string { return brief{Record: j.record()}.RetiredChecks() }

func without(checks []ticket.Check, commands []string) []ticket.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(check ticket.Check) bool { return slices.Contains(commands, check.Command) })
}

// checkRetires lets only a model's checks go: never the project's own, nor a bug's regression test.
func (j *Job) checkRetires(submission artifact.Submission) (problems artifact.Problems) {
	commands, b := submission.Retires, brief{Record: j.record(), Bead: j.Task.Bead}
	switch {
	case len(commands) == 0:
		return nil
	case !b.MayRetire():
		problems.Add("retires", "No check may be retired here. Leave this out, and make them pass.")
		return problems
	case !b.ChangedCourse() && len(without(withClaims(nil, submission.Checks), commands)) == 0:
		problems.Add("checks", "The ticket still asks for what a retired check was to show. Name the check that takes its place.")
	}
	all, kept := j.ticketChecks(), j.commands().Checks
	if plan := artifact.Get[artifact.TestPlan](j.Artifacts, flow.TestPlan); plan != nil {
		all = withClaims(all, plan.Checks)
	}
	if test := j.record().Regression(); test != nil {
		kept = withChecks(kept, regressionCheck(*test))
	}
	for _, command := range commands {
		if one := []string{command}; len(without(all, one)) == len(all) || len(without(kept, one)) < len(kept) {
			problems.Add("retires", "%q is not the exact command of an earlier check. The project's own cannot be retired.", ticket.Shorten(command, 200))
		}
	}
	return problems
}
