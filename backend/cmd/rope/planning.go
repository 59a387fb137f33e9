package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

const topicUsage = "interview|spec|diagnosis|blueprint"

func (c *cli) read() *cobra.Command {
	var number int
	var diff, council bool
	command := c.command("read KEY ["+topicUsage+"]", "Print a planning document as YAML, ready to edit and save", 1, 2, func(args []string) error {
		stage, err := call(c, api.Service.Stage, api.StageRequest{Key: args[0], Topic: artifact.Topic(strings.Join(args[1:], ""))})
		if err != nil {
			return err
		}
		version := stage.Current
		if number < 0 || number > len(stage.Versions) {
			return fault.New(fault.NotFound, "The %s has %s.", stage.Topic, ticket.Count(len(stage.Versions), "version"))
		} else if number > 0 {
			version = &stage.Versions[number-1]
		}
		return c.print(stage, func() {
			switch {
			case council || version == nil:
				c.sayCouncil(stage)
			case diff:
				c.sayDifference(*version)
			default:
				c.sayPaper(stage, *version)
			}
		})
	})
	command.Flags().IntVar(&number, "version", 0, "an earlier version")
	command.Flags().BoolVar(&diff, "diff", false, "show instead what changed in the version")
	command.Flags().BoolVar(&council, "council", false, "show instead the members, their drafts and the scores")
	return command
}

// versionMark opens a printed document, so that saving it names the version that was edited.
const versionMark = "# version "

func (c *cli) sayPaper(stage api.Stage, version api.Version) {
	c.say("%s%d of the %s: %s, %s", versionMark, version.Number, stage.Topic, strings.ToLower(ticket.Capital(string(version.Origin))), version.Summary)
	if stage.Current != nil && version.Number == stage.Current.Number {
		for _, gap := range stage.Gaps {
			c.say("# Gap: %s", ticket.OneLine(gap))
		}
		for _, change := range stage.Revised {
			c.say("# Revised since: %s %s: %s", change.ID, change.Verb(), ticket.OneLine(cmp.Or(change.Now, change.Was)))
		}
	}
	if version.Diagnosis != nil && version.Diagnosis.Test != nil {
		c.say("# Seen to fail: %s", ticket.OneLine(version.Diagnosis.Test.Command))
	}
	c.say("%s", strings.TrimSuffix(version.YAML, "\n"))
}

func (c *cli) sayDifference(version api.Version) {
	for _, change := range version.Changes {
		if change.From >= 0 {
			change.What += fmt.Sprintf(" (from member %d)", change.From+1)
		}
		c.say("* %s", change.What)
	}
	if len(version.Diff) == 0 {
		c.say("Version %d has nothing before it to compare with.", version.Number)
	}
	for _, line := range version.Diff {
		var sign string
		switch {
		case line.Old > 0 && line.New > 0:
			sign = " "
		case line.Old > 0:
			sign = "-"
		case line.New > 0:
			sign = "+"
		}
		c.say("%s%s", sign, line.Text)
	}
}

func (c *cli) sayCouncil(stage api.Stage) {
	c.table(func() {
		for _, track := range stage.Tracks {
			c.say("%s\t%s", track.Title, track.Activity)
		}
	})
	for _, member := range stage.Members {
		c.say("\nMember %d, %s: draft %s. %s", member.Seat+1, member.Name, ticket.Capital(string(member.Drafting)), member.Failure)
		if member.Draft != nil {
			c.say("%s", indent(strings.TrimSpace(member.Draft.ForModel(stage.Topic))))
		}
	}
	if stage.Tally == nil {
		return
	}
	c.say("\nMember %d's draft won.", stage.Tally.Winner+1)
	c.table(func() {
		for _, score := range stage.Tally.Scores {
			c.say("Draft %d\t%+.2f\t\t", score.Draft+1, score.Score)
			for _, cell := range stage.Tally.Cells {
				if cell.Draft == score.Draft && !cell.Dropped {
					c.say("  by member %d\t%.1f\t%v\t%s", cell.Voter+1, cell.Total, cell.Scores, ticket.OneLine(cell.Reason))
				}
			}
		}
	})
}

// readEdit reads an edited document. Unless the version that was edited is given, it is taken from the first line.
func readEdit(path string, number *int) (string, error) {
	text, err := readText(path)
	if err != nil || *number >= 0 {
		return text, err
	}
	if _, err := fmt.Sscanf(strings.TrimSpace(text), versionMark+"%d", number); err != nil {
		return "", fault.New(fault.Invalid, "%s does not say which version was edited.", path).WithRemedy("Keep the first line as it was printed, or give --version.")
	}
	return text, nil
}

