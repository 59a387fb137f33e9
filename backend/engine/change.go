package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// transaction is a set of changes that are saved together, and told of only afterwards.
type transaction struct {
	*store.Store
	engine *Engine
	now    time.Time
	news   []item
	// effects run once it is saved.
	effects []func()
}

func (tx *transaction) afterwards(effect func()) { tx.effects = append(tx.effects, effect) }

// transact needs the engine's lock. A panic in it undoes one change, and does not end the app.
func (e *Engine) transact(work func(*transaction) error) error {
	tx := &transaction{engine: e, now: time.Now()}
	err := e.Store.Transact(func(s *store.Store) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = bug(cause)
			}
		}()
		tx.Store = s
		return work(tx)
	})
	if err == nil {
		for _, effect := range tx.effects {
			effect()
		}
		e.Feed.add(tx.news...)
	}
	return err
}

// locked runs a transaction for a caller outside the engine, then starts whatever that has made ready.
func (e *Engine) locked(work func(*transaction) error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return ErrClosed
	}
	defer e.dispatch()
	return e.transact(work)
}

// ErrClosed answers a call that comes too late.
var ErrClosed = &fault.Error{Code: fault.EngineClosed, Message: "Ropewalk is quitting."}

// change is one ticket within a transaction.
type change struct {
	flow.Record
	tx     *transaction
	events []ticket.Event
	// reindex says that its searchable text has changed.
	reindex bool
}

func (c *change) event(kind ticket.EventKind, actor ticket.Actor, format string, args ...any) {
	c.events = append(c.events, ticket.Event{Kind: kind, Actor: actor, Phase: c.Phase, Text: fmt.Sprintf(format, args...), At: c.tx.now})
}

func (c *change) playing() bool { return c.tx.engine.playing[c.ProjectID] }

// add saves the next version of an artifact, and its handoff.
func (c *change) add(name, inputs string, document artifact.Document, by ticket.Actor) error {
	version, err := c.Artifacts.Next(name, inputs, document, c.tx.now)
	if err != nil {
		return err
	}
	if c.Artifacts[name] = version; name == string(artifact.OfBlueprint) {
		if err := c.Repeat(); err != nil {
			return err
		}
	}
	if handoff := document.Handoff(); handoff != "" {
		c.event(ticket.Handoff, by, "%s", handoff)
		// The app's own reports before the first bead add nothing that anyone would search for.
		_, written := document.(artifact.Paper)
		c.reindex = c.reindex || written || by != ticket.App || c.Phase.Order() >= ticket.PhaseImplement.Order()
	}
	return c.tx.AddArtifact(c.ID, version)
}

// change loads a ticket, edits it, and saves it with all that follows.
func (tx *transaction) change(key string, edit func(*change) error) error {
	record, err := tx.Record(key)
	if err != nil {
		return err
	}
	c := &change{Record: record, tx: tx}
	before := *c.Ticket
	before.Waits = slices.Clone(before.Waits)
	if err := edit(c); err != nil {
		return err
	}
	return c.save(&before)
}

func (c *change) save(before *ticket.Ticket) error {
	tx := c.tx
	if err := c.startImported(); err != nil {
		return err
	}
	c.repairIfDue()
	c.reconcile()
	c.keepsLine()
	if !c.HasLiveBranch() {
		c.Sweep = ticket.Sweep{}
	}
	ended := c.IsFinal() && !before.IsFinal()
	switch {
	case ended:
		c.FinishedAt, c.Hold, c.Stop = tx.now, "", nil
		c.event(ticket.Finished, ticket.App, "%s", board.Outcome(c.Ticket))
	case c.Hold == ticket.Pausing && len(c.Running) == 0 && (c.Phase != c.PauseAfter || c.Stop != nil):
		c.Hold = ticket.Paused
	}
	news := item{project: ProjectKey(c.Key), ticket: c.Key}
	stop, earlier := board.StopOf(c.Ticket), board.StopOf(before)
	revisited := stop != nil && stop.Step == c.Revisit && c.Revisit != ""
	if stop != nil || c.Ready.Slot && !c.Ready.Light && len(c.Running) == 0 {
		c.Revisit = ""
	}
	if stop.NeedsUser() && !revisited && !c.AwaitsTurn() && (earlier == nil || stop.Title != earlier.Title) {
		label := ticket.Capital(string(board.ChipOf(c.Ticket, false)))
		c.event(ticket.Halted, ticket.App, "%s: %s", label, stop.Title)
		if tx.engine.settings.Notifications {
			news.notice = &Notice{Key: c.Key, Title: c.Key + ": " + label, Body: ticket.Shorten(c.Title, 80) + "\n" + stop.Title}
		}
	}
	// Only what reaches the timeline counts as an update, or cards would trade places with every token.
	if len(c.events) > 0 {
		c.UpdatedAt = tx.now
	}
	c.clockWaiting()
	err := tx.SaveTicket(c.Ticket)
	if err == nil {
		err = c.keepFigures(before)
	}
	for _, event := range c.events {
		if err == nil {
			err = tx.AddEvent(c.ID, event)
		}
	}
	if err == nil && c.reindex {
		err = tx.Index(c.Record)
	}
	if err == nil {
		err = c.tellRelatives(before)
	}
	if err == nil && before.InLine() && !c.InLine() {
		err = tx.leaveLine(c.Ticket)
	}
	tx.news = append(tx.news, news)
	return err
}

// ProjectKey is the project's part of a ticket's key.
func ProjectKey(key string) string {
	project, _, _ := strings.Cut(key, "-")
	return project
}
