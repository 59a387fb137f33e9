package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func (c *cli) setupCommand() *cobra.Command {
	project := func() api.ProjectRef { return api.ProjectRef{Project: c.project()} }
	setup := c.command("setup", "Print the project's setup plan as YAML, ready to edit and save", 0, 0, func([]string) error {
		return ask(c, api.Service.SetupPlan, project(), c.saySetup)
	})
	var number int
	save := c.command("save FILE", "Save an edited setup plan; - reads standard input", 1, 1, func(args []string) error {
		text, err := readEdit(args[0], &number)
		if err != nil {
			return err
		}
		saved, err := call(c, api.Service.SaveSetupPlan, api.SaveSetupRequest{Project: c.project(), Number: number, YAML: text})
		if err := cmp.Or(err, saved.Problems.Err()); err != nil {
			return err
		}
		return c.print(saved, func() { c.saySetup(saved) })
	})
	save.Flags().IntVar(&number, "version", -1, "the version that was edited (default: from the file's first line)")
	setup.AddCommand(save,
		c.command("draft [COMMENTARY]", "Have an agent draft the setup plan now; an engine must be running", 0, 1, func(args []string) error {
			return ask(c, api.Service.DraftSetupPlan, api.DraftSetupRequest{Project: c.project(), Commentary: strings.Join(args, "")}, c.saySetup)
		}),
		c.command("log", "Print the log of the latest setup draft", 0, 0, func([]string) error {
			reader := &logReader{cli: c, offsets: map[int64]int64{api.SetupRun: 0}, headed: api.SetupRun}
			if err := reader.printRun(c.project(), ticket.Run{ID: api.SetupRun}); err != nil {
				return err
			}
			if reader.closeList(); !c.json && reader.printed == 0 {
				c.say("No setup plan has been drafted on request.")
			}
			return nil
		}),
		c.command("cancel", "End the agent that setup draft has started", 0, 0, func([]string) error {
			return ask(c, api.Service.CancelSetupDraft, project(), func(api.None) { c.say("Cancelled.") })
		}),
		c.command("approve VERSION", "Approve that version of the setup plan for every ticket", 1, 1, func(args []string) error {
			plan, err := call(c, api.Service.SetupPlan, project())
			if err == nil && len(plan.Unapproved) == 0 {
				err = fault.New(fault.Refused, "Nothing in the setup plan waits for approval.")
			}
			if err == nil {
				_, err = call(c, api.Service.Allow, api.AllowRequest{Project: c.project(), Gate: ticket.GateSetup, Subject: "setup-v" + strings.TrimPrefix(args[0], "v")})
			}
			if err != nil {
				return err
			}
			return ask(c, api.Service.SetupPlan, project(), c.saySetup)
		}),
		c.command("forget-red", "Forget your choices for checks that are red on the base", 0, 0, func([]string) error {
			return ask(c, api.Service.ForgetReds, project(), c.saySetup)
		}),
	)
	return setup
}

func (c *cli) saySetup(plan api.SetupPlan) {
	if plan.FromSettings {
		c.say("# The setup and checks settings stand in for a setup plan.")
	} else {
		c.say("%s%d of the setup plan", versionMark, len(plan.Versions))
	}
	for _, item := range plan.Unapproved {
		c.say("# Not approved yet: %s", ticket.OneLine(item))
	}
	for _, red := range plan.Reds {
		choice := "to be fixed"
		if red.Accepted {
			choice = "accepted"
		}
		c.say("# Red on the base, %s: %s", choice, ticket.OneLine(red.Name+" "+strings.Join(red.Tests, ", ")))
	}
	if len(plan.Hooks) > 0 {
		c.say("# Git hooks: %s", strings.Join(plan.Hooks, ", "))
	}
	c.say("%s", strings.TrimSuffix(plan.YAML, "\n"))
}
