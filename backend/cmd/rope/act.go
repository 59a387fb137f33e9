package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// plainActions are the controls whose command needs only a key, and perhaps a text.
var plainActions = []struct {
	action board.Action
	short  string
}{
	{board.Start, "Start a draft and open its interview, even while the Loop is paused"},
	{board.Stop, "Hard-stop a ticket now, and keep its worktree"},
	{board.Requeue, "Continue a stopped ticket from its files, at no attempt's cost"},
	{board.TakeOver, "Hold a ticket so that you can edit its worktree"},
	{board.HandBack, "Keep your edits and carry on"},
	{board.Approve, "Approve the gate that a ticket waits at"},
	{board.RunAuto, "Approve the spec, and let the ticket run on in the Auto lane"},
	{board.AddToLoop, "Approve the spec, and leave the rest to the Loop"},
	{board.WithReview, "Approve the result, and have it reviewed"},
	{board.WithoutReview, "Approve the result, and leave out its review"},
	{board.FixGaps, "Have the gaps that coverage found closed, and audited again"},
	{board.Recommended, "Answer the interview's open questions as recommended"},
	{board.SkipAll, "Skip the interview's open questions, straight to its approval"},
	{board.Unproven, "Go on with a bug that could not be reproduced"},
	{board.Regenerate, "Have the setup plan drafted again, perhaps with your commentary"},
	{board.FixRed, "Have a check that is red on the base mended"},
	{board.AcceptRed, "Accept for the project the failures that the base has"},
	{board.SubmitQA, "End the round of Manual QA, with a fix bead for each failure"},
	{board.SubmitCombined, "End the round of Manual QA, with one fix bead for all failures"},
	{board.SkipQA, "Skip Manual QA, and create nothing from what was entered"},
	{board.AllowOnce, "Allow the tool call that an agent waits with"},
	{board.AllowAlways, "Allow that tool call, and its like, for the rest of the ticket"},
	{board.Deny, "Refuse that tool call"},
	{board.AllowEdits, "Where no sandbox works, let agents edit their worktree and run the project's commands"},
	{board.Unconfined, "Where no sandbox works, let agents do anything"},
	{board.RequestChanges, "Send a ticket back to its agent with a comment"},
	{board.Overrule, "Overrule a Not OK review, or declare that what the secret scan found is no secret"},
	{board.Answer, "Answer an agent's question"},
	{board.Retry, "Do a failed step again"},
	{board.Continue, "Go on with the same conversation after a provider's fault"},
	{board.Raise, "Raise the ceiling that halted a ticket"},
	{board.Merge, "Merge the reviewed commit, and finish"},
	{board.Repair, "Have red CI, review comments or a moved base dealt with now"},
	{board.LeaveLine, "Take a ticket that waits for its turn out of Land all"},
	{board.MarkReady, "Take the pull request out of draft"},
	{board.Finish, "Finish without merging"},
	{board.Cancel, "End a ticket for good; its branch and a snapshot stay"},
	{board.Delete, "Remove a ticket; any unmerged branch and a snapshot stay"},
	{board.FollowUp, "File a new draft linked to a finished ticket"},
	{board.Unarchive, "Show an archived ticket again"},
}

// pressed is the annotation that names the control which a command presses.
const pressed = "action"

func inputUsage(control board.Control) string {
	switch {
	case control.Input == board.CriteriaInput:
		return " --change ID=TEXT"
	case control.Input == board.SeatInput:
		return " --agent NAME"
	case control.Input == board.TextInput && control.Action == board.Retry:
		return " --note TEXT"
	case control.Input == board.TextInput:
		return " TEXT"
	}
	return ""
}

func (c *cli) actions() (commands []*cobra.Command) {
	for _, plain := range plainActions {
		request, seat := api.ActRequest{Action: plain.action}, ticket.Seat{}
		use, count := plain.action.Command()+" KEY", 1
		if plain.action == board.Answer || plain.action == board.RequestChanges {
			use, count = use+" TEXT", 2
		}
		most := count
		if plain.action == board.Regenerate {
			use, most = use+" [TEXT]", 2
		}
		command := c.command(use, plain.short, count, most, func(args []string) error {
			request.Key, request.Text = args[0], cmp.Or(strings.Join(args[1:], ""), request.Text)
			if seat != (ticket.Seat{}) {
				request.Seat = &seat
			}
			return c.act(request)
		})
		command.Annotations = map[string]string{pressed: string(plain.action)}
		flags := command.Flags()
		if slices.Contains([]board.Action{board.Approve, board.RunAuto, board.AddToLoop, board.Unproven, board.AllowOnce, board.AllowAlways, board.Overrule, board.Merge, board.Answer}, plain.action) {
			flags.StringVar(&request.Subject, "subject", "", "refuse unless the stop still has this subject, as show --json gave it")
		}
		if plain.action == board.Retry {
			flags.StringVar(&request.Text, "note", "", "a note for the next attempt")
			flags.StringVar(&seat.Agent, "agent", "", "retry on this `AGENT`")
			flags.StringVar(&seat.Model, "model", "", "retry on this model")
			flags.StringVar(&seat.Effort, "effort", "", "retry at this effort level")
		}
		commands = append(commands, command)
	}
	return commands
}

