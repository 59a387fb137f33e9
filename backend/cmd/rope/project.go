package main

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// parent groups subcommands, and refuses a word that is none of them.
func parent(use, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(command *cobra.Command, _ []string) error {
		if wanted, _ := command.Flags().GetBool("json"); wanted {
			return fault.New("usage", "`rope %s` needs a command.", use).WithRemedy("See `rope %s --help`.", use)
		}
		return command.Help()
	}}
	group.AddCommand(commands...)
	return group
}

func (c *cli) projectCommand() *cobra.Command {
	return parent("project", "Attach, list, edit and close projects", c.projectAdd(), c.projectList(), c.projectEdit(), c.projectAllow(), c.projectClose())
}

func profileFlags(flags *pflag.FlagSet, profile *ticket.Profile) {
	flags.StringVar(&profile.Name, "name", "", "the project's name")
	flags.StringVar(&profile.Description, "description", "", "what the project is")
	flags.StringVar(&profile.Base, "base", "", "the branch that tickets start from and merge into")
	flags.StringVar(&profile.BaseRemote, "base-remote", "", "the remote that holds the base")
	flags.StringVar(&profile.PushRemote, "push-remote", "", "the remote that takes pushes")
}

func (c *cli) projectAdd() *cobra.Command {
	var request api.AttachRequest
	command := c.command("add PATH", "Attach a repository", 1, 1, func(args []string) (err error) {
		if request.Path, err = filepath.Abs(args[0]); err != nil {
			return err
		}
		earlier, err := c.earlierProject(request)
		if err != nil {
			return err
		}
		project, err := call(c, api.Service.Attach, request)
		if err != nil {
			return err
		}
		stops, err := call(c, api.Service.Foresee, api.ForeseeRequest{Project: project.Key})
		return cmp.Or(err, c.print(project, func() {
			if c.sayProject(project); earlier != "" {
				c.say("%s", earlier)
			}
			c.sayForeseen(stops)
		}))
	})
	flags := command.Flags()
	flags.StringVar(&request.Key, "key", "", "the prefix of its tickets' keys")
	flags.BoolVar(&request.Trust, "trust", false, "trust the commands in its .ropewalk.yaml as they are now")
	flags.BoolVar(&request.Start, "init", false, "start a repository with a first commit, if the folder is empty")
	flags.StringVar((*string)(&request.Earlier), "earlier", "", "for a repository seen before: `restore|clear|fresh` (default restore)")
	profileFlags(flags, &request.Profile)
	return command
}

// earlierProject words what attaching will have done to a repository that was attached before.
func (c *cli) earlierProject(request api.AttachRequest) (string, error) {
	folder, err := call(c, api.Service.InspectFolder, api.FolderRequest{Path: request.Path})
	if err != nil {
		return "", err
	}
	choice, err := ticket.Parse("choice for an earlier project", request.Earlier, api.Restore)
	switch {
	case err == nil && folder.Attached != "" && choice != api.Restore:
		return "", fault.New(fault.Refused, "%s is attached, as %s.", folder.Path, folder.Attached).WithRemedy("Close it first, with `rope project close`.")
	case err != nil || folder.Seen == nil:
		return "", err
	case choice != api.Fresh && request.Key != "" && ticket.CleanKey(request.Key) != folder.Seen.Key:
		return "", fault.New(fault.Refused, "This repository was attached before, as %s.", folder.Seen.Key).
			WithRemedy("Leave out --key to keep that one, or delete its tickets and settings with --earlier fresh.")
	case choice == api.Restore:
		return "Restored its " + ticket.Count(folder.Seen.Tickets, "ticket") + ".", nil
	}
	return "Deleted its " + ticket.Count(folder.Seen.Tickets, "earlier ticket") + ". Their branches stay.", nil
}

func (c *cli) sayProject(project api.ProjectSummary) {
	c.say("%s  %s  %s", project.Key, project.Name, project.Path)
	if project.BaseRemote == "" {
		c.say("Tickets start from %s, and merge into it locally.", project.Base)
	} else {
		c.say("Tickets start from %s/%s. The remote for pushes is %s.", project.BaseRemote, project.Base, project.PushRemote)
	}
}

