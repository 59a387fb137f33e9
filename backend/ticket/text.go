package ticket

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"ropewalk/backend/fault"
)

// The limits on what users and agents write, in characters.
const (
	MaxTitle = 500
	MaxText  = 100_000
	MaxBeads = 200
)

// MaxAttachment is the limit on a file that the user attaches, in bytes.
const MaxAttachment = 250 << 20

// MaxImport is the limit on a file to import, in bytes.
const MaxImport = 50 << 20

// CheckLength refuses a text that is past its limit.
func CheckLength(what, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return fault.New(fault.TooLarge, "The %s has %d characters; the limit is %d.", what, length, limit)
	}
	return nil
}

// Shorten puts a text on one line of at most limit characters.
func Shorten(text string, limit int) string {
	line := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(line) <= limit {
		return string(line)
	}
	return strings.TrimSpace(string(line[:limit-1])) + "…"
}

// FirstOf cuts a list to so many items, and then says how many more it has.
func FirstOf(items []string, shown int) []string {
	if len(items) <= shown {
		return items
	}
	return append(items[:shown:shown], fmt.Sprintf("and %d more", len(items)-shown))
}

// Count writes a number with its noun: "1 file", "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capital turns one of the program's own names into a label.
func Capital(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

// CleanKey reads a ticket's or a project's key in any letter case.
func CleanKey(key string) string { return strings.ToUpper(strings.TrimSpace(key)) }

// OneLine joins a text's lines and drops what could steer a terminal.
func OneLine(text string) string { return strings.Join(strings.Fields(Lines(text)), " ") }

// Lines tidies a text however it was saved: no byte order mark, no colour codes or control characters, and plain line ends.
func Lines(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
	if strings.Contains(text, "\x1b[") {
		text = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`).ReplaceAllString(text, "")
	}
	return strings.TrimRight(strings.TrimLeft(Plain(text), "\n"), " \t\n")
}

// Plain drops the characters with which a text could steer a terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// Distinct cleans texts, and leaves out the empty ones and the repeats.
func Distinct(values []string, clean func(string) string) []string {
	kept, seen := []string{}, map[string]bool{"": true}
	for _, value := range values {
		if value = clean(value); !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}
