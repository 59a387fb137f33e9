package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/e2e/window"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/runlog"
	"ropewalk/backend/step"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

const project = "BIG"

// shape is how a project's tickets are spread. Those that are neither drafts nor done stand evenly in every phase.
type shape struct {
	name string
	// drafts and done are percentages; words is the length of a ticket's text.
	drafts, done, words int
}

var (
	inFlight = shape{name: "in flight", drafts: 10, done: 10, words: 60}
	shapes   = []shape{inFlight, {name: "history", drafts: 5, done: 90, words: 60}, {name: "long drafts", drafts: 85, done: 10, words: 400}}
	sizes    = []int{1000, 10_000}
)

type portfolio struct {
	shape
	tickets int
}

func (p portfolio) String() string { return fmt.Sprintf("%d tickets", p.tickets) }

// seeded returns a desk with one project of that shape and size. Nothing in it can move without the user.
func (b *bench) seeded(p portfolio) *window.Desk {
	b.lock.Lock()
	if b.desks[p] == nil {
		b.desks[p] = sync.OnceValue(func() *window.Desk { return b.seed(p) })
	}
	desk := b.desks[p]
	b.lock.Unlock()
	own := *desk()
	own.T = b
	return &own
}

func (b *bench) seedAll() {
	for _, s := range shapes {
		for _, tickets := range sizes {
			b.seeded(portfolio{s, tickets})
		}
	}
}

func (b *bench) seed(p portfolio) *window.Desk {
	d := window.NewDesk(b)
	d.UseAgent("runs: []")
	d.Rope("project", "add", d.Repository("big", "true"), "--key", project, "--trust")
	database, err := store.Open(d.Data)
	d.Check(err)
	projects, err := database.Projects()
	d.Check(err)
	d.Check(database.Transact(func(database *store.Store) error {
		s := seeder{Desk: d, database: database, project: projects[0], shape: p.shape, random: rand.New(rand.NewPCG(1, 2))}
		for number := range p.tickets {
			s.ticket(number+1, time.Now().Add(time.Duration(number-p.tickets)*time.Hour))
		}
		s.project.LastNumber = p.tickets
		return database.SaveProject(&s.project)
	}))
	d.Check(database.Close())
	return d
}

// stepsToDone is the length of a seeded ticket's route, which grows as its documents are written.
var stepsToDone = map[ticket.Depth]int{ticket.Quick: 12, ticket.Standard: 32}

type seeder struct {
	*window.Desk
	database *store.Store
	project  ticket.Project
	shape    shape
	random   *rand.Rand
}

func (s *seeder) ticket(number int, at time.Time) {
	// Drafts are Manual or Auto, so that playing the Loop starts none.
	lane := []ticket.Lane{ticket.Manual, ticket.Auto}[number%2]
	kind, depth := ticket.Chore, ticket.Quick
	if s.random.IntN(4) == 0 {
		kind, depth = ticket.Feature, ticket.Standard
	}
	draft, err := ticket.Draft{
		Title: s.words(4 + s.random.IntN(8)), Body: s.words(s.shape.words), Kind: kind, Depth: depth, Lane: lane,
		Priority: 1 + s.random.IntN(5), Labels: strings.Fields(s.words(s.random.IntN(3))),
	}.Clean()
	s.Check(err)
	r := flow.Record{Artifacts: artifact.Set{}, Ticket: &ticket.Ticket{
		ProjectID: s.project.ID, Key: fmt.Sprintf("%s-%d", project, number), Tag: fmt.Sprintf("seed-%d", number),
		Draft: draft, CreatedAt: at, UpdatedAt: at,
	}}
	s.Check(s.database.SaveTicket(r.Ticket))
	if share := s.random.IntN(100); share >= s.shape.drafts {
		steps := math.MaxInt
		if share >= s.shape.drafts+s.shape.done {
			steps = s.random.IntN(stepsToDone[depth])
		}
		s.advance(r, steps)
	}
	flow.Settle(r)
	s.Check(s.database.SaveTicket(r.Ticket))
	s.Check(s.database.Index(r))
	if r.IsFinal() {
		s.Check(s.database.SaveFigures(r))
		s.Check(s.database.Spend(store.Day(at), s.project.ID, r.Usage))
	}
}