func (c *cli) sayForeseen(stops []api.Foreseen) {
	for _, stop := range stops {
		c.say("\n! %s\n  %s", stop.Title, stop.Remedy)
		for _, item := range stop.Items {
			c.say("    %s", item)
		}
		if stop.Subject != "" {
			c.say("  To allow this: rope project allow %s", stop.Gate)
		} else if stop.Gate == ticket.GateSetup {
			c.say("  To draft it while an engine runs: rope setup draft")
		}
	}
}

func (c *cli) projectList() *cobra.Command {
	return c.command("list", "List the attached projects", 0, 0, func([]string) error {
		return ask(c, api.Service.Projects, api.None{}, func(projects []api.ProjectSummary) {
			c.table(func() {
				for _, project := range projects {
					c.say("%s\t%s\t%s\t%s", project.Key, project.Name, project.Base, project.Path)
				}
			})
			if len(projects) == 0 {
				c.say("No projects. Attach one with `rope project add PATH`.")
			}
		})
	})
}

func (c *cli) projectEdit() *cobra.Command {
	var asked ticket.Profile
	command := c.command("edit", "Change the project's name, base or remotes", 0, 0, func([]string) error {
		project, err := call(c, api.Service.Project, api.ProjectRef{Project: c.project()})
		if err != nil {
			return err
		}
		return ask(c, api.Service.EditProject, api.EditProjectRequest{Project: project.Key, Profile: asked.Over(project.Profile)}, c.sayProject)
	})
	profileFlags(command.Flags(), &asked)
	return command
}

func (c *cli) projectAllow() *cobra.Command {
	var permissions string
	command := c.command("allow trust|setup|red|sandbox", "Trust the repository's commands, approve the setup plan, accept a red check, or run where no sandbox works", 1, 1, func(args []string) error {
		if args[0] == string(ticket.GateSandbox) {
			request := api.AllowRequest{Project: c.project(), Gate: ticket.GateSandbox, Permissions: ticket.Permissions(permissions)}
			return ask(c, api.Service.Allow, request, func(api.None) { c.say("This project's agents run with no sandbox, under the %s profile.", permissions) })
		}
		stops, err := call(c, api.Service.Foresee, api.ForeseeRequest{Project: c.project(), Deep: args[0] == string(ticket.GateRed)})
		at := slices.IndexFunc(stops, func(stop api.Foreseen) bool { return stop.Subject != "" && string(stop.Gate) == args[0] })
		if err != nil || at < 0 {
			return cmp.Or(err, error(fault.New(fault.Refused, "The project does not wait for %q.", args[0]).WithRemedy("`rope doctor` lists what it waits for.")))
		}
		stop := stops[at]
		return ask(c, api.Service.Allow, api.AllowRequest{Project: c.project(), Gate: stop.Gate, Subject: stop.Subject}, func(api.None) {
			c.say("Allowed:")
			for _, item := range stop.Items {
				c.say("  %s", item)
			}
		})
	})
	command.Flags().StringVar(&permissions, "permissions", string(ticket.Supervised), "with sandbox: supervised, edits, or autonomous, which is unconfined")
	return command
}

func (c *cli) projectClose() *cobra.Command {
	var force bool
	command := c.command("close", "Take the project off the board; attaching it again restores it", 0, 0, func([]string) error {
		project, err := call(c, api.Service.Project, api.ProjectRef{Project: c.project()})
		if err != nil {
			return err
		}
		if !project.DraftingSince.IsZero() && !force {
			return fault.New(fault.Refused, "The setup plan of %s is being drafted.", project.Name).WithRemedy("Pass --force to stop its agent.")
		}
		if project.Live > 0 && !force {
			return fault.New(fault.Refused, "%s has %s.", project.Name, ticket.Count(project.Live, "live ticket")).
				WithRemedy("Pass --force to stop their agents and pause them.")
		}
		return ask(c, api.Service.CloseProject, api.ProjectRef{Project: project.Key}, func(api.None) { c.say("Closed %s.", project.Name) })
	})
	command.Flags().BoolVar(&force, "force", false, "close it even with live work")
	return command
}
