package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
)

const (
	reminder = "Your turn ended without a result. Finish the work, then call the `submit` tool of the `ropewalk` MCP server: " +
		"nothing else counts as done. If you cannot go on without a decision from the user, call `ask_human`."
	carryOn = "You were interrupted. Carry on from where you stopped, and call the `submit` tool when you are done."
	// cancelGrace is how long an agent may take to obey a cancel before it is killed.
	cancelGrace = 2 * time.Second
)

// conversation is the state of one call of Do.
type conversation[T any] struct {
	request Request[T]
	result  Result[T]
	grace   time.Duration
	pool    *pool

	// limited ends when the run passes a limit, with the fault as its cause.
	limited  context.Context
	limit    context.CancelCauseFunc
	inbox    *inbox[T]
	tools    *agent.Tools
	watchdog watchdog
	process  *agent.Process
	place    *place
	// untie stops the end of the run from ending the process. It returns false if that has happened.
	untie func() bool
	// interrupted says that a turn was cancelled, which may have left a command running.
	interrupted bool
	// heard holds the user's messages of this run.
	heard  []string
	steps  atomic.Int64
	asking sync.Mutex
	denied atomic.Bool
}

func (c *conversation[T]) run(ctx context.Context, runner *Runner) (err error) {
	c.place = c.pool.enter(c.request.fit())
	defer c.pool.leave(c.place)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.limited, c.limit = context.WithCancelCause(ctx)
	if c.inbox, err = newInbox[T](c.request.Check, c.logRejection, c.request.OnSubmit); err != nil {
		return err
	}
	if c.tools, err = runner.admit(c.inbox.server()); err != nil {
		return err
	}
	defer runner.dismiss(c.tools.Token)
	defer func() { c.disconnect(ctx, err) }()
	if c.request.OnClock != nil {
		c.request.OnClock(func() time.Time { return c.watchdog.deadline(c.request.Timeout) })
		defer c.request.OnClock(nil)
	}
	go func() { c.limit(c.watchdog.watch(c.limited, c.request.Agent, c.request.Timeout, c.request.Stall)) }()

	prompt, reminders := c.request.FollowUp, 0
	for {
		got, err := c.turn(ctx, prompt)
		switch {
		case err != nil:
			return err
		case got.question != nil:
			got.question.Text = c.process.Mask(got.question.Text)
			for i, option := range got.question.Options {
				got.question.Options[i] = c.process.Mask(option)
			}
			c.result.Question = got.question
			return nil
		case got.value != nil && c.steered(false):
			prompt, reminders = "", 0
		case got.value != nil:
			if prompt, err = c.review(ctx, *got.value); err != nil || prompt == "" && !c.steered(true) {
				return err
			}
			reminders = 0
		case c.denied.Swap(false):
			// Some agents end their turn at a refusal.
			prompt = afterDenial
		case reminders >= c.request.OutputRetries:
			return fault.New(CodeNoResult, "%s ended its turn without submitting a valid result.", c.request.Agent.Title).
				WithRemedy("Retry, with a note if its last message shows what it missed.").
				WithDetail(strings.TrimSpace(c.result.LastMessage + "\n\n" + c.process.Mask(got.rejection)))
		default:
			prompt = strings.TrimSpace(reminder + "\n\n" + got.rejection)
			reminders++
		}
		if c.request.MayPrompt != nil && !c.request.MayPrompt() {
			c.result.Held, c.result.Unsent = true, prompt
			return nil
		}
	}
}

func (c *conversation[T]) steered(conclude bool) bool {
	return c.request.Steered != nil && c.request.Steered(conclude)
}

// withMessage adds to a prompt what the user has said since the last.
func (c *conversation[T]) withMessage(prompt string) (string, error) {
	if c.request.Hear == nil {
		return prompt, nil
	}
	message, err := c.request.Hear()
	if message != "" {
		// It asks for more work, so what the agent has used of its limits must not cost the attempt.
		c.heard = append(c.heard, message)
		c.watchdog.spent.Store(0)
		c.steps.Store(0)
	}
	return strings.TrimSpace(prompt + "\n\n" + message), err
}

func (c *conversation[T]) review(ctx context.Context, value T) (sendBack string, err error) {
	c.result.Value = value
	if c.request.Review == nil {
		return "", nil
	}
	return c.request.Review(ctx, value)
}

