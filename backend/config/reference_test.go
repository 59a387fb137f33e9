package config

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gotest.tools/v3/golden"
)

func TestReference(t *testing.T) {
	var page strings.Builder
	page.WriteString("<!-- `make reference` writes this page from backend/config/table.go. -->\n\n# Every setting\n\n" +
		"[Settings](../settings.md) explains the sources, and how each kind of value is written.\n")
	var group string
	for _, s := range newTable(&Resolved{}) {
		if s.group != group {
			group = s.group
			fmt.Fprintf(&page, "\n## %s\n\n| Key | Default | Set by | Meaning |\n|---|---|---|---|\n", group)
		}
		places := strings.Join(names(s.allowed), ", ")
		if len(s.allowed) == 4 {
			places = "any"
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.key, s.value.row().Display, places, s.help)
	}
	path, err := filepath.Abs("../../docs/reference/settings.md")
	must(t, err)
	golden.Assert(t, page.String(), path, "run make reference")
}
