package config

import (
	"testing"

	"ropewalk/backend/fault"
)

func FuzzSettings(f *testing.F) {
	f.Add("agents:\n  mine: {command: [my-agent, --acp], env: {}}\nimplementer: {agent: mine}\nbead_attempts: 5 # many\n")
	f.Add("setup: [\"npm ci\"]\nchecks:\n  test: npm test\npermissions: supervised\ngates: spec, result\n")
	f.Add("{x-a: &a 20m, check_timeout: *a, day_cost_ceiling: $1.5, day_token_ceiling: 5M, council: [a, b]}")
	f.Fuzz(func(t *testing.T, text string) {
		var repository, before, after Resolved
		if newTable(&repository).applyDocument(SourceRepository, text) == nil && (repository.Settings.AutoMerge || len(repository.Agents) > 0) {
			t.Error("a repository's file loosened the settings")
		}
		if newTable(&before).applyDocument(SourceUser, text) != nil {
			return
		}
		// SetUser refuses an edit that breaks the file, so one that passes must be right.
		edited, err := replaceEntry(unixLines(text), "bead_attempts", "7")
		if err == nil && newTable(&after).applyDocument(SourceUser, edited) == nil {
			before.Settings.BeadAttempts = 7
			equal(t, after, before)
		}
	})
}

func FuzzDrafts(f *testing.F) {
	f.Add("- title: Fix the footer\n  body: |\n    Two\n    lines\n  kind: bug\n  priority: 1\n")
	f.Add(`[{"title": "Caf\u00e9 \ud83c\udf70", "lane": "manual", "body": null}]`)
	f.Fuzz(func(t *testing.T, text string) {
		drafts, err := ReadDrafts("list", text)
		if fault.Is(err, fault.Internal) {
			t.Fatalf("a mistake has no plain words: %v", err)
		}
		for _, draft := range drafts {
			if _, unclean := draft.Clean(); err == nil && unclean != nil {
				t.Error(unclean)
			}
		}
	})
}
