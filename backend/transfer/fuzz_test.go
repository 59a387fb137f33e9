package transfer

import (
	"bytes"
	"testing"
)

func FuzzAnImportedBoardExportsAgain(f *testing.F) {
	f.Add(export(`{"key": "SHOP-1", "title": "A"}, {"key": "SHOP-2", "title": "B", "blocked_by": ["SHOP-1"]}, {"key": "SHOP-3", "title": "C"}`))
	f.Add(export(`{"key": "SHOP-7", "title": "A", "kind": "chore", "depth": "quick", "phase": "implement", "started_at": "2020-01-01T00:00:00Z",
		"worktree": "/x", "steps": {"implement:1": {}}, "runs": [{"status": "running"}], "artifacts": [{"name": "readiness", "number": 1, "body": {}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		board, err := Read("board.json", data)
		if err != nil {
			return
		}
		tickets := 0
		for _, part := range board.Split(2000, func(string) []string { return nil }) {
			var text bytes.Buffer
			if err := part.Write(&text); err != nil || text.Len() > 2000 && len(part.families()) > 1 {
				t.Fatalf("a part has %d bytes: %v", text.Len(), err)
			}
			again, err := Read("part.json", text.Bytes())
			if err != nil {
				t.Fatal(err)
			}
			for _, entry := range again.Tickets {
				if tickets++; entry.Worktree+entry.Tag != "" || entry.Grants != nil {
					t.Errorf("a path or an approval came along: %+v", entry.Ticket)
				}
			}
		}
		if tickets != len(board.Tickets) {
			t.Errorf("the parts hold %d of %d tickets", tickets, len(board.Tickets))
		}
	})
}
