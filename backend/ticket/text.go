package ticket

import (
	"fmt"
	"strings"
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
