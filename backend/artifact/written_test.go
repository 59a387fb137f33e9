package artifact_test

import (
	"slices"
	"testing"

	"ropewalk/backend/artifact"
)

func TestCriteriaAreFoundUnderAnyStyleOfHeading(t *testing.T) {
	for text, want := range map[artifact.Written][]string{
		"## Acceptance Criteria\n- [ ] One\n  and more\n* Two\n## Notes\n- Not": {"One and more", "Two"},
		"ACCEPTANCE CRITERIA:\n\n1. One\n\n2) Two":                              {"One", "Two"},
		"**Acceptance criteria**\n- One":                                        {"One"},
		"Acceptance criteria\n---\n- One":                                       {"One"},
		"# Acceptance criteria\n## Paying\n- One\n# Risks\n- Not":               {"One"},
		"```\n# Acceptance criteria\n- Not\n```":                                nil,
		"## Acceptance criteria\n1. One\n2. Two\n---\nThanks":                   {"One", "Two"},
		"## Acceptance criteria\n- One that\nwraps\n\nAn aside.\n- Two":         {"One that wraps", "Two"},
		"Acceptance criteria:\n  - One\n    - and more\n  - Two":                {"One - and more", "Two"},
		"##\u00a0Acceptance\u00a0criteria\n-\u00a0One":                          {"One"},
		"We have no acceptance criteria yet.\n- Not":                            nil,
	} {
		if got := text.Criteria(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
