package run

import (
	"context"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/runlog"
)

// renewLimit is how long a warm process may take to open a conversation, before a new one is started in its place.
const renewLimit = 20 * time.Second

// connect gets the run an agent, and reports whether it continues the earlier conversation.
func (c *conversation[T]) connect(ctx context.Context) (continued bool, err error) {
	if c.process != nil {
		c.process.Close()
	}
	c.watchdog.enter(starting)
	// While the agent starts there is no turn to wind down, so a limit kills it at once.
	ctx, kill := context.WithCancelCause(ctx)
	defer context.AfterFunc(c.limited, func() { kill(context.Cause(c.limited)) })()
	options := agent.Options{
		Site: c.request.Site, ReadOnly: c.request.ReadOnly, Log: c.request.Log,
		Readable: c.tools.Relay[:1], Secrets: append([]string{c.tools.Token}, c.request.Secrets...), Schemas: c.inbox.schemas(),
		OnActivity: c.watchdog.feed, OnToolCall: c.countStep, OnToolEnd: func() { c.watchdog.hung.Store(false) },
		OnUsage: c.request.OnUsage,
	}
	if c.request.Approve != nil {
		options.Approve = c.approve
	}
	if c.result.Session != "" || !c.openWarm(ctx, options) {
		if continued, err = c.openCold(ctx, options); err != nil {
			return false, err
		}
	}
	if err := c.process.Sit(ctx, c.request.Seat); err != nil {
		return false, err
	}
	// Only now, since a conversation that never gets its prompt must not be continued later.
	c.announceSession()
	return continued, nil
}

func (c *conversation[T]) openWarm(ctx context.Context, options agent.Options) bool {
	process := c.pool.take(c.place)
	if process == nil {
		return false
	}
	c.process, c.untie = process, context.AfterFunc(ctx, process.Close)
	process.Serve(options)
	ctx, cancel := context.WithTimeout(ctx, renewLimit)
	defer cancel()
	renewed := process.Renew(ctx, c.tools)
	if !renewed {
		process.Close()
	}
	return renewed
}

func (c *conversation[T]) openCold(ctx context.Context, options agent.Options) (continued bool, err error) {
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	life, end := context.WithCancelCause(context.WithoutCancel(ctx))
	c.untie = context.AfterFunc(ctx, func() { end(context.Cause(ctx)) })
	if c.process, err = c.request.Agent.Start(life, options); err != nil {
		return false, err
	}
	if c.result.Session != "" {
		if continued, err = c.process.Reopen(ctx, c.result.Session, c.tools); continued || err != nil {
			return continued, err
		}
		c.process.Record(runlog.Entry{Kind: runlog.Note, Text: "The agent cannot continue its conversation, so a new one starts."})
	}
	return false, c.process.Open(ctx, c.tools)
}

// disconnect keeps the process warm if it cannot write and its run went well, and else ends it.
func (c *conversation[T]) disconnect(ctx context.Context, failure error) {
	if c.process == nil {
		return
	}
	wentWell := failure == nil && c.result.Question == nil && !c.result.Held && !c.interrupted
	if !c.request.ReadOnly || !wentWell || !c.process.Leave(ctx) || !c.untie() || !c.pool.keep(c.place, c.process) {
		c.process.Close()
	}
}
