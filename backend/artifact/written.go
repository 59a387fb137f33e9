package artifact

import (
	"regexp"
	"strings"
)

// Written is a spec or a seed text in Markdown, as the user wrote it.
type Written string

// plain has spaces for the no-break ones that come with text copied from a web page.
func (w Written) plain() string { return strings.ReplaceAll(string(w), "\u00a0", " ") }

// listItem captures an item's indentation and its text.
const listItem = `^([ \t]*)(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.+)`

// section returns the lines under the headings that match: with hashes, in bold, underlined, or ending in a colon.
// An empty line stands for whatever ends a paragraph.
func (w Written) section(words string) (lines []string) {
	wanted := regexp.MustCompile(`(?i)\b(` + words + `)`)
	heading := regexp.MustCompile(`^(#{1,6})\s|^\*\*[^*]+\*\*:?$|^[\p{L}][\p{L} -]{0,40}:$`)
	item := regexp.MustCompile(listItem)
	all, inside, fenced := strings.Split(w.plain(), "\n"), 0, false
	for i, line := range all {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		match := heading.FindStringSubmatch(strings.TrimRight(line, " \t"))
		// Dashes below a list are a rule, and make no heading of its last line.
		underlined := line != "" && i+1 < len(all) && (strings.HasPrefix(all[i+1], "===") || strings.HasPrefix(all[i+1], "---")) &&
			!item.MatchString(line) && strings.TrimLeft(line, " \t") == line
		level := 7
		if match != nil && match[1] != "" {
			level = len(match[1])
		}
		switch isHeading := match != nil || underlined; {
		case fenced:
		case isHeading && (inside == 0 || level <= inside):
			if inside = 0; wanted.MatchString(line) {
				inside = level
			}
		case !isHeading && inside > 0 && strings.Trim(line, " \t=*_`-") != "":
			lines = append(lines, line)
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
	}
	return lines
}

// Criteria returns the items listed under an "Acceptance criteria" heading.
func (w Written) Criteria() (criteria []string) {
	const words = "acceptance criteri"
	// Each layout of a ticket's steps asks several times, and most texts have none.
	if !strings.Contains(strings.ToLower(w.plain()), words) {
		return nil
	}
	item, margin, wraps := regexp.MustCompile(listItem), 0, false
	var items [][]string
	for _, line := range w.section(words) {
		switch match := item.FindStringSubmatch(line); {
		case match != nil && (len(items) == 0 || len(strings.ReplaceAll(match[1], "\t", "    ")) <= margin+1):
			items, margin, wraps = append(items, []string{strings.TrimSpace(match[2])}), len(strings.ReplaceAll(match[1], "\t", "    ")), true
		case len(items) > 0 && line != "" && (wraps || strings.TrimLeft(line, " \t") != line):
			items[len(items)-1], wraps = append(items[len(items)-1], strings.TrimSpace(line)), true
		default:
			wraps = false
		}
	}
	for _, lines := range items {
		criteria = append(criteria, strings.Join(lines, " "))
	}
	return criteria
}

// Gaps names the parts of a whole spec that this one has no section for.
func (w Written) Gaps() (gaps []string) {
	if len(w.Criteria()) == 0 {
		gaps = append(gaps, "acceptance criteria")
	}
	for _, part := range [][2]string{{"scope", "scope|non-goals"}, {"edge cases", "edge|corner|error"}, {"test intent", "test|verif"}} {
		if len(w.section(part[1])) == 0 {
			gaps = append(gaps, part[0])
		}
	}
	return gaps
}
