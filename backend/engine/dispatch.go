package engine

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Light steps take no agent slot, but a board full of them must not all push at once.
const mostLightJobs = 8

// dispatch starts all that can start. It needs the lock, and runs after every change that could free work or a slot.
func (e *Engine) dispatch() {
	if e.closed {
		return
	}
	err := e.requireRoom("")
	if err == nil && e.trouble != nil {
		// Results that could not be saved have left their tickets marked as running.
		err = e.interrupt(0, false)
	}
	if err == nil && e.Host {
		e.readSettings()
		err = e.startQueued()
	} else if err == nil {
		err = e.startGuests()
	}
	e.keepAwake()
	if err != nil {
		e.troubled(err)
	} else if e.trouble != nil {
		e.trouble = nil
		e.Feed.everything()
	}
}

// troubled reports, once, that the store fails, as it does on a full disk. The engine tries again later.
func (e *Engine) troubled(err error) {
	if e.trouble == nil {
		if e.trouble = err; !fault.Is(err, codeDiskFull) {
			e.trouble = fault.New("cannot_save", "Ropewalk cannot save its work: %v.", err).WithRemedy("Check the free space in %s.", e.Data)
		}
		slog.Error(e.trouble.Error())
		e.Feed.add(item{everything: true, notice: &Notice{Title: "The Loop is held up", Body: e.trouble.Error()}})
	}
	e.wakeAt(time.Now().Add(10 * time.Second))
}

func (e *Engine) startGuests() error {
	for key := range e.guests {
		t, err := e.Store.Ticket(key)
		if err == nil && board.QueueOf(t) == board.ForTurn && t.Hold != ticket.Enrolled {
			err = e.startTicket(key, 0)
		}
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
		// One that has come to rest leaves, or a command on many tickets would read them all again after each.
		if len(e.jobs[key]) == 0 && !e.reserved[key] {
			delete(e.guests, key)
		}
	}
	return nil
}

func (e *Engine) startQueued() error {
	playing := slices.Collect(maps.Keys(e.playing))
	if err := e.liftWaits(playing); err != nil {
		return err
	}
	turns := func() int { return mostLightJobs - e.count(func(task flow.Task) bool { return task.Light }) }
	if err := e.serve(board.ForTurn, playing, turns, func(key string) error { return e.startTicket(key, 0) }); err != nil {
		return err
	}
	wanting, err := e.wantingSlots(playing)
	if err != nil {
		return err
	}
	for _, t := range wanting {
		if board.MayStart(t, e.playing[t.ProjectID]) && (t.Ready.Light || e.freeSlots() > 0) {
			if err := e.fillSlots(t.Key); err != nil {
				return err
			}
		}
	}
	if len(playing) == 0 {
		return nil
	}
	return e.promote(playing)
}

// wantingSlots lists the running tickets that could run more, and the head of the queue. Within a priority, the one with
// the longest way to go comes first, so that no slot is left idle while the last tickets finish one call at a time.
func (e *Engine) wantingSlots(playing []int64) ([]*ticket.Ticket, error) {
	wanting := slices.Collect(maps.Values(e.eager))
	if e.freeSlots() > 0 {
		queued, err := e.Store.Queue(board.ForSlot, playing, e.settings.AgentBudget+len(e.jobs)+len(e.reserved))
		if err != nil {
			return nil, err
		}
		for _, next := range queued {
			t, err := e.Store.Ticket(next.Key)
			if err != nil {
				return nil, err
			}
			wanting = append(wanting, t)
		}
	}
	slices.SortFunc(wanting, func(a, b *ticket.Ticket) int {
		return cmp.Or(a.Priority-b.Priority, b.Ready.Ahead-a.Ready.Ahead, a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.ID, b.ID))
	})
	return wanting, nil
}

// freeSlots keeps a ticket's slot through the light steps of planning, which take a moment between two agents' runs.
func (e *Engine) freeSlots() int {
	return e.settings.AgentBudget - e.count(func(task flow.Task) bool { return !task.Light || task.Topic != "" })
}

func (e *Engine) count(counts func(flow.Task) bool) (count int) {
	for _, jobs := range e.jobs {
		for _, job := range jobs {
			if counts(job.task) {
				count++
			}
		}
	}
	return count
}

// busy says that the ticket's files are in other hands, or that a superseded job's processes are not gone yet.
func (e *Engine) busy(key string) bool {
	return e.reserved[key] || slices.ContainsFunc(e.jobs[key], func(j *job) bool { return j.superseded })
}

func (e *Engine) fillSlots(key string) error { return e.startTicket(key, e.freeSlots()) }

