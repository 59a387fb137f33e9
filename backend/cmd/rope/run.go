package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/control"
	"ropewalk/backend/fault"
)

// ending is what rope run prints as JSON.
type ending struct {
	// Reason is idle, signal or taken_over.
	Reason string `json:"reason"`
	// NeedsYou holds the first tickets that wait for the user, in all projects.
	NeedsYou []board.Card `json:"needs_you"`
}

func (c *cli) run() *cobra.Command {
	var untilIdle, paused bool
	command := c.command("run", "Host the engine and play the Loop: this project's, or outside any, every project's", 0, 0, func([]string) error {
		c.role = control.Headless
		if err := c.connect(); err != nil {
			return err
		}
		control.SlimDownSoon()
		if !paused {
			if err := c.playLoops(); err != nil {
				return err
			}
		}
		reason, err := c.follow(untilIdle)
		if err != nil {
			return err
		}
		c.ctx = context.WithoutCancel(c.ctx)
		end := ending{Reason: reason, NeedsYou: []board.Card{}}
		if home, err := call(c, api.Service.Home, api.HomeRequest{Since: time.Now()}); err == nil {
			end.NeedsYou = home.NeedsYou
		}
		return c.print(end, func() {
			c.say("%s", map[string]string{
				"idle": "Nothing can move without you.", "signal": "Stopped every agent. Worktrees are as they were.",
				"taken_over": "The window has taken over.",
			}[reason])
			c.sayCards(end.NeedsYou)
		})
	})
	command.Flags().BoolVar(&untilIdle, "until-idle", false, "exit when nothing can move without you")
	command.Flags().BoolVar(&paused, "paused", false, "host the engine with every Loop paused")
	return command
}

func (c *cli) playLoops() error {
	project, err := call(c, api.Service.Project, api.ProjectRef{Project: c.project()})
	projects := []api.ProjectSummary{project}
	if fault.Is(err, "no_project") && c.projectFlag == "" {
		if all, failed := call(c, api.Service.Projects, api.None{}); len(all) > 0 {
			projects, err = all, failed
		}
	}
	for _, project := range projects {
		var stops []api.Foreseen
		if err == nil && !c.json {
			stops, err = call(c, api.Service.Foresee, api.ForeseeRequest{Project: project.Key})
		}
		if err == nil {
			_, err = call(c, api.Service.SetLoop, api.LoopRequest{Project: project.Key, Playing: true})
		}
		if err == nil && !c.json {
			c.say("Playing the Loop of %s.", project.Name)
			c.sayForeseen(stops)
		}
	}
	return err
}

// follow reports each card's changes until the run ends, and says why it did.
func (c *cli) follow(untilIdle bool) (reason string, err error) {
	signalled := c.ctx
	ctx, cancel := context.WithCancel(signalled)
	defer cancel()
	go func(asked <-chan struct{}) {
		select {
		case <-asked:
			cancel()
		case <-ctx.Done():
		}
	}(c.conn.Done())
	c.ctx = ctx
	said := map[string]string{}
	var changes api.Changes
	for err == nil {
		if changes, err = call(c, api.Service.Changes, api.ChangesRequest{Epoch: changes.Epoch, After: changes.Number}); err != nil {
			break
		}
		c.sayChanges(changes.Tickets, said)
		if untilIdle {
			var live api.Live
			if live, err = call(c, api.Service.Live, api.None{}); live.Trouble != nil {
				return "", live.Trouble
			} else if live.Idle {
				return "idle", c.lookForConflicts()
			}
		}
	}
	switch {
	case signalled.Err() != nil:
		return "signal", nil
	case ctx.Err() != nil:
		return "taken_over", nil
	}
	return "", err
}

// lookForConflicts does not leave the last look to the engine's radar, which would come a moment too late.
func (c *cli) lookForConflicts() error {
	projects, err := call(c, api.Service.Projects, api.None{})
	for _, project := range projects {
		// A repository that is gone has said so on its tickets.
		_, _ = call(c, api.Service.Radar, api.ProjectRef{Project: project.Key})
	}
	return err
}

func (c *cli) sayChanges(keys []string, said map[string]string) {
	for _, key := range keys {
		if c.json {
			return
		}
		// A ticket that has just been deleted has nothing to say.
		if card, err := call(c, api.Service.Card, api.TicketRef{Key: key}); err == nil && said[key] != state(card) {
			said[key] = state(card)
			c.say("%s  %s  %s", time.Now().Format(time.TimeOnly), key, said[key])
		}
	}
}