// turn sends a prompt, starting the agent if need be, and returns what arrived through our tools.
func (c *conversation[T]) turn(ctx context.Context, prompt string) (delivery[T], error) {
	if value := c.inbox.takeOver(c.request.Submitted); value != nil {
		c.request.Submitted = nil
		c.watchdog.enter(resting)
		return delivery[T]{value: value}, nil
	}
	if err := c.inbox.withdraw(); err != nil {
		return delivery[T]{}, err
	}
	var images []Image
	if c.process == nil || !c.process.Alive() {
		continued, err := c.connect(ctx)
		if err != nil {
			return delivery[T]{}, err
		}
		if continued {
			prompt = cmp.Or(prompt, carryOn)
		} else {
			prompt, images = c.opening(prompt), c.request.Images
		}
	}

	prompt, err := c.withMessage(prompt)
	if err != nil {
		return delivery[T]{}, err
	}
	delivered := c.inbox.open()
	c.watchdog.enter(working)
	ended, watched := make(chan struct{}), make(chan struct{})
	var explanation error
	go func() {
		defer close(watched)
		explanation = c.endOverdueTurn(delivered, ended)
	}()
	lastMessage, err := c.process.Prompt(ctx, prompt, images)
	close(ended)
	<-watched
	c.watchdog.enter(resting)
	c.result.LastMessage = cmp.Or(lastMessage, c.result.LastMessage)

	if c.process.Session() != c.result.Session {
		c.announceSession()
	}

	got := c.inbox.close()
	switch {
	case c.limited.Err() != nil:
		return got, cmp.Or(context.Cause(ctx), explanation, context.Cause(c.limited))
	case got.value != nil || got.question != nil:
		// What was delivered counts, however the turn ended.
		return got, nil
	}
	return got, err
}

// opening is the first prompt of a new conversation, which has to be told all that an earlier one knew.
func (c *conversation[T]) opening(latest string) string {
	parts := append([]string{c.request.Prompt}, c.heard...)
	if c.request.FollowUp != "" {
		parts = append(parts, c.request.FollowUp)
	}
	if latest != c.request.FollowUp {
		parts = append(parts, latest)
	}
	return strings.Join(parts, "\n\n")
}

// endOverdueTurn stops an agent that passes a limit, or goes on after it has delivered. It asks before it kills,
// because agents report what a turn cost only when it ends. It returns the provider's fault that used up the time, if any.
func (c *conversation[T]) endOverdueTurn(delivered, ended <-chan struct{}) (explanation error) {
	endsWithin := func(limit time.Duration) bool {
		select {
		case <-ended:
			return true
		case <-time.After(limit):
			return false
		}
	}
	select {
	case <-ended:
		return nil
	case <-c.limited.Done():
		explanation = c.process.WaitingFor(c.watchdog.hung.Load())
	case <-delivered:
		if c.watchdog.enter(resting); endsWithin(c.grace) {
			return nil
		}
	}
	c.interrupted = true
	if c.process.Cancel(); !endsWithin(min(c.grace, cancelGrace)) {
		c.process.Close()
	}
	return explanation
}

func (c *conversation[T]) logRejection(arguments json.RawMessage, cause error) {
	var attempt bytes.Buffer
	if len(arguments) <= artifact.MaxSize {
		_ = json.Indent(&attempt, arguments, "", "  ")
	}
	c.process.Record(runlog.Entry{
		Kind: runlog.Note, Title: RejectedTitle, Status: runlog.Failed, Text: fmt.Sprintf("%.20000s\n\n%s", cause, &attempt),
	})
}

func (c *conversation[T]) announceSession() {
	if c.result.Session = c.process.Session(); c.request.OnSession != nil {
		c.request.OnSession(c.result.Session)
	}
}

func (c *conversation[T]) countStep(title string) {
	c.watchdog.hung.Store(false)
	// Handing in is not a step.
	limit := int64(c.request.MaxSteps)
	if limit > 0 && !isOurs(title) && c.steps.Add(1) > limit && !c.inbox.hasDelivery() {
		c.limit(fault.New(CodeStepCap, "%s took more steps than one run may (%d).", c.request.Agent.Title, limit).
			WithRemedy("Raise max_steps in the settings, or make the ticket smaller."))
	}
}
