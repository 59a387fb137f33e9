package store

import (
	"fmt"
	"strings"
	"testing"

	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

func TestShortWordsAreFoundAnywhere(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := Open(t.TempDir())
	check(err)
	defer func() { check(s.Close()) }()
	project := ticket.Project{Key: "A"}
	check(s.SaveProject(&project))
	for i, draft := range []ticket.Draft{{Title: "Mend the UI"}, {Title: "Orders", Body: "新しい注文"}, {Title: "Often", Body: strings.Repeat("ox ", 2000) + "ως"}} {
		r := flow.Record{Ticket: &ticket.Ticket{ProjectID: project.ID, Key: fmt.Sprint("A-", i+1), Draft: draft}}
		check(s.SaveTicket(r.Ticket))
		check(s.Index(r))
	}
	for text, want := range map[string]string{"ui": "A-1", "I mend": "A-1", "注文": "A-2", "文": "A-2", "OX": "A-3", "ως": "A-3", "zq": "", "ui ox": ""} {
		matches, err := s.Search([]int64{project.ID}, text, 10)
		check(err)
		var keys []string
		for _, match := range matches {
			keys = append(keys, match.Ticket.Key)
		}
		if found := strings.Join(keys, " "); found != want {
			t.Errorf("%q found %q, not %q", text, found, want)
		}
	}
}
