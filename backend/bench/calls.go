package main

import (
	"context"
	"encoding/json"
	"maps"
	"strings"

	"ropewalk/backend/api"
	"ropewalk/backend/control"
)

// everyCall times the calls that the window's screens read. Its writes are those of the commands.
func everyCall(b *bench) {
	b.reportGrowth("each call behind a screen with its JSON, median of 5", func(s sample) (bounded, wholeBoard figures) {
		var shown api.Ticket
		s.Check(json.Unmarshal([]byte(s.Rope("show", s.feature(), "--json")), &shown))
		conn, err := control.Connect(context.Background(), s.Data, control.Brief)
		s.Check(err)
		defer func() { s.Check(conn.Close()) }()
		type with = map[string]any
		timeAll := func(calls map[string]with) figures {
			times := figures{}
			for name, more := range calls {
				request := with{"project": project, "key": shown.Key}
				maps.Copy(request, more)
				encoded, err := json.Marshal(request)
				s.Check(err)
				times[name] = medianTime(5, func() {
					if _, err := conn.Invoke(context.Background(), strings.Fields(name)[0], encoded); err != nil {
						s.Fatalf("%s: %v", name, err)
					}
				})
			}
			return times
		}
		return timeAll(map[string]with{
			"Recall": nil, "Changes": nil, "Projects": nil, "Project": nil, "Live": nil, "Home": nil, "Foresee": nil,
			"Board": nil, "Board filtered": {"filter": "needs_you"}, "Board archived": {"archived": true},
			"Cards far down": {"column": "build", "offset": len(s.cards) / 5, "limit": 50},
			"Search":         {"text": "refund"}, "ArchiveFinished": {"preview": true}, "PreviewDraft": {"draft": with{"title": "A title"}},
			"Ticket": nil, "Stage": {"topic": "spec"}, "Proof": nil, "ManualQA": nil, "App": nil, "Diff": nil, "Snapshots": nil,
			"Log": {"run": shown.Runs[0].ID}, "Settings": nil, "SetupPlan": nil, "Prompts": nil, "Machine": nil,
			"InspectFolder": {"path": s.Path("big")}, "Lessons": nil, "Insights": {"days": 30}, "Insights of all time": nil,
		}), timeAll(map[string]with{"Cards": nil})
	})
}
