package step

import (
	"strings"
	"testing"
)

func TestOnlyATemplatesFilledTrailersAreKept(t *testing.T) {
	for template, want := range map[string]string{
		"":                                      "",
		"Subject: say what changed\n":           "",
		"feat: subject\n\nWhy:\n":               "",
		"x\n\nRefs: <ticket>\nIssue: PROJ-\n":   "",
		"x\n\nCloses: #12\n":                    "",
		"\ufeffx\r\n\r\nTeam: Till\r\n# No\r\n": "Team: Till",
		"\n\nCo-authored-by: A <a@example.com>": "Co-authored-by: A <a@example.com>",
	} {
		if trailers, signs := templateTrailers(template); strings.Join(trailers, "|") != want || signs {
			t.Errorf("%q gives %q and %v, want %q", template, trailers, signs, want)
		}
	}
}
