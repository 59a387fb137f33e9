package engine

import (
	"context"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/ticket"
)

// Approve stops the ticket until the user has decided on a tool call. Unlike any other stop, it keeps its process.
func (j *job) Approve(ctx context.Context, use ticket.ToolUse) bool {
	decision, granted := make(chan bool, 1), false
	stop := toolStop(use)
	err := j.guarded(func(c *change) error {
		if granted = c.Grants.Has(ticket.GateTool, artifact.Hash(use.Grant())); !granted {
			stop.Step, stop.Since, j.decision = j.task.Name, c.tx.now, decision
			c.stop(stop)
			c.tx.afterwards(j.engine.keepAwake)
		}
		return nil
	})
	if err != nil || granted {
		return granted
	}
	select {
	case allowed := <-decision:
		return allowed
	case <-ctx.Done():
		_ = j.guarded(func(*change) error { // Saving takes away the stop that nobody waits at.
			j.decision = nil
			return nil
		})
		return false
	}
}

func toolStop(use ticket.ToolUse) *ticket.Stop {
	what, grant := "Use "+use.Title, artifact.Hash(use.Grant())
	if use.Kind == ticket.CommandTool {
		what = "Run " + use.Title
	} else if len(use.Files) > 0 {
		what = "Edit " + strings.Join(use.Files, ", ")
	}
	stop := &ticket.Stop{Reason: ticket.ForTool, Subject: artifact.Hash(use), Title: ticket.Shorten(what, 90), Grant: grant, Text: "The agent waits for your word."}
	// A command is shown whole, since the user is to judge exactly what will run.
	stop.Items = []string{ticket.Lines(what)}
	if use.Detail = strings.ToValidUTF8(use.Detail[:min(len(use.Detail), 20_000)], ""); use.Detail != "" {
		stop.Items = append(stop.Items, ticket.Lines(use.Detail))
	}
	stop.AllEdits = use.EditsWorktree()
	return stop
}

// awaited reports whether a tool call's agent is still there to hear the answer.
func (c *change) awaited(stop *ticket.Stop) bool {
	return slices.Contains(c.Running, stop.Step) && slices.ContainsFunc(c.tx.engine.jobs[c.Key], func(j *job) bool {
		return j.task.Name == stop.Step && j.decision != nil && !j.superseded
	})
}

func (c *change) decideTool(stop *ticket.Stop, action board.Action) {
	if action == board.AllowAlways {
		c.Grants.Add(ticket.GateTool, stop.Grant)
	}
	c.Stop = nil
	c.tx.afterwards(func() {
		for _, j := range c.tx.engine.jobs[c.Key] {
			if j.task.Name == stop.Step && j.decision != nil {
				j.decision <- action != board.Deny
				j.decision = nil
			}
		}
	})
}

// working reports whether any job can get on without the user.
func (e *Engine) working() bool {
	for _, jobs := range e.jobs {
		if slices.ContainsFunc(jobs, func(j *job) bool { return j.decision == nil }) {
			return true
		}
	}
	return false
}
