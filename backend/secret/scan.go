// Package secret finds credentials in text with gitleaks' rules. Nothing in the text can switch a rule off.
package secret

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Finding is one credential. It never holds the credential itself.
type Finding struct {
	Rule        string `json:"rule"`
	Description string `json:"description"`
	File        string `json:"file"`
	// Line is 0 when the whole file is the credential.
	Line     int    `json:"line"`
	Redacted string `json:"redacted"`
	// Fingerprint stays the same for the same credential in the same file, on whatever line or commit.
	Fingerprint string `json:"fingerprint"`
}

// Text is searched a window at a time. Windows overlap by the longest credential that is sure to be found, and each
// keeps a margin of the text before it.
const (
	windowSize = 256 << 10
	overlap    = 32 << 10
	margin     = 1 << 10
)

// ScanText finds the credentials in a text. The name becomes each finding's File.
func ScanText(name, text string) []Finding {
	s := newScanner()
	s.begin(name, 1)
	for line := range strings.Lines(text) {
		s.startLine(true)
		for part := range slices.Chunk([]byte(line), margin) {
			s.write(part)
		}
	}
	s.finish()
	return s.findings
}

// scanner searches passages: runs of consecutive lines of one file.
type scanner struct {
	rules    *ruleSet
	findings []Finding
	seen     map[Finding]bool

	file   string
	window []byte
	// searched is how much of the window's start an earlier window has dealt with.
	searched int
	// firstLine numbers the window's first line, and added tells for each of its lines whether it is new.
	firstLine int
	added     []bool
}

func newScanner() *scanner { return &scanner{rules: loadRules(), seen: map[Finding]bool{}} }

func (s *scanner) begin(file string, line int) {
	s.finish()
	s.file, s.firstLine = file, line
}

func (s *scanner) startLine(added bool) { s.added = append(s.added, added) }

func (s *scanner) write(part []byte) {
	if s.window = append(s.window, part...); len(s.window) < windowSize {
		return
	}
	limit := len(s.window) - overlap
	s.search(limit)
	passed := bytes.Count(s.window[:limit-margin], []byte("\n"))
	s.window, s.added = slices.Delete(s.window, 0, limit-margin), slices.Delete(s.added, 0, passed)
	s.firstLine, s.searched = s.firstLine+passed, margin
}

func (s *scanner) finish() {
	s.search(len(s.window))
	s.window, s.added, s.searched = s.window[:0], s.added[:0], 0
}

// hit is a credential's place in the window.
type hit struct {
	rule       *rule
	start, end int
}

// search reports the credentials that start before limit and touch an added line.
func (s *scanner) search(limit int) {
	if !slices.Contains(s.added, true) {
		return
	}
	text := string(s.window)
	lower := strings.ToLower(text)
	var hits []hit
	for _, r := range s.rules.Rules {
		if r.Regex != nil && containsAny(lower, r.Keywords) && s.rules.appliesTo(r, s.file) {
			hits = append(hits, s.match(r, text, limit)...)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.start, b.start) })
	line, counted := 0, 0
	for _, h := range hits {
		line, counted = line+strings.Count(text[counted:h.start], "\n"), h.start
		secret := text[h.start:h.end]
		spanned := s.added[line:min(len(s.added), line+strings.Count(secret, "\n")+1)]
		if first := slices.Index(spanned, true); first >= 0 && !h.knownBetter(hits) {
			s.report(h.rule, s.firstLine+line+first, secret)
		}
	}
}

// knownBetter reports whether a provider's rule has found what the generic one guessed at.
func (h hit) knownBetter(hits []hit) bool {
	return h.rule.ID == genericRule && slices.ContainsFunc(hits, func(other hit) bool {
		return other.rule != h.rule && other.start < h.end && h.start < other.end
	})
}

func (s *scanner) match(r *rule, text string, limit int) []hit {
	var hits []hit
	for _, groups := range r.Regex.regexp().FindAllStringSubmatchIndex(text, -1) {
		if groups[0] < s.searched || groups[0] >= limit {
			continue
		}
		start, end := groups[0], groups[1]
		for group := max(r.SecretGroup, 1); 2*group < len(groups); group++ {
			if groups[2*group] < groups[2*group+1] {
				start, end = groups[2*group], groups[2*group+1]
				break
			}
		}
		match := strings.Trim(text[r.Regex.matchStart(text, groups[0]):groups[1]], "\n")
		if !s.rules.clears(r, candidate{s.file, lineAround(text, start), match, text[start:end]}) {
			hits = append(hits, hit{r, start, end})
		}
	}
	return hits
}

// lineAround returns only the nearby part of a very long line.
func lineAround(text string, at int) string {
	before := text[max(0, at-margin):at]
	after, _, _ := strings.Cut(text[at:min(len(text), at+margin)], "\n")
	return before[strings.LastIndexByte(before, '\n')+1:] + after
}

// checkName applies the rules that need only a file's name.
func (s *scanner) checkName() {
	for _, r := range s.rules.Rules {
		if r.Regex == nil && s.rules.appliesTo(r, s.file) {
			s.report(r, 0, "")
		}
	}
}

func (s *scanner) report(r *rule, line int, secret string) {
	sum := sha256.Sum256([]byte(r.ID + "\x00" + s.file + "\x00" + secret))
	found := Finding{
		Rule: r.ID, Description: r.Description, File: s.file, Line: line,
		Redacted: fmt.Sprintf("%.*s…", min(4, len(secret)/5), secret), Fingerprint: fmt.Sprintf("%x", sum[:12]),
	}
	if !s.seen[found] {
		s.seen[found] = true
		s.findings = append(s.findings, found)
	}
}
