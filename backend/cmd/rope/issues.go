package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func (c *cli) issues() *cobra.Command {
	var request api.IssuesRequest
	var all bool
	command := c.command("issues github|linear [WORD...]", "List or search the open issues that a draft can start from", 1, 100, func(args []string) error {
		request.Project, request.Tracker, request.Search = c.project(), ticket.Tracker(args[0]), strings.Join(args[1:], " ")
		list := ticket.IssuePage{Issues: []ticket.Issue{}}
		for more := true; more; more = all && list.Next != "" {
			page, err := call(c, api.Service.Issues, request)
			if err != nil {
				return err
			}
			list.Issues, list.Next, request.After = append(list.Issues, page.Issues...), page.Next, page.Next
		}
		return c.print(list, func() {
			c.table(func() {
				for _, issue := range list.Issues {
					c.say("%s\t%s\t%s\t%s", issue.Ref.Key, ticket.Shorten(issue.Title, 70), strings.Join(issue.Labels, ", "), strings.Join(issue.Tickets, ", "))
				}
			})
			if list.Next != "" {
				c.say("There are more. Add --all, or words to search for.")
			} else if len(list.Issues) == 0 {
				c.say("No open issue found.")
			}
		})
	})
	command.Flags().BoolVar(&all, "all", false, "list every page")
	command.Flags().StringVar(&request.After, "after", "", "start from the page that the JSON named as next")
	return command
}

// issueFlags declares the flags that start a draft from an issue. The function it returns fills the draft.
func (c *cli) issueFlags(flags *pflag.FlagSet) func(*ticket.Draft) error {
	name := flags.String("issue", "", "start from an issue: 12 on GitHub, ENG-12 on Linear, or its web address")
	requirement := flags.Bool("as-requirement", false, "carry the issue's text as the spec")
	return func(draft *ticket.Draft) error {
		if *name == "" && *requirement {
			return fault.New("usage", "--as-requirement needs --issue.")
		} else if *name == "" {
			return nil
		}
		issue, err := call(c, api.Service.Issue, api.IssueRequest{Project: c.project(), Issue: *name})
		if err != nil {
			return err
		}
		if len(issue.Tickets) > 0 {
			fmt.Fprintf(os.Stderr, "rope: %s is on the board already, as %s.\n", ticket.Plain(issue.Ref.Key), strings.Join(issue.Tickets, ", "))
		}
		draft.Issue, draft.Title, draft.Labels, draft.Priority = &issue.Ref, cmp.Or(draft.Title, issue.Title), issue.Labels, issue.Priority
		if !*requirement {
			draft.Body = issue.Body
		} else if draft.Spec = issue.Body; issue.Body == "" {
			return fault.New(fault.Invalid, "%s has no text to use as a requirement.", issue.Ref.Key)
		}
		return nil
	}
}
