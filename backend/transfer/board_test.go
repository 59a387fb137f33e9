package transfer

import (
	"strings"
	"testing"
)

func export(tickets string) []byte {
	return []byte(`{"ropewalk_export": 1, "project": {"key": "SHOP"},` + "\n" + `"tickets": [` + tickets + `]}`)
}

func TestADamagedExportIsRefusedWithItsCause(t *testing.T) {
	const started = `"key": "SHOP-1", "title": "A", "phase": "implement", "started_at": "2020-01-01T00:00:00Z", `
	for tickets, cause := range map[string]string{
		`{"key": "../SHOP-1", "title": "A"}`:                               "is not one of SHOP",
		`{"key": "SHOP-1", "title": "A"}, {"key": "SHOP-1", "title": "B"}`: "used twice",
		`{"key": "SHOP-1", "title": ""}`:                                   "SHOP-1: A ticket needs a title",
		`{"key": "SHOP-1", "title": 7}`:                                    "line 2",
		`{"key": "SHOP-1", "title": "A", "phase": "later"}`:                "is not a phase",
		`{"key": "SHOP-1", "title": "A", "phase": "done"}`:                 "do not fit",
		`{"key": "SHOP-1", "title": "A", "parent": "SHOP-2"}, {"key": "SHOP-2", "title": "B", "blocked_by": ["shop-1"]}`:     "cycle",
		`{"key": "SHOP-1", "title": "A", "issue": {"tracker": "linear", "key": "ENG-1 @all", "url": "https://example.com"}}`: "does not name",
		`{` + started + `"artifacts": [{"name": "blueprint", "number": 1, "body": {}}]}`:                                     "do not fit",
		`{` + started + `"artifacts": [{"name": "readiness", "number": 1, "body": {"BASE_commit": "-x"}}]}`:                  "other than its hash",
		strings.Repeat("[", 63) + strings.Repeat("]", 63):                                                                    "limit of 64 levels",
	} {
		if _, err := Read("board.json", export(tickets)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", tickets, err, cause)
		}
	}
}

func TestATicketBringsNoApprovalAndNoPath(t *testing.T) {
	board, err := Read("board.json", export(`{"key": "SHOP-7", "title": "A", "phase": "implement", "started_at": "2020-01-01T00:00:00Z",
		"id": 3, "tag": "../x", "worktree": "/x", "hold": "released", "ending": "merge", "grants": {"secrets": ["x"]}, "raised": 9, "pushed": ["a"],
		"desks": {"1": {}}, "stop": {"gate": "confirm"}, "settings": {"auto_merge": true}, "steps": {"implement:1": {"session": "x"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	got := board.Tickets[0]
	if got.ID != 0 || got.Tag+got.Worktree+string(got.Ending)+got.Steps["implement:1"].Session != "" || got.Grants != nil || got.Desks != nil ||
		got.Stop != nil || got.Pushed != nil || got.Raised != 0 || got.Settings.AutoMerge || got.Hold != "stopped" || !got.Imported || board.Project.LastNumber != 7 {
		t.Errorf("%+v", got.Ticket)
	}
}