func (c *cli) save() *cobra.Command {
	var request api.SavePaperRequest
	command := c.command("save KEY "+topicUsage+" FILE", "Save an edited planning document; - reads standard input", 3, 3, func(args []string) (err error) {
		request.StageRequest = api.StageRequest{Key: args[0], Topic: artifact.Topic(args[1])}
		if request.CheckOnly {
			request.Number = 0
		}
		if request.YAML, err = readEdit(args[2], &request.Number); err != nil {
			return err
		}
		saved, err := call(c, api.Service.SavePaper, request)
		if err != nil || len(saved.Problems) > 0 {
			return cmp.Or(err, saved.Problems.Err())
		}
		return ask(c, api.Service.Ticket, api.TicketRef{Key: args[0]}, c.sayBriefly)
	})
	command.Flags().IntVar(&request.Number, "version", -1, "the version that was edited (default: from the file's first line)")
	command.Flags().BoolVar(&request.CheckOnly, "check", false, "only look for mistakes")
	return command
}

func (c *cli) interview() *cobra.Command {
	var skipped, restored []string
	command := c.command("interview KEY [ID=ANSWER...]", "Show the interview's questions, or answer them; repeat an ID to choose several", 1, 1000, func(args []string) error {
		var replies []api.Reply
		for _, arg := range args[1:] {
			id, answer, found := strings.Cut(arg, "=")
			if !found {
				return fault.New(fault.Invalid, "An answer is written ID=ANSWER, not %q.", ticket.Shorten(arg, 40))
			}
			if at := slices.IndexFunc(replies, func(reply api.Reply) bool { return strings.EqualFold(reply.ID, id) }); at >= 0 {
				replies[at].Answer = append(replies[at].Answer, answer)
			} else {
				replies = append(replies, api.Reply{ID: id, Standing: artifact.Answered, Answer: []string{answer}})
			}
		}
		for standing, ids := range map[artifact.Standing][]string{artifact.Skipped: skipped, artifact.Open: restored} {
			for _, id := range ids {
				replies = append(replies, api.Reply{ID: id, Standing: standing})
			}
		}
		if len(replies) == 0 {
			return ask(c, api.Service.Stage, api.StageRequest{Key: args[0], Topic: artifact.OfInterview}, c.sayInterview)
		}
		return ask(c, api.Service.AnswerInterview, api.AnswersRequest{Key: args[0], Replies: replies}, c.sayInterview)
	})
	command.Flags().StringSliceVar(&skipped, "skip", nil, "a question to leave to the spec's author")
	command.Flags().StringSliceVar(&restored, "restore", nil, "a question to open again")
	return command
}

func (c *cli) sayInterview(stage api.Stage) {
	for _, exchange := range stage.Settled {
		c.say("%s  %s\n%s", exchange.ID, exchange.Text, indent(fmt.Sprintf("(%s) %s", exchange.Standing, strings.Join(exchange.Answer, "; "))))
	}
	for _, question := range stage.Batch {
		c.say("\n%s  %s\n%s", question.ID, question.Text, indent(question.Why))
		box := "( )"
		if question.Form == artifact.MultipleChoice {
			box = "[ ]"
		}
		for _, option := range question.Options {
			c.say("  %s %s", box, option)
		}
		c.say("  Recommended: %s", strings.Join(question.Recommended, "; "))
	}
	switch {
	case stage.Current == nil:
		c.say("The questions are still being written.")
	case len(stage.Batch) == 0:
		c.say("\nNo question is open.")
	case stage.Remaining > 0:
		c.say("\n%s after these.", ticket.Count(stage.Remaining, "more question"))
	}
}

func (c *cli) prompts() *cobra.Command {
	return c.command("prompts [NAME]", "List the prompt templates, or print a built-in one to start your own from", 0, 1, func(args []string) error {
		prompts, err := call(c, api.Service.Prompts, api.ProjectRef{Project: c.project()})
		if err != nil {
			return err
		}
		if len(args) == 1 {
			at := slices.IndexFunc(prompts.Templates, func(prompt api.Prompt) bool {
				return strings.EqualFold(prompt.Name, strings.TrimSuffix(args[0], ".md"))
			})
			if at < 0 {
				return fault.New(fault.NotFound, "There is no prompt template %q.", args[0]).WithRemedy("`rope prompts` lists them.")
			}
			return c.print(prompts.Templates[at], func() { c.say("%s", strings.TrimSuffix(prompts.Templates[at].Text, "\n")) })
		}
		err = c.print(prompts, func() {
			c.table(func() {
				for _, prompt := range prompts.Templates {
					source := "built in"
					if prompt.Overridden {
						source = prompt.File
					}
					c.say("%s\t%s", prompt.Name, source)
				}
			})
		})
		if err == nil && prompts.Problem != nil {
			return reported{prompts.Problem}
		}
		return err
	})
}
