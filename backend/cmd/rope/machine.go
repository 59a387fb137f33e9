package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ropewalk/backend/agent"
	"ropewalk/backend/api"
	"ropewalk/backend/config"
	"ropewalk/backend/fault"
)

type diagnosis struct {
	api.Machine
	// Foreseen is for the current project, if there is one.
	Foreseen []api.Foreseen `json:"foreseen"`
}

func (c *cli) doctor() *cobra.Command {
	var deep bool
	command := c.command("doctor", "Check git, the sandbox, the agents, and what would stop this project's tickets", 0, 0, func([]string) error {
		machine, err := call(c, api.Service.Machine, api.None{})
		if err != nil {
			return err
		}
		found := diagnosis{Machine: machine, Foreseen: []api.Foreseen{}}
		stops, err := call(c, api.Service.Foresee, api.ForeseeRequest{Project: c.project(), Deep: deep})
		if err == nil {
			found.Foreseen = stops
			var settings api.Settings
			settings, err = call(c, api.Service.Settings, api.SettingsRequest{Project: c.project()})
			found.Problem = cmp.Or(found.Problem, settings.Problem)
		}
		if err != nil && (c.projectFlag != "" || !fault.Is(err, "no_project")) {
			return err
		}
		return cmp.Or(c.print(found, func() { c.sayDiagnosis(found) }), found.verdict())
	})
	command.Flags().BoolVar(&deep, "deep", false, "also start the agent, reach the remote and run the checks on the base")
	return command
}

// verdict fails only when no ticket could run at all.
func (d diagnosis) verdict() error {
	switch {
	case d.Problem != nil:
		return reported{d.Problem}
	case d.Git == "":
		return reported{fault.New("git_missing", "Git is not installed.")}
	case !slices.ContainsFunc(d.Agents, func(info agent.Info) bool { return info.Installed }):
		return reported{fault.New(agent.CodeNoAgent, "No agent is installed.").WithRemedy("Try `rope agents install opencode`.")}
	}
	return nil
}

func (c *cli) sayDiagnosis(found diagnosis) {
	c.table(func() {
		c.say("Version\t%s\nData\t%s\nGit\t%s\nSandbox\t%s", found.Version, found.Data, cmp.Or(found.Git, "missing"), found.Sandbox.Mechanism)
		for _, line := range append(found.Sandbox.Exposed, found.Sandbox.Remedy) {
			if line != "" {
				c.say("\t%s", line)
			}
		}
	})
	c.say("")
	c.sayAgents(found.Machine)
	c.sayForeseen(found.Foreseen)
}

func (c *cli) sayAgents(machine api.Machine) {
	c.table(func() {
		for _, info := range machine.Agents {
			if !info.Installed {
				info.Path = "not installed"
			}
			c.say("%s\t%s\t%s", info.Name, info.Title, info.Path)
		}
	})
}

func (c *cli) agents() *cobra.Command {
	list := c.command("list", "List the agents", 0, 0, func([]string) error { return ask(c, api.Service.Machine, api.None{}, c.sayAgents) })
	probe := c.command("probe AGENT", "Start an agent to see whether it is signed in, and its models and effort levels", 1, 1, func(args []string) error {
		return ask(c, api.Service.ProbeAgent, api.AgentRef{Name: args[0]}, func(probe agent.Probe) {
			c.table(func() {
				c.say("Signed in\t%s", probe.SignedIn)
				for _, model := range probe.Models {
					c.say("Model\t%s\t%s", model.ID, model.Name)
				}
				for _, effort := range probe.Efforts {
					c.say("Effort\t%s\t%s", effort.ID, effort.Name)
				}
			})
		})
	})
	ping := c.command("test [AGENT]", "Send an agent, or the implementer, one short prompt to see that its model answers", 0, 1, func(args []string) error {
		return ask(c, api.Service.PingAgent, api.AgentRef{Name: strings.Join(args, "")}, func(ping api.Ping) {
			c.say("%s answered in %.1f s.", ping.Seat, float64(ping.Millis)/1000)
		})
	})
	install := c.command("install AGENT", "Install a known agent into the data folder, with npm", 1, 1, func(args []string) error {
		return ask(c, api.Service.InstallAgent, api.AgentRef{Name: args[0]}, c.sayAgents)
	})
	return parent("agents", "List, probe, test and install agents", list, probe, ping, install)
}

func (c *cli) config() *cobra.Command {
	var user bool
	scope := func() string {
		if user {
			return ""
		}
		return c.project()
	}
	loose := strings.NewReplacer("-", "", "_", "", " ", "")
	set := func(key, value string) error {
		return ask(c, api.Service.SetSetting, api.SetSettingRequest{Project: scope(), Key: key, Value: value}, func(settings api.Settings) {
			c.sayRows(slices.DeleteFunc(settings.Rows, func(row config.Row) bool {
				return !strings.EqualFold(loose.Replace(row.Key), loose.Replace(key))
			}))
		})
	}
	command := parent("config", "Show and change the project's settings, or with --user your own",
		c.command("list", "List every setting with its value and where that comes from", 0, 0, func([]string) error {
			settings, err := call(c, api.Service.Settings, api.SettingsRequest{Project: scope()})
			if err == nil && settings.Problem != nil {
				err = settings.Problem
			}
			if err != nil {
				return err
			}
			return c.print(settings, func() { c.sayRows(settings.Rows) })
		}),
		c.command("set SETTING VALUE", "Set a setting; the value is YAML", 2, 2, func(args []string) error { return set(args[0], args[1]) }),
		c.command("unset SETTING", "Let a setting be inherited again", 1, 1, func(args []string) error { return set(args[0], "") }))
	command.PersistentFlags().BoolVar(&user, "user", false, "your own settings, in config.yaml")
	return command
}

func (c *cli) sayRows(rows []config.Row) {
	c.table(func() {
		for _, row := range rows {
			c.say("%s\t%s\t%s", row.Key, row.Source, row.Display)
		}
	})
}

func (c *cli) login() *cobra.Command {
	return c.command("login [HOST|linear]", "Keep a GitHub token or a Linear API key, read from standard input, in the system's keyring", 0, 1, func(args []string) error {
		token, err := readText("-")
		if err != nil {
			return err
		}
		request := api.TokenRequest{Host: append(args, "github.com")[0], Token: strings.TrimSpace(token)}
		if request.Token == "" {
			return fault.New(fault.Invalid, "No token came on standard input.")
		}
		if strings.EqualFold(request.Host, "linear") {
			return ask(c, api.Service.SaveLinearKey, api.LinearKey{Key: request.Token}, func(api.None) { c.say("Saved the key for Linear.") })
		}
		return ask(c, api.Service.SaveForgeToken, request, func(api.None) { c.say("Saved the token for %s.", request.Host) })
	})
}
