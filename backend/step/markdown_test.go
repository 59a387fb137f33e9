package step

import (
	"testing"
)

func TestAnAgentsWordsGiveGitHubNoOrders(t *testing.T) {
	for said, want := range map[string]string{
		"Fixes #12":                           "Fixes issue #12",
		"Add [skip ci] to release commits":    "Add (skip ci) to release commits",
		"[CI Skip] [no ci] [actions skip]":    "(CI Skip) (no ci) (actions skip)",
		"Done.\n\n\nskip-checks: true":        "Done.\n\n\nskip-checks is true",
		"Skip [the] ci step, and fix 12 more": "Skip [the] ci step, and fix 12 more",
	} {
		if got := disarm(said); got != want {
			t.Errorf("%q became %q, want %q", said, got, want)
		}
	}
}

func TestATemplateIsFilledOnlyUnderItsRealHeadings(t *testing.T) {
	const hidden = "<!--\n## Summary of tests\n-->\n```sh\n# run the tests first\n```\n~~~\n# what changed\n~~~\n"
	for template, want := range map[string]string{
		hidden: "## Summary\n\nS\n\n" + hidden + "\n\n## Checks\n\nP\n",
		hidden + "## Changes\n## Testing <!-- how? -->": hidden + "## Changes\n\nS\n\n## Testing <!-- how? -->\n\nP\n",
		"## Testing <!-- say\nhow -->\n## Summary":      "## Testing <!-- say\nhow -->\n\nP\n\n## Summary\n\nS\n",
	} {
		if got := fill(template, "S", "P"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
