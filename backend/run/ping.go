package run

import (
	"context"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

const (
	pingPrompt = "This is a test of the connection. Call the `submit` tool of the `ropewalk` MCP server with the summary \"Ready\", then end your turn. Use no other tool."
	pingLimit  = 3 * time.Minute
)

type pong struct {
	Summary string `json:"summary"`
}

// Ping has a seat hand in one word, by the way that every step's result takes. It gives what that used, also on failure.
func (r *Runner) Ping(ctx context.Context, a agent.Agent, seat ticket.Seat) (used ticket.Usage, err error) {
	site, remove, err := a.EmptySite()
	if err != nil {
		return used, err
	}
	defer remove()
	defer r.Release(site.Worktree)
	request := Request[pong]{
		Agent: a, Seat: seat, Site: site, ReadOnly: true, Prompt: pingPrompt, Timeout: pingLimit, OutputRetries: 1,
		OnUsage: func(delta ticket.Usage) { used = used.Plus(delta) },
	}
	if sandbox.Detect().Mechanism == sandbox.None {
		request.Approve = func(context.Context, ticket.ToolUse) bool { return false }
	}
	result, err := Do(ctx, r, request)
	if err == nil && result.Question != nil {
		err = fault.New(CodeNoResult, "%s asked a question, and handed in no result.", a.Title).WithDetail(result.Question.Text)
	}
	return used, err
}
