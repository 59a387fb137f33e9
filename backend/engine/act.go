package engine

import (
	"cmp"
	"context"
	"slices"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Request is a control that the user pressed.
type Request struct {
	Key    string
	Action board.Action
	// Subject, if given, must be that of the ticket's stop.
	Subject  string
	Text     string
	Seat     *ticket.Seat
	Step     string
	Criteria []artifact.Criterion
}

// Act does what a ticket offers, and refuses all else. When it returns, the processes that it ended are gone.
// It returns the key of the ticket to look at next.
func (e *Engine) Act(request Request) (key string, err error) {
	request.Text = ticket.Lines(request.Text)
	if err := ticket.CheckLength("note", request.Text, ticket.MaxText); err != nil {
		return "", err
	}
	var ended []*job
	var worktree string
	defer func() {
		if await(ended); worktree != "" {
			e.Runner.Release(worktree)
		}
	}()
	err = e.edit(request.Key, func(c *change) error {
		key = c.Key
		if err := c.allows(request); err != nil {
			return err
		}
		if request.Action == board.Stop || request.Action == board.Cancel || request.Action == board.TakeOver {
			// Processes end even if the change then cannot be saved.
			ended, worktree = append(e.endApp(key), e.jobs[key]...), c.Worktree
			supersede(ended)
		}
		if request.Action == board.FollowUp {
			key, err = c.followUp()
			return err
		}
		e.guests[key] = true
		c.narrate(request)
		c.Lineup.Refusal = ""
		return c.act(request)
	})
	return key, err
}

var needsText = map[board.Action]string{board.Answer: "answer", board.RequestChanges: "request", board.Steer: "message"}

func (c *change) allows(request Request) error {
	if c.tx.engine.reserved[c.Key] {
		return fault.New(fault.Refused, "%s is busy with its files.", c.Key).WithRemedy("Try again in a moment.")
	}
	if err := board.Allow(c.Ticket, c.playing(), request.Action); err != nil {
		return err
	}
	stop := board.StopOf(c.Ticket)
	if request.Subject != "" && request.Action != board.Cancel && request.Action != board.Revise && (stop == nil || stop.Subject != request.Subject) {
		return fault.New(fault.Stale, "%s has changed since you looked at it.", c.Key).WithRemedy("Look again, then answer.")
	}
	if noun, needed := needsText[request.Action]; needed && request.Text == "" {
		return fault.New(fault.Invalid, "The %s needs a text.", noun)
	}
	return nil
}

// narrate puts the control's own label on the timeline.
func (c *change) narrate(request Request) {
	controls := board.Controls(c.Ticket, c.playing())
	text := ticket.Capital(string(request.Action))
	if at := slices.IndexFunc(controls, func(control board.Control) bool { return control.Action == request.Action }); at >= 0 {
		text = controls[at].Label
	}
	if request.Text != "" {
		text += ": " + request.Text
	}
	c.event(ticket.Acted, ticket.User, "%s", text)
}

func (c *change) act(request Request) error {
	switch request.Action {
	case board.Start, board.Play, board.Resume, board.Requeue:
		if c.IsDraft() {
			return c.startByHand(request.Action == board.Start)
		}
		c.release()
	case board.Pause:
		if c.Hold = ticket.Paused; len(c.Running) > 0 {
			c.Hold, c.PauseAfter = ticket.Pausing, c.Phase
		}
	case board.Stop:
		return c.halt(ticket.Stopped)
	case board.TakeOver:
		// From here on a new file is the user's, not something that an interrupted check left.
		for _, desk := range c.Desks {
			desk.Watching = nil
		}
		for _, state := range c.Steps {
			state.Waiting = nil
		}
		c.Lane, c.Stop = ticket.Manual, nil
		return c.halt(ticket.TakenOver)
	case board.Steer:
		return c.steer(request.Step, request.Text)
	case board.Revise:
		return c.reviseCriteria(request)
	case board.LeaveLine:
		c.Lineup = ticket.Lineup{}
	case board.HandBack:
		return c.handBack()
	case board.Cancel:
		err := c.halt(ticket.Released)
		c.Ending, c.Stop = ticket.EndCancel, nil
		return err
	case board.Archive, board.Unarchive:
		c.Archived = request.Action == board.Archive
	case board.MarkReady:
		c.Summary.MarkedReady = true
	case board.FollowUp, board.Delete:
		return fault.New(fault.Internal, "%s is not a change to the ticket.", request.Action)
	default:
		return c.answer(request)
	}
	return nil
}

// release lets a ticket move now, whatever the Loop does.
func (c *change) release() {
	if !c.IsDraft() {
		c.Hold = ticket.Released
	}
}

func (c *change) followUp() (string, error) {
	draft := ticket.Draft{Title: ticket.Shorten("Follow up: "+c.Title, ticket.MaxTitle), Kind: c.Ticket.Kind, Depth: c.Ticket.Depth, Priority: c.Priority, Labels: c.Labels}
	// It has no text yet, so a playing Loop must not take it.
	draft.Lane = ticket.Manual
	return c.tx.file(c.ProjectID, draft, ticket.User, func(next *change) error {
		next.Follows = c.Key
		return nil
	})
}

// Settled returns once the ticket has no light step running or about to, or the context ends.
func (e *Engine) Settled(ctx context.Context, key string) error {
	for {
		e.mu.Lock()
		seen, running := e.Feed.Latest(), slices.ContainsFunc(e.jobs[key], func(j *job) bool { return j.task.Light })
		t, err := e.Store.Ticket(key)
		queued := err == nil && e.Host && t.Hold == ticket.Released && board.QueueOf(t) == board.ForTurn
		trouble := e.trouble
		e.mu.Unlock()
		if err != nil || trouble != nil || !running && !queued {
			return cmp.Or(err, trouble)
		}
		if !e.Feed.Wait(ctx, seen) {
			return cmp.Or(ctx.Err(), error(ErrClosed))
		}
	}
}
