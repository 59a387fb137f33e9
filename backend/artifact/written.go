package artifact

import (
	"regexp"
	"strings"
)

// Written is a spec or a seed text in Markdown, as the user wrote it.
type Written string

// section returns the lines under the headings that match: with hashes, in bold, underlined, or ending in a colon.
func (w Written) section(words string) (lines []string) {
	wanted := regexp.MustCompile(`(?i)\b(` + words + `)`)
	heading := regexp.MustCompile(`^(#{1,6})\s|^\*\*[^*]+\*\*:?$|^[\p{L}][\p{L} -]{0,40}:$`)
	all, inside, fenced := strings.Split(string(w), "\n"), 0, false
	for i, line := range all {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		match := heading.FindStringSubmatch(strings.TrimRight(line, " \t"))
		underlined := line != "" && i+1 < len(all) && (strings.HasPrefix(all[i+1], "===") || strings.HasPrefix(all[i+1], "---")) && !strings.HasPrefix(line, "-")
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
		case !isHeading && inside > 0 && strings.Trim(line, " \t=-") != "":
			lines = append(lines, line)
		}
	}
	return lines
}

// Criteria returns the items listed under an "Acceptance criteria" heading.
func (w Written) Criteria() (criteria []string) {
	const words = "acceptance criteri"
	// Each layout of a ticket's steps asks several times, and most texts have none.
	if !strings.Contains(strings.ToLower(string(w)), words) {
		return nil
	}
	item := regexp.MustCompile(`^ ?(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.+)`)
	for _, line := range w.section(words) {
		if match := item.FindStringSubmatch(line); match != nil {
			criteria = append(criteria, strings.TrimSpace(match[1]))
		} else if len(criteria) > 0 && strings.TrimLeft(line, " \t") != line {
			criteria[len(criteria)-1] += " " + strings.TrimSpace(line)
		}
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