// serve starts tickets from the head of a queue while there is room.
func (e *Engine) serve(queue board.Queue, playing []int64, room func() int, start func(key string) error) error {
	if room() <= 0 {
		return nil
	}
	queued, err := e.Store.Queue(queue, playing, room()+len(e.jobs)+len(e.reserved))
	for _, next := range queued {
		if err == nil && room() > 0 && !e.busy(next.Key) {
			err = start(next.Key)
		}
	}
	return err
}

// startTicket starts a ticket's ready steps, each as a job of its own: the light ones, and others as far as slots go.
func (e *Engine) startTicket(key string, slots int) error {
	if e.busy(key) {
		return nil
	}
	return e.transact(func(tx *transaction) error {
		return tx.change(key, func(c *change) error {
			// What a closed project's ticket waited for, such as a blocker elsewhere, can end while nobody sees its card.
			if project, err := tx.Project(c.ProjectID); err != nil {
				return err
			} else if project.Closed {
				return c.pauseForClosing()
			}
			for _, task := range flow.Startable(c.Record, flow.Plan(c.Record)) {
				if !task.Light {
					if slots--; slots < 0 {
						continue
					}
				}
				if task.Agent {
					if stop, err := c.ceiling(); stop != nil || err != nil {
						if stop != nil {
							c.stopFirst(stop)
						}
						return err
					}
				}
				if task.Step == flow.Implement && c.State(task.Name).Berth == nil {
					c.State(task.Name).Berth = &ticket.Berth{Desk: task.Desk}
				}
				c.Running = append(c.Running, task.Name)
				c.RepeatSteers(task.Name)
				tx.afterwards(func() { e.launch(key, task, c.Settings.CouncilGrace) })
			}
			return nil
		})
	})
}

// promote starts Loop drafts, by priority and then oldest first, as far as the budget allows.
func (e *Engine) promote(playing []int64) error {
	reason, err := e.whyDraftsWait()
	if reason != e.draftsWait {
		e.draftsWait = reason
		e.Feed.everything()
	}
	if err != nil || reason != draftsWaitForSlot {
		return err
	}
	return e.serve(board.ForPromotion, playing, e.freeSlots, func(key string) error {
		err := e.transact(func(tx *transaction) error {
			return tx.change(key, func(c *change) error {
				if err := c.start(ticket.Enrolled); err != nil {
					c.Stop = ticket.Failure(err)
					c.Stop.Since = tx.now
					return nil
				}
				c.event(ticket.Acted, ticket.App, "Started by the Loop")
				return nil
			})
		})
		if err != nil {
			return err
		}
		if t, err := e.Store.Ticket(key); err != nil || t.IsDraft() {
			// The draft could not start, so its slot goes to the next one, unless too many wait for the user by now.
			e.wakeAt(time.Now())
			e.waiting = true
			return err
		}
		return e.fillSlots(key)
	})
}

const draftsWaitForSlot = "Starts when an agent slot is free"

func (e *Engine) whyDraftsWait() (string, error) {
	projects, err := e.Store.Projects()
	if err != nil {
		return "", err
	}
	var open []int64
	for _, project := range projects {
		if !project.Closed {
			open = append(open, project.ID)
		}
	}
	awaiting, err := e.Store.CountNeedingUser(open)
	if limit := e.settings.MaxAwaiting; err != nil || limit > 0 && awaiting >= limit {
		return fmt.Sprintf("Starts when fewer than %d need you", limit), err
	}
	// At the day's ceiling, one ticket is started so that it can ask for a raise, and the rest stay drafts.
	halted, err := e.Store.WithChip(open, board.CostCeiling.Is, -1)
	if slices.ContainsFunc(halted, func(t *ticket.Ticket) bool { return t.Stop.Subject == dayCeiling }) {
		return "Starts when today's ceiling is raised", err
	}
	return draftsWaitForSlot, err
}

// liftWaits ends the waits whose time has come, and sets the alarm for the next.
func (e *Engine) liftWaits(playing []int64) error {
	waits, err := e.Store.Queue(board.ForTime, playing, -1)
	ends := maps.Clone(e.limited)
	for _, wait := range waits {
		ends[wait.Key] = wait.Time()
	}
	var next time.Time
	for key, until := range ends {
		if until.After(time.Now()) {
			if next.IsZero() || until.Before(next) {
				next = until
			}
		} else if err == nil {
			err = e.transact(func(tx *transaction) error { return tx.change(key, (*change).lift) })
		}
	}
	if e.waiting = !next.IsZero(); e.waiting {
		e.wakeAt(next)
	}
	return err
}

func (c *change) lift() error {
	c.Stop = nil
	return nil
}

// wakeAt looks again at least once a minute, since timers stand still while the machine sleeps.
func (e *Engine) wakeAt(moment time.Time) {
	if e.alarm != nil {
		e.alarm.Stop()
	}
	e.alarm = time.AfterFunc(min(time.Until(moment), time.Minute), func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.dispatch()
		e.Feed.add(item{})
	})
}