func (c *cli) act(request api.ActRequest) error {
	return ask(c, api.Service.Act, request, func(view api.Ticket) {
		if request.Action == board.Delete {
			c.say("Deleted %s.", view.Key)
			return
		}
		if c.sayBriefly(view); request.Action == board.TakeOver {
			c.say("Its worktree is %s.\nOpen it with `rope open %s`, and when you are done, run `rope hand-back %[2]s`.", view.Worktree, view.Key)
		}
	})
}

// actAs presses the first of the actions that the ticket offers, for the commands that mean "go" in any state.
func (c *cli) actAs(key string, actions ...board.Action) error {
	view, err := call(c, api.Service.Ticket, api.TicketRef{Key: key})
	if err != nil {
		return err
	}
	if view.IsDraft {
		return c.act(api.ActRequest{Key: key, Action: actions[0]})
	}
	offered := slices.IndexFunc(actions, func(action board.Action) bool {
		return slices.ContainsFunc(view.Controls, func(control board.Control) bool { return control.Action == action })
	})
	return c.act(api.ActRequest{Key: key, Action: actions[max(offered, 0)]})
}

func (c *cli) play() *cobra.Command {
	return c.command("play [KEY]", "Play the running engine's Loop, or release one ticket", 0, 1, func(args []string) error {
		if len(args) == 1 {
			return c.actAs(args[0], board.Play, board.Resume)
		}
		stops, err := call(c, api.Service.Foresee, api.ForeseeRequest{Project: c.project()})
		if err != nil {
			return err
		}
		return ask(c, api.Service.SetLoop, api.LoopRequest{Project: c.project(), Playing: true}, func(hub board.Hub) {
			c.sayHub(hub)
			c.sayForeseen(stops)
		})
	})
}

func (c *cli) pause() *cobra.Command {
	return c.command("pause [KEY]", "Pause the Loop, or one ticket after its phase", 0, 1, func(args []string) error {
		if len(args) == 1 {
			return c.act(api.ActRequest{Key: args[0], Action: board.Pause})
		}
		return ask(c, api.Service.SetLoop, api.LoopRequest{Project: c.project()}, c.sayHub)
	})
}

func (c *cli) resume() *cobra.Command {
	var all bool
	command := c.command("resume KEY|--all", "Resume a paused ticket, or re-queue all of the project's stopped ones", 0, 1, func(args []string) error {
		if all == (len(args) == 1) {
			return fault.New("usage", "Give either a ticket's key or --all.")
		}
		if all {
			return ask(c, api.Service.ResumeAll, api.ProjectRef{Project: c.project()}, func(cards []board.Card) {
				if c.sayCards(cards); len(cards) == 0 {
					c.say("No ticket is stopped.")
				}
			})
		}
		return c.actAs(args[0], board.Resume, board.Requeue)
	})
	command.Flags().BoolVar(&all, "all", false, "re-queue every stopped ticket")
	return command
}

func (c *cli) reword() *cobra.Command {
	var asked ticket.Wording
	command := c.command("reword KEY", "Change the commit message or the pull request's text of a ticket that is ready", 1, 1, func(args []string) error {
		view, err := call(c, api.Service.Ticket, api.TicketRef{Key: args[0]})
		if err != nil {
			return err
		}
		own := view.Wording
		own = ticket.Wording{Message: cmp.Or(asked.Message, own.Message), Title: cmp.Or(asked.Title, own.Title), Body: cmp.Or(asked.Body, own.Body)}
		return ask(c, api.Service.SetWording, api.WordingRequest{Key: view.Key, Wording: own}, c.sayBriefly)
	})
	command.Flags().StringVar(&asked.Message, "message", "", "the commit message")
	command.Flags().StringVar(&asked.Title, "title", "", "the pull request's title")
	command.Flags().StringVar(&asked.Body, "body", "", "the pull request's text")
	command.MarkFlagsOneRequired("message", "title", "body")
	return command
}
