package run

import (
	"context"
	"strings"

	"ropewalk/backend/ticket"
)

const afterDenial = "The user refused that tool call. Go on without it, or call `ask_human` if you cannot."

// approve puts a supervised agent's calls to the user, one at a time. The run's clocks stand still meanwhile.
func (c *conversation[T]) approve(ctx context.Context, use ticket.ToolUse) bool {
	if use.Kind == ticket.OtherTool && isOurs(use.Title) {
		return true
	}
	c.asking.Lock()
	defer c.asking.Unlock()
	c.watchdog.paused.Store(true)
	defer c.watchdog.paused.Store(false)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.limited, cancel)()
	allowed := c.request.Approve(ctx, use)
	if c.watchdog.feed(); !allowed {
		c.denied.Store(true)
	}
	return allowed
}

// isOurs recognises our own tools, which agents title "ropewalk_submit", "ropewalk: submit" or "submit(…)".
func isOurs(title string) bool {
	name, _, _ := strings.Cut(title, "(")
	name = strings.Trim(strings.NewReplacer(serverName, "", "mcp", "").Replace(name), " _:./")
	return name == submitTool || name == askTool
}
