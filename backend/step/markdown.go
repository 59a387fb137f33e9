package step

import (
	"regexp"
	"strings"

	"ropewalk/backend/ticket"
)

// fill puts the summary and the proof under the template's own headings for them, or else before and after it.
func fill(template, summary, proof string) string {
	under := func(words, text string) bool {
		heading := regexp.MustCompile(`(?im)^#{1,6} .*\b(` + words + `).*$`).FindStringIndex(withoutAsides(template))
		if heading != nil {
			template = template[:heading[1]] + "\n\n" + text + "\n" + template[heading[1]:]
		}
		return heading != nil
	}
	if !under("test|verif|proof", proof) {
		template += "\n\n## Checks\n\n" + proof
	}
	if !under("summary|description|what does|what changed|what this|changes", summary) {
		template = "## Summary\n\n" + summary + "\n\n" + strings.TrimSpace(template)
	}
	return strings.TrimSpace(template) + "\n"
}

// withoutAsides blanks out comments and code blocks, where a line that starts with # is no heading. Offsets stay as they are.
func withoutAsides(markdown string) string {
	return regexp.MustCompile("(?ms)<!--.*?-->|^ *```.*?^ *```|^ *~~~.*?^ *~~~").ReplaceAllStringFunc(markdown, func(aside string) string {
		return strings.Repeat(" ", len(aside))
	})
}

func code(text string) string {
	marks := strings.Repeat("`", longestRun(text, '`')+1)
	return marks + " " + ticket.Shorten(text, 200) + " " + marks
}

// quote sets an agent's words apart from the app's.
func quote(text string) string { return "> " + strings.ReplaceAll(inert(text), "\n", "\n> ") }

// inert leaves no HTML, remote image or mention live. A word joiner is invisible, and keeps GitHub from acting on what it splits.
func inert(text string) string {
	return regexp.MustCompile("(<|!|(?:^|[^\\w`])@)([\\w/!?[])").ReplaceAllString(disarm(text), "$1\u2060$2")
}

// disarm keeps an agent's words from closing an issue or switching CI off. GitHub acts only on these exact forms.
func disarm(text string) string {
	text = regexp.MustCompile(`(?i)\[(skip ci|ci skip|no ci|skip actions|actions skip)\]`).ReplaceAllString(text, "($1)")
	text = regexp.MustCompile(`(?im)^(skip-checks): ?true`).ReplaceAllString(text, "$1 is true")
	return regexp.MustCompile(`(?i)\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(\S*(?:#|/issues/|GH-)\d)`).ReplaceAllString(text, "$1 issue $2")
}

// fence sets a text apart as data, between more backticks than it could use to break out.
func fence(text string) string {
	marks := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	return marks + "text\n" + strings.TrimRight(text, "\n") + "\n" + marks
}

func longestRun(text string, of rune) (longest int) {
	length := 0
	for _, character := range text {
		if length++; character != of {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}
