package step

import (
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// MayRetire reports whether the user has changed their mind, after which an earlier bead's check may ask for the wrong thing.
func (b brief) MayRetire() bool {
	return b.Bead.Cause != ticket.Planned && (len(b.Revised()) > 0 || b.Rounds(ticket.Requested) > 0)
}

// retired lists the checks that landed beads have declared obsolete. The proof flags each.
func (j *Job) retired() (commands []string) {
	record := j.record()
	for _, bead := range record.Added {
		if landing := record.Landing(bead.ID); landing != nil {
			commands = append(commands, landing.Retires...)
		}
	}
	return commands
}

func without(checks []ticket.Check, commands []string) []ticket.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(check ticket.Check) bool { return slices.Contains(commands, check.Command) })
}

// checkRetires lets only a model's checks go: never the project's own, nor a bug's regression test.
func (j *Job) checkRetires(commands []string) (problems artifact.Problems) {
	if len(commands) > 0 && !(brief{Record: j.record(), Bead: j.Task.Bead}).MayRetire() {
		problems.Add("retires", "No check may be retired here. Leave this out, and make them pass.")
		return problems
	}
	all, kept := j.ticketChecks(), j.commands().Checks
	if test := j.record().Regression(); test != nil {
		kept = withChecks(kept, regressionCheck(*test))
	}
	for _, command := range commands {
		if one := []string{command}; len(without(all, one)) == len(all) || len(without(kept, one)) < len(kept) {
			problems.Add("retires", "%q is not the exact command of an earlier bead's check. The project's own cannot be retired.", ticket.Shorten(command, 200))
		}
	}
	return problems
}
