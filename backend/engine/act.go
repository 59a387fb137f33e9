package engine

import (
	"cmp"
	"context"
	"slices"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// Request is a control that the user pressed.
type Request struct {
	Key    string
	Action board.Action
	// Subject, if given, must be that of the ticket's stop.
	Subject string
	Text    string
	Seat    *ticket.Seat
}

// Act does what a ticket offers, and refuses all else. When it returns, the processes that it ended are gone.
// It returns the key of the ticket to look at next.
func (e *Engine) Act(request Request) (key string, err error) {
	request.Text = ticket.Lines(request.Text)
	if err := ticket.CheckLength("note", request.Text, ticket.MaxText); err != nil {
		return "", err
	}
	var ended []*job
	defer func() { await(ended) }()
	err = e.edit(request.Key, func(c *change) error {
		key = c.Key
		if err := c.allows(request); err != nil {
			return err
		}
		if request.Action == board.Stop || request.Action == board.Cancel {
			// Processes end even if the change then cannot be saved.
			ended = e.jobs[key]
			supersede(ended)
		}
		if request.Action == board.FollowUp {
			key, err = c.followUp()
			return err
		}
		e.guests[key] = true
		c.narrate(request)
		return c.act(request)
	})
	return key, err
}

func (c *change) allows(request Request) error {
	if c.tx.engine.reserved[c.Key] {
		return fault.New(fault.Refused, "%s is busy with its files.", c.Key).WithRemedy("Try again in a moment.")
	}
	if err := board.Allow(c.Ticket, c.playing(), request.Action); err != nil {
		return err
	}
	stop := board.StopOf(c.Ticket)
	if request.Subject != "" && request.Action != board.Cancel && (stop == nil || stop.Subject != request.Subject) {
		return fault.New("stale", "%s has changed since you looked at it.", c.Key).WithRemedy("Look again, then answer.")
	}
	if request.Text == "" && (request.Action == board.Answer || request.Action == board.RequestChanges) {
		return fault.New(fault.Invalid, "The %s needs a text.", map[bool]string{true: "answer", false: "request"}[request.Action == board.Answer])
	}
	return nil
}

// narrate puts the control's own label on the timeline.
func (c *change) narrate(request Request) {
	controls := board.Controls(c.Ticket, c.playing())
	text := controls[slices.IndexFunc(controls, func(control board.Control) bool { return control.Action == request.Action })].Label
	if request.Text != "" {
		text += ": " + request.Text
	}
	c.event(ticket.Acted, ticket.User, "%s", text)
}

func (c *change) act(request Request) error {
	switch request.Action {
	case board.Start, board.Play, board.Resume, board.Requeue:
		if c.IsDraft() {
			return c.start(ticket.Released)
		}
		c.release()
	case board.Pause:
		if c.Hold = ticket.Paused; len(c.Running) > 0 {
			c.Hold = ticket.Pausing
		}
	case board.Stop:
		return c.halt(ticket.Stopped)
	case board.TakeOver:
		// From here on a new file is the user's, not something that an interrupted check left.
		c.Hold, c.Lane, c.Stop, c.Watching = ticket.TakenOver, ticket.Manual, nil, nil
	case board.HandBack:
		return c.handBack()
	case board.Cancel:
		err := c.halt(ticket.Released)
		c.Ending, c.Stop = ticket.EndCancel, nil
		return err
	case board.Archive, board.Unarchive:
		c.Archived = request.Action == board.Archive
	case board.Approve, board.Overrule, board.RequestChanges, board.Answer, board.Retry, board.Continue, board.Raise, board.Merge, board.Finish:
		return c.answer(request)
	case board.MarkReady:
		c.Summary.MarkedReady = true
	case board.FollowUp, board.Delete:
		return fault.New(fault.Internal, "%s is not a change to the ticket.", request.Action)
	}
	return nil
}

// release lets a ticket move now, whatever the Loop does.
func (c *change) release() {
	if !c.IsDraft() {
		c.Hold = ticket.Released
	}
}

// answer lifts the ticket's stop.
func (c *change) answer(request Request) error {
	stop := board.StopOf(c.Ticket)
	c.release()
	if request.Action == board.Raise {
		return c.raise()
	}
	c.Stop = nil
	if stop.Step != "" {
		c.State(stop.Step).Waits = 0
	}
	switch request.Action { //nolint:exhaustive // Continue only lifts the stop, and act passes on no other.
	case board.Approve, board.Overrule:
		return c.approve(stop)
	case board.RequestChanges:
		return c.Append(ticket.Requested, "Requested changes", request.Text+listed(stop))
	case board.Answer:
		step.Answer(c.State(stop.Step), stop.Text, request.Text, c.tx.now)
	case board.Retry:
		c.retry(stop, request)
	case board.Merge:
		c.Ending = ticket.EndMerge
	case board.Finish:
		c.Ending = ticket.EndOpen
	}
	return nil
}

// listed passes on what the user was looking at, since "remove these" means nothing without it.
func listed(stop *ticket.Stop) (text string) {
	if len(stop.Items) > 0 {
		text = "\n\nThe owner was shown this (" + stop.Title + "):"
	}
	for _, item := range stop.Items {
		text += "\n- " + item
	}
	return text
}

func (c *change) approve(stop *ticket.Stop) error {
	c.Grants.Add(stop.Gate, stop.Subject)
	if stop.Gate == ticket.GateBlocker {
		c.Waits = slices.DeleteFunc(c.Waits, func(wait ticket.Wait) bool { return wait.Key == stop.Subject })
	}
	if stop.Gate == ticket.GateTrust || stop.Gate == ticket.GateSandbox {
		return c.tx.allow(c.ProjectID, c.Key, stop.Gate, stop.Subject)
	}
	return nil
}

// retry gives the failed step a new set of attempts, and keeps every bead that has landed.
func (c *change) retry(stop *ticket.Stop, request Request) {
	if request.Seat != nil && request.Seat.Agent != "" {
		c.Settings.Implementer = *request.Seat
	}
	if stop.Step == "" {
		return
	}
	state := c.State(stop.Step)
	if stop.Resumable {
		state.Fail(stop.Error.Message, c.tx.now)
	}
	state.Failed, state.Session, state.SentBack = 0, "", 0
	if request.Text != "" {
		state.UserNotes = append(state.UserNotes, ticket.Note{Text: request.Text, At: c.tx.now})
	}
	if stop.Step == flow.Test || stop.Step == flow.FinalCommit {
		state.Extra++
	}
	if c.Phase.Column() == ticket.Build || stop.Step == flow.FinalCommit {
		c.Retries++
	}
}

// handBack keeps the user's edits: an unfinished bead goes on from them, and otherwise they land as a bead of their own.
func (c *change) handBack() error {
	c.release()
	for _, bead := range c.Beads() {
		if c.Landing(bead.ID) == nil {
			step.HandBack(c.State(flow.BeadStep(bead.ID)))
			return nil
		}
	}
	return c.Append(ticket.HandedBack, "Edits made by hand", "")
}

func (c *change) followUp() (string, error) {
	draft := ticket.Draft{Title: ticket.Shorten("Follow up: "+c.Title, ticket.MaxTitle), Kind: c.Kind, Depth: c.Depth, Priority: c.Priority, Labels: c.Labels}
	// It has no text yet, so a playing Loop must not take it.
	draft.Lane = ticket.Manual
	return c.tx.file(c.ProjectID, draft, func(next *change) error {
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
			return cmp.Or(ctx.Err(), error(errClosed))
		}
	}
}
