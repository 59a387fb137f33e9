package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// shop returns a store whose project 1 has these tickets, as SHOP-1 and onward. Each is newer than the one before.
func shop(t *testing.T, tickets ...ticket.Ticket) *Store {
	t.Helper()
	s := opened(t, t.TempDir())
	must(t, s.SaveProject(&ticket.Project{Key: "SHOP"}))
	for i, one := range tickets {
		one.ProjectID, one.Key, one.Kind, one.Depth = 1, fmt.Sprint("SHOP-", i+1), ticket.Chore, ticket.Quick
		one.CreatedAt = time.Unix(int64(i+1), 0)
		if one.UpdatedAt = one.CreatedAt; one.Phase != ticket.PhaseDraft {
			one.StartedAt = one.CreatedAt
		}
		must(t, errors.Join(s.SaveTicket(&one), s.Index(flow.Record{Ticket: &one})))
	}
	return s
}

func building(hold ticket.Hold, stop *ticket.Stop) ticket.Ticket {
	return ticket.Ticket{Draft: ticket.Draft{Lane: ticket.Loop}, Phase: ticket.PhaseImplement, Hold: hold, Stop: stop}
}

func drafted(draft ticket.Draft) ticket.Ticket {
	return ticket.Ticket{Draft: draft, Phase: ticket.PhaseDraft}
}

func numbers[T any](items []T, key func(T) string) string {
	var all []string
	for _, item := range items {
		all = append(all, strings.TrimPrefix(key(item), "SHOP-"))
	}
	return strings.Join(all, " ")
}

func TestCardsAreSortedFilteredAndCounted(t *testing.T) {
	question := &ticket.Stop{Reason: ticket.ForQuestion}
	s := shop(t,
		building(ticket.Enrolled, question), building(ticket.Stopped, nil), building(ticket.Enrolled, nil), building(ticket.Released, question),
		building(ticket.Released, nil), drafted(ticket.Draft{Lane: ticket.Loop}), drafted(ticket.Draft{Lane: ticket.Manual}),
		ticket.Ticket{Draft: ticket.Draft{Lane: ticket.Loop}, Phase: ticket.PhaseDone}, ticket.Ticket{Phase: ticket.PhaseCancelled, Archived: true})
	groups, err := s.Tally(1)
	must(t, err)
	for listing, want := range map[Listing]string{
		{}:                     "1 2 3 4 5 6 7 8",
		{Column: ticket.Build}: "4 1 2 5 3",
		{Column: ticket.Build, Offset: 1, Limit: 2}:  "1 2",
		{Column: ticket.Backlog}:                     "7 6",
		{Column: ticket.Done}:                        "8",
		{Column: ticket.Done, Archived: true}:        "9 8",
		{Filter: board.OnlyNeedsYou}:                 "1 4",
		{Filter: board.OnlyAdvancing}:                "5",
		{Filter: board.OnlyAdvancing, Playing: true}: "3 5",
		{Filter: board.OnlyInLoop}:                   "1 2 3 4 5 6",
	} {
		listing.ProjectID = 1
		cards, err := s.Cards(listing)
		if got := numbers(cards, func(t *ticket.Ticket) string { return t.Key }); err != nil || got != want {
			t.Errorf("%+v: got %q, %v; want %q", listing, got, err, want)
		}
		counted := 0
		for _, group := range groups {
			if listing.Filter.Keeps(group.Chip(listing.Playing), group.InLoop) {
				counted += group.Count
			}
		}
		if listing.Filter != board.Everything && counted != len(cards) {
			t.Errorf("%+v: the counter reads %d for %d cards", listing, counted, len(cards))
		}
	}
}

func TestQueues(t *testing.T) {
	loop := func(priority int) ticket.Ticket { return drafted(ticket.Draft{Lane: ticket.Loop, Priority: priority}) }
	s := shop(t, loop(5), loop(3), loop(1), loop(3), drafted(ticket.Draft{Lane: ticket.Auto, Priority: 1}),
		building(ticket.Enrolled, nil), building(ticket.Released, nil), building(ticket.Paused, nil))
	for _, test := range []struct {
		queue   board.Queue
		playing []int64
		want    string
	}{
		{board.ForPromotion, []int64{1}, "3 2 4 1"},
		{board.ForPromotion, []int64{2}, ""},
		{board.ForSlot, []int64{1}, "6 7"},
		{board.ForSlot, nil, "7"},
	} {
		queued, err := s.Queue(test.queue, test.playing, -1)
		if got := numbers(queued, func(q Queued) string { return q.Key }); err != nil || got != test.want {
			t.Errorf("%s, playing %v: got %q, %v; want %q", test.queue, test.playing, got, err, test.want)
		}
	}
}

func TestSearchTakesAnyTextAsText(t *testing.T) {
	s := shop(t, drafted(ticket.Draft{Title: "Fix the total"}), drafted(ticket.Draft{Title: "修复总数", Body: "The TOTAL is 100% wrong"}),
		drafted(ticket.Draft{Title: `Say "NEAR(a b)" OR not`, Body: "See SHOP-1"}))
	for text, want := range map[string]string{
		"total": "1 2", "wrong total": "2", "shop-1": "1 3", "总数": "2", "%": "2", "_": "", `"NEAR(a`: "3", "title:*": "", "total OR say": "", " ": "",
	} {
		matches, err := s.Search([]int64{1}, text, 10)
		if got := numbers(matches, func(m Match) string { return m.Ticket.Key }); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestDeletingTakesTheHistoryButNotTheSpending(t *testing.T) {
	s := shop(t, drafted(ticket.Draft{Title: "Fix the total"}))
	must(t, errors.Join(s.SaveRun(&ticket.Run{TicketID: 1}), s.AddEvent(1, ticket.Event{}), s.Spend("today", 1, ticket.Usage{CostUSD: 2})))
	refusal := errors.New("refused")
	if err := s.Transact(func(tx *Store) error { return errors.Join(tx.DeleteTicket(1), refusal) }); !errors.Is(err, refusal) {
		t.Fatal(err)
	}
	_, err := s.Ticket("shop-1")
	must(t, err)

	must(t, s.DeleteTicket(1))
	if _, err := s.Ticket("SHOP-1"); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
	for _, table := range []string{"runs", "events", "search"} {
		var left int64
		if err := s.reader.Table(table).Count(&left).Error; err != nil || left != 0 {
			t.Errorf("%s: %d rows are left, %v", table, left, err)
		}
	}
	if spent, err := s.Spent("today", 0); err != nil || spent.CostUSD != 2 {
		t.Errorf("the day's spending is %+v, %v", spent, err)
	}
}
