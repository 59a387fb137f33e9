package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

func (c *cli) sayBriefly(view api.Ticket) {
	c.say("%s  %s\n%s · %s", view.Key, view.Title, view.Column.Title(), state(view.Card))
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

func (c *cli) show() *cobra.Command {
	var history, settings bool
	command := c.command("show KEY", "Show a ticket, why it waits, and what you can do", 1, 1, func(args []string) error {
		view, err := call(c, api.Service.Ticket, api.TicketRef{Key: args[0]})
		if err == nil && settings {
			return ask(c, api.Service.PreviewDraft, api.PreviewRequest{Project: view.Project, Draft: view.Draft}, func(preview api.DraftPreview) {
				c.say("%s", preview.Summary)
				if preview.ReleaseCaption != "" {
					c.say("%s", preview.ReleaseCaption)
				}
				if view.Draft.Guidance != "" && preview.GuidanceNote != "" {
					c.say("%s", preview.GuidanceNote)
				}
				c.sayRows(preview.Rows)
			})
		}
		if err != nil {
			return err
		}
		return c.print(view, func() {
			c.sayTicket(view)
			if history {
				c.sayHistory(view)
			}
		})
	})
	command.Flags().BoolVar(&history, "history", false, "add its runs and beads with what each used, and its timeline")
	command.Flags().BoolVar(&settings, "settings", false, "show instead the settings that starting it now would apply")
	return command
}

func (c *cli) sayTicket(view api.Ticket) {
	c.sayBriefly(view)
	c.say("")
	c.table(func() {
		for _, row := range [][2]string{
			{"Kind", fmt.Sprintf("%s, %s depth, %s lane, priority %d", view.Kind, view.Depth, view.Lane, view.Priority)},
			{"Labels", strings.Join(view.Labels, ", ")},
			{"Blocked by", strings.Join(view.Draft.BlockedBy, ", ")},
			{"Parent", view.Draft.Parent},
			{"Relation", view.Relation},
			{"Follows", view.Follows},
			{"Spec", ticket.Shorten(view.Draft.Spec, 60)},
			{"Seat", view.Seat.String()},
			{"Base", view.Base},
			{"Branch", view.Branch},
			{"Worktree", view.Worktree},
			{"Pull request", view.PullRequestURL},
			{"On GitHub", onGitHub(view.Pull)},
			{"Edited there", editedTitle(view.EditedOnGitHub)},
			{"Conflicts with", strings.Join(clashLines(view.Card), "; ")},
			{"Checks", view.Verdict},
			{"Proof", view.Proof},
			{"Time left", view.ETA},
		} {
			if row[1] != "" {
				c.say("%s\t%s", row[0], row[1])
			}
		}
		if view.Usage.Tokens > 0 || view.Usage.CostUSD > 0 {
			c.say("Spent\t%s", spend(view.Usage))
		}
	})
	if view.Draft.Body != "" {
		c.say("\n%s", indent(view.Draft.Body))
	}
	for _, child := range view.Children {
		c.say("  %s  %s  (%s)", child.Key, child.Title, child.Column.Title())
	}
	for _, finding := range view.Artifacts.Operations[flow.Verify].Findings {
		c.say("\n%s: %s\n%s", finding.Name, finding.Grade, indent(finding.Text))
	}
	if len(view.Criteria) > 0 {
		c.say("")
	}
	for _, criterion := range view.Criteria {
		c.say("%s  %s", criterion.ID, criterion.Text)
	}
	for _, bead := range view.BeadList {
		if bead.Landing != nil {
			c.say("\nBead %d: %s\n%s", bead.ID, bead.Title, indent(bead.Landing.Summary))
		}
	}
	c.sayEvidence(view.Artifacts)
	c.sayStop(view.Stop)
	c.say("")
	c.table(func() {
		switch {
		case view.Stop.Interviewing():
			c.say("rope interview %s\tShow the questions, to answer them.", view.Key)
		case view.Stop.At(ticket.GateManualQA):
			c.say("rope qa %s\tShow the checklist, to fill it in.", view.Key)
		case view.SetupAtFault || view.Stop != nil && view.Stop.Topic == flow.SetupTopic:
			c.say("rope setup\tPrint the setup plan, to read or edit it.")
		case view.Stop != nil && view.Stop.Topic != "":
			c.say("rope read %s\tPrint the %s. To approve just that version, add --subject %s.", view.Key, view.Stop.Topic, view.Stop.Subject)
		}
		for _, control := range view.Controls {
			if control.Disabled == "" {
				c.say("rope %s %s%s\t%s", control.Action.Command(), view.Key, inputUsage(control), control.Hint)
			}
		}
	})
}

func outcome(check artifact.CommandResult) string {
	switch {
	case check.Flaky:
		return "Flaky (failed, then passed)"
	case check.Passed:
		return "Passed"
	case check.Accepted:
		return "Accepted (it fails on the base too)"
	}
	return "Failed"
}

// sayEvidence gives what a decision rests on: the checks that ran, and every warning of the reports.
func (c *cli) sayEvidence(made api.Artifacts) {
	var lines []string
	if made.Test != nil {
		for _, check := range made.Test.Checks {
			lines = append(lines, outcome(check)+": "+check.Command)
		}
	}
	var findings []artifact.Finding
	if made.Readiness != nil {
		findings = append(findings, made.Readiness.Findings...)
	}
	if made.FinalCommit != nil {
		findings = append(findings, made.FinalCommit.Findings...)
	}
	if made.CleanUp != nil {
		findings = append(findings, made.CleanUp.Findings...)
	}
	for _, finding := range findings {
		if finding.Grade != artifact.Pass {
			lines = append(lines, "! "+finding.Name+": "+finding.Text)
		}
	}
	if len(lines) > 0 {
		c.say("\n%s", strings.Join(lines, "\n"))
	}
}

func (c *cli) sayStop(stop *ticket.Stop) {
	if stop == nil {
		return
	}
	if stop.Text != "" {
		c.say("\n%s", stop.Text)
	}
	for _, item := range stop.Items {
		c.say("%s", indent(item))
	}
	if stop.Error != nil {
		c.say("\n%s", stop.Error.Error())
		if stop.Error.Detail != "" {
			c.say("%s", indent(stop.Error.Detail))
		}
	}
}

func (c *cli) sayHistory(view api.Ticket) {
	c.say("\nRuns")
	c.table(func() {
		for _, run := range view.Runs {
			c.say("  %d\t%s\tattempt %d\t%s\t%s\t%s", run.ID, ticket.Shorten(run.Title, 40), run.Attempt, run.Seat, run.Status, spend(run.Usage))
		}
	})
	if len(view.BeadList) > 0 {
		c.say("\nBeads")
	}
	c.table(func() {
		for _, bead := range view.BeadList {
			c.say("  %d\t%s\t%s\t%s", bead.ID, ticket.Shorten(bead.Title, 40), bead.Status, spend(bead.Usage))
		}
	})
	c.say("\nTimeline")
	c.table(func() {
		for _, event := range view.Timeline {
			text := ticket.Shorten(event.Text, 120)
			if event.Kind == ticket.Remarked {
				text = "Comment: " + ticket.OneLine(event.Text)
			}
			c.say("  %s\t%s\t%s\t%s", event.At.Local().Format("Jan 2 15:04:05"), event.Actor, event.Phase.Title(), text)
		}
	})
}
