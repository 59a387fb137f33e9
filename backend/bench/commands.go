package main

import (
	"slices"
	"strings"

	"ropewalk/backend/board"
)

// everyCommand times rope with no engine running. It changes the seeded tickets, so it comes after the rows that read them.
func everyCommand(b *bench) {
	b.reportGrowth("each rope command from exec to exit, median of 3 (the whole board's run once)", func(s sample) (bounded, wholeBoard figures) {
		s.Write("drafts.yaml", "- title: One\n- title: Two\n")
		keys := strings.NewReplacer("DRAFT", s.draft(), "KEY", s.feature())
		rope := func(line string) { s.Rope(append(strings.Fields(keys.Replace(line)), "--project", project)...) }
		timeAll := func(runs int, lines ...string) figures {
			times := figures{}
			for _, line := range lines {
				times[line] = medianTime(runs, func() { rope(line) })
			}
			return times
		}
		bounded = timeAll(3,
			"project list", "project edit --name big", "agents", "config list", "config set max_steps 300", "config unset max_steps", "setup", "prompts",
			"new Title", "edit DRAFT --body Text", "lane DRAFT manual", "block DRAFT", "import drafts.yaml",
			"status", "home", "search refund", "show KEY", "show KEY --history", "logs KEY", "diff KEY", "snapshots KEY",
			"read KEY spec", "interview KEY", "proof KEY", "app KEY", "insights", "insights --days 0", "lessons")
		wholeBoard = timeAll(1, "list", "export board.json")
		s.timeActions(bounded, rope)
		wholeBoard["archive"] = medianTime(1, func() { rope("archive") })
		return bounded, wholeBoard
	})
}

// timeActions does each action to three tickets that offer it. The other actions answer stops, by the same call.
func (s sample) timeActions(times figures, rope func(string)) {
	cards := slices.Clone(s.cards)
	for _, action := range []board.Action{board.Play, board.Start, board.Resume, board.Requeue, board.Retry, board.FollowUp, board.Archive, board.Cancel, board.Delete} {
		name := strings.ReplaceAll(string(action), "_", "-")
		times[name+" KEY"] = medianTime(3, func() {
			key := sample{s.Desk, cards}.find(func(c board.Card) bool { return slices.Contains(c.Actions, action) })
			cards = slices.DeleteFunc(cards, func(c board.Card) bool { return c.Key == key })
			rope(name + " " + key)
		})
	}
}
