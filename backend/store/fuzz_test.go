package store

import (
	"errors"
	"testing"
	"unicode/utf8"

	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

func FuzzAnyTextCanBeSearchedFor(f *testing.F) {
	for _, seed := range []string{`"total OR`, "NEAR(a b) *", "İ 注文 %_\\", "a\x00bcd"} {
		f.Add(seed)
	}
	s, err := Open(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	project := ticket.Project{Key: "A"}
	r := flow.Record{Ticket: &ticket.Ticket{ProjectID: 1, Key: "A-1", Draft: ticket.Draft{Title: "The total", Body: "İİİİ Ⱥ 新しい注文, 100% of it"}}}
	if err := errors.Join(s.SaveProject(&project), s.SaveTicket(r.Ticket), s.Index(r)); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		matches, err := s.Search([]int64{project.ID}, text, 10)
		if must(t, err); len(matches) > 1 || len(matches) == 1 && !utf8.ValidString(matches[0].Excerpt) {
			t.Errorf("got %+v", matches)
		}
	})
}