// advance takes a ticket through its first steps, and leaves it waiting for the user.
func (s *seeder) advance(r flow.Record, steps int) {
	at := r.CreatedAt
	r.StartedAt, r.Lane, r.Hold, r.Base, r.Branch = at, ticket.Loop, ticket.Enrolled, "main", "ropewalk/"+strings.ToLower(r.Key)
	r.Settings.Implementer.Agent, r.Busy, r.Usage = "sim", time.Minute, ticket.Usage{Tokens: 20_000, CostUSD: s.random.Float64()}
	for range steps {
		task, found := next(r)
		if !found {
			break
		}
		document := s.document(r, task)
		version, err := r.Artifacts.Next(task.Name, task.Inputs, document, at)
		s.Check(err)
		r.Artifacts[task.Name] = version
		s.Check(s.database.AddArtifact(r.ID, version))
		s.Check(s.database.AddEvent(r.ID, ticket.Event{Kind: ticket.Handoff, Actor: ticket.App, Phase: task.Phase, Text: document.Handoff(), At: at}))
		if task.Step == flow.Implement {
			s.log(r, task)
		}
	}
	flow.Settle(r)
	switch choice := s.random.IntN(20); {
	case r.IsFinal():
		r.Ending, r.FinishedAt = ticket.EndMerge, at.Add(time.Duration(10+choice)*time.Minute)
		if choice == 0 {
			r.Ending, r.Phase = ticket.EndCancel, ticket.PhaseCancelled
		}
	case r.Phase == ticket.PhaseConfirm:
		r.Stop = &ticket.Stop{Reason: ticket.ForGate, Gate: ticket.GateConfirm, Title: "Ready to confirm"}
	case choice < 5:
		r.Stop = ticket.Failure(fault.New(fault.Refused, "%s.", s.words(10)))
	case choice < 10:
		r.Hold = ticket.Stopped
	default:
		r.Hold = ticket.Paused
	}
	if r.Stop != nil {
		task, _ := next(r)
		r.Stop.Step, r.Stop.Since = task.Name, at
	}
}

func next(r flow.Record) (flow.Task, bool) {
	for _, task := range flow.Plan(r) {
		if task.Ready {
			return task, true
		}
	}
	return flow.Task{}, false
}

func (s *seeder) log(r flow.Record, task flow.Task) {
	run := ticket.Run{
		TicketID: r.ID, Step: task.Name, Title: r.Title, Attempt: 1, Seat: "sim", Status: ticket.RunDone, Usage: r.Usage,
		StartedAt: r.StartedAt, EndedAt: r.StartedAt.Add(r.Busy),
	}
	s.Check(s.database.SaveRun(&run))
	place := step.Place{Data: s.Data, Ticket: r.Ticket}
	s.Check(os.MkdirAll(place.Logs(), 0o700))
	writer, err := runlog.Create(place.Log(run.ID), func() {})
	s.Check(err)
	for i := range 20 {
		writer.Add(runlog.Entry{Kind: []runlog.Kind{runlog.Thinking, runlog.Message}[i%2], Text: s.words(15)})
	}
	s.Check(writer.Close())
}

var vocabulary = strings.Fields(`the of a to and in for when with checkout basket price invoice coupon customer order shipping
	refund retry cache queue timeout migrate rename remove add show export import search filter report webhook session token
	locale currency rounding address warehouse stock thumbnail newsletter password audit schedule backup résumé 注文`)

// words favours the start of the vocabulary, as real text does, and mixes in rare identifiers.
func (s *seeder) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = vocabulary[s.random.IntN(1+s.random.IntN(len(vocabulary)))]
		if s.random.IntN(20) == 0 {
			words[i] += fmt.Sprint(s.random.IntN(1000))
		}
	}
	return strings.Join(words, " ")
}
