package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// draftFlags declares the flags that write a draft. The function it returns applies those that were given.
func draftFlags(flags *pflag.FlagSet) func(*ticket.Draft) error {
	flags.String("body", "", "the seed text, in Markdown")
	flags.String("body-file", "", "read the seed text from a `FILE`, or - for standard input")
	flags.String("spec", "", "a Markdown `FILE` that holds a written spec")
	flags.String("on-release", "", "what its `RELEASE` does to that spec: as_written, complete, rewrite or interview_first")
	flags.String("guidance", "", "guidance for the pass that writes the spec")
	flags.String("kind", "", "its `KIND`: auto, feature, bug, chore, carrier, deployment or verification (default auto; at Quick depth, chore)")
	flags.String("depth", "", "its `DEPTH`: auto, quick, standard or council (default auto)")
	flags.String("lane", "", "its `LANE`: manual, auto or loop (default loop)")
	flags.String("parent", "", "the `KEY` of its parent")
	flags.String("branch", "", "a carrier's branch, which cannot be changed later")
	flags.String("environment", "", "where a verification checks, such as an address")
	linked := flags.StringSlice("verifies", nil, "the `KEY` of a ticket whose criteria a verification checks; may be repeated")
	stack := flags.Bool("stack", false, "start from the last blocker's branch once that is ready to confirm")
	priority := flags.Int("priority", ticket.DefaultPriority, "1 (first) to 5 (last)")
	labels := flags.StringSlice("label", nil, "a label; may be repeated")
	blockers := flags.StringSlice("blocked-by", nil, "the `KEY` of a ticket that must merge first; may be repeated")
	settings := flags.StringArray("set", nil, "a setting for this ticket alone, as `SETTING=VALUE`; may be repeated")
	return func(draft *ticket.Draft) (err error) {
		texts := map[string]*string{
			"title": &draft.Title, "body": &draft.Body, "guidance": &draft.Guidance, "parent": &draft.Parent,
			"branch": &draft.CarrierBranch, "environment": &draft.Environment, "kind": (*string)(&draft.Kind),
			"depth": (*string)(&draft.Depth), "lane": (*string)(&draft.Lane), "on-release": (*string)(&draft.OnRelease),
		}
		files := map[string]*string{"body-file": &draft.Body, "spec": &draft.Spec}
		flags.Visit(func(flag *pflag.Flag) {
			switch name, value := flag.Name, flag.Value.String(); {
			case texts[name] != nil:
				*texts[name] = value
			case files[name] != nil && value == "":
				*files[name] = ""
			case files[name] != nil && err == nil:
				if *files[name], err = readText(value); err == nil && name == "spec" && strings.TrimSpace(draft.Spec) == "" {
					err = fault.New(fault.Invalid, "The spec %s is empty.", value)
				}
			case name == "priority" && *priority == 0:
				err = fault.New(fault.Invalid, "Priority 0 is out of range.").WithRemedy("Use 1 (first) to 5 (last).")
			case name == "priority":
				draft.Priority = *priority
			case name == "verifies":
				draft.Linked = *linked
			case name == "stack":
				draft.Stack = *stack
			case name == "label":
				draft.Labels = *labels
			case name == "blocked-by":
				draft.BlockedBy = *blockers
			}
		})
		for _, setting := range *settings {
			key, value, found := strings.Cut(setting, "=")
			if !found {
				return fault.New(fault.Invalid, "--set takes KEY=VALUE, not %q.", setting)
			}
			draft.Overrides[key] = value
		}
		return err
	}
}

func (c *cli) newTicket() *cobra.Command {
	var start bool
	var apply, fromIssue func(*ticket.Draft) error
	command := c.command("new TITLE", "File a draft; with --issue the title is optional", 0, 1, func(args []string) error {
		draft := ticket.Draft{Title: strings.Join(args, ""), Overrides: map[string]string{}}
		if err := fromIssue(&draft); err != nil {
			return err
		}
		if len(args) == 0 && draft.Issue == nil {
			return fault.New("usage", "The usage is `rope new TITLE`, or `rope new --issue KEY`.")
		}
		if err := apply(&draft); err != nil {
			return err
		}
		return ask(c, api.Service.NewTicket, api.NewTicketRequest{Project: c.project(), Draft: draft, Start: start}, c.sayBriefly)
	})
	apply, fromIssue = draftFlags(command.Flags()), c.issueFlags(command.Flags())
	command.Flags().BoolVar(&start, "start", false, "start it at once, even while the Loop is paused")
	command.MarkFlagsMutuallyExclusive("body", "body-file")
	return command
}

func (c *cli) edit() *cobra.Command {
	var apply func(*ticket.Draft) error
	command := c.command("edit KEY", "Change a draft", 1, 1, func(args []string) error {
		view, err := call(c, api.Service.Ticket, api.TicketRef{Key: args[0]})
		if err == nil {
			err = apply(&view.Draft)
		}
		if err != nil {
			return err
		}
		return ask(c, api.Service.EditDraft, api.EditDraftRequest{Key: view.Key, Draft: view.Draft}, c.sayBriefly)
	})
	apply = draftFlags(command.Flags())
	command.Flags().String("title", "", "the title")
	return command
}

func (c *cli) lane() *cobra.Command {
	return c.command("lane KEY manual|auto|loop", "Move a ticket that is not running to another lane", 2, 2, func(args []string) error {
		return ask(c, api.Service.SetLane, api.LaneRequest{Key: args[0], Lane: ticket.Lane(args[1])}, c.sayBriefly)
	})
}

func (c *cli) block() *cobra.Command {
	var stack bool
	var command *cobra.Command
	command = c.command("block KEY [BLOCKER...]", "Replace the tickets that must merge before this one runs", 1, 200, func(args []string) error {
		request := api.BlockersRequest{Key: args[0], BlockedBy: args[1:]}
		if command.Flags().Changed("stack") {
			request.Stack = &stack
		}
		return ask(c, api.Service.SetBlockers, request, c.sayBriefly)
	})
	command.Flags().BoolVar(&stack, "stack", false, "go on from the last blocker's branch once that is ready to confirm")
	return command
}
