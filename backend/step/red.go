package step

import (
	"context"
	"regexp"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
	"ropewalk/backend/turn"
)

// atBase runs something in a worktree that holds the ticket's base, one job at a time.
func (j *Job) atBase(ctx context.Context, do func(base *Job) error) error {
	release, err := turn.Take(ctx, j.Data+" base "+j.Ticket.Tag)
	if err != nil {
		return err
	}
	defer release()
	if err := j.refresh(); err != nil {
		return err
	}
	base := j.atDesk(ticket.BaseDesk)
	if err := base.ready(ctx, j.record().BaseCommit()); err != nil {
		return err
	}
	return do(base)
}

// redOnBase returns a project check's failures on the base, if they account for all of this result's.
func (j *Job) redOnBase(ctx context.Context, result artifact.CommandResult) (_ *ticket.Red, err error) {
	if !slices.Contains(j.commands().Checks, result.Check) {
		return nil, nil
	}
	key := artifact.Hash(j.record().BaseCommit(), j.commands().Setup, result.Command)
	red, known := j.Ticket.OnBase[key]
	if !known {
		err = j.atBase(ctx, func(base *Job) error {
			if red, known = j.Ticket.OnBase[key]; known {
				return nil
			}
			tried, err := base.runOnce(ctx, result.Check, "Trying the red check on the base, without this ticket's change.")
			if err != nil {
				return err
			} else if !tried.Passed {
				red = new(tried.AsRed())
			}
			return j.save(func(t *ticket.Ticket) { t.KnowBase(key, red) })
		})
	}
	if err != nil || red == nil || !red.Covers(result.AsRed()) {
		return nil, err
	}
	return red, nil
}

// excuse marks the failures that the user has accepted. An acceptance holds only while the base itself has them.
func (j *Job) excuse(ctx context.Context, results artifact.Results) error {
	for i, result := range results {
		if decision := j.Project.Decision(result.AsRed()); !result.Passed && decision != nil && decision.Accepted {
			red, err := j.redOnBase(ctx, result)
			if err != nil {
				return err
			}
			results[i].Accepted = red != nil
		}
	}
	return nil
}

// askAboutBase stops for the user's choice if a check is red on the base too, and they have not made it yet.
func (j *Job) askAboutBase(ctx context.Context, results artifact.Results) error {
	for _, result := range results.Red() {
		if j.Project.Decision(result.AsRed()) != nil || j.passedBefore(result.Check) {
			continue
		}
		if red, err := j.redOnBase(ctx, result); err != nil {
			return err
		} else if red != nil && j.Project.Decision(result.AsRed()) != nil {
			// The user chose while the base was being tried.
			return &cutShort{}
		} else if red != nil {
			return &cutShort{Outcome{Stop: RedGate(*red, j.Ticket.Base)}}
		}
	}
	return nil
}

// passedBefore reports whether a bead had the check green on the present base, so that the base is not why it is red now.
func (j *Job) passedBefore(check ticket.Check) bool {
	for _, bead := range slices.Backward(j.record().Beads()) {
		landing := j.record().Landing(bead.ID)
		if landing == nil {
			continue
		}
		passed := slices.ContainsFunc(landing.Results, func(result artifact.CommandResult) bool { return result.Check == check && result.Passed })
		if passed || bead.Cause == ticket.BaseUpdate {
			return passed
		}
	}
	return false
}

// RedGate is the stop at which the user chooses, once for the project, what becomes of a check that is red on the base.
func RedGate(red ticket.Red, base string) *ticket.Stop {
	text := "These tests fail without any change. Have tickets mend them, or accept them: any other test of the check must still pass."
	items := firstOf(red.Tests)
	if len(red.Tests) == 0 {
		text = "It fails without any change, and its results cannot be read by name. Have tickets mend it, or accept it for as long as it is red on " + base + "."
		items = []string{red.Command}
	}
	if mayEndEarly(red.Command, "") {
		text += " This command may end at its first failure, so tickets that pass in spite of one are flagged. Separate checks avoid that."
	}
	return &ticket.Stop{
		Reason: ticket.ForGate, Gate: ticket.GateRed, Subject: artifact.Hash(red.Command, red.Tests), Red: &red,
		Title: "The check “" + red.Name + "” is already red on " + base, Text: text, Items: items,
	}
}

// mayEndEarly reports whether a check is of a kind that leaves its rest unrun after a failure. Its output shows the
// script that npm, pnpm or yarn ran for it, and whether make gave up.
func mayEndEarly(command, output string) bool {
	command = regexp.MustCompile(`^cd \S+ *&&`).ReplaceAllString(command, "")
	const stops = `&&|\bset -\w*e| --?(bail|failfast|fail-fast|maxfail|exitfirst)\b|pytest.* -x\b`
	recursive := regexp.MustCompile(`pnpm (.* )?(-r|--recursive)\b`).MatchString(command) && !slices.Contains(shellWords(command), "--no-bail")
	return recursive || regexp.MustCompile(stops).MatchString(command) ||
		regexp.MustCompile(`(?m)^[>$] .*(`+stops+`)|^g?make\S*: \*\*\* `).MatchString(output)
}
