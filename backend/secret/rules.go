package secret

import (
	"compress/gzip"
	_ "embed"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed gitleaks/gitleaks.toml.gz
var packedRules string

// genericRule guesses from a variable's name, where the others know a provider's format.
const genericRule = "generic-api-key"

type ruleSet struct {
	Title, MinVersion string
	Allowlist         allowlist
	Rules             []*rule
}

type rule struct {
	ID, Description string
	Regex, Path     *pattern
	SecretGroup     int
	Entropy         float64
	Keywords        []string
	Allowlists      []allowlist
}

type allowlist struct {
	Description, Condition, RegexTarget string
	Paths, Regexes                      []*pattern
	Stopwords                           []string
}

// loadRules runs for each scan, so that nothing stays in memory between them. The file is part of the program and a
// test reads all of it, so a failure is a bug.
func loadRules() *ruleSet {
	var rules ruleSet
	file, err := gzip.NewReader(strings.NewReader(packedRules))
	if err == nil {
		err = toml.NewDecoder(file).DisallowUnknownFields().Decode(&rules)
	}
	if err != nil {
		panic(err)
	}
	return &rules
}

// Many rules start by taking in the rest of a variable's name. That makes the search many times slower, so it is cut
// from the expression and done by hand for each match.
const (
	namePrefix    = `(?i)[\w.-]{0,50}?`
	maxNamePrefix = 50
)

// pattern is a regular expression that is compiled when it is first needed.
type pattern struct {
	source   string
	named    bool
	compiled *regexp.Regexp
}

func (p *pattern) UnmarshalText(text []byte) error {
	if p.source, p.named = strings.CutPrefix(string(text), namePrefix); p.named {
		p.source = "(?i)" + p.source
	}
	return nil
}

func (p *pattern) regexp() *regexp.Regexp {
	if p.compiled == nil {
		p.compiled = regexp.MustCompile(p.source)
	}
	return p.compiled
}

// matchStart is where the whole expression would have started to match.
func (p *pattern) matchStart(text string, start int) int {
	if !p.named {
		return start
	}
	from := max(0, start-maxNamePrefix)
	return from + len(strings.TrimRight(text[from:start], "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"))
}

func matchesAny(patterns []*pattern, text string) bool {
	return slices.ContainsFunc(patterns, func(p *pattern) bool { return p.regexp().MatchString(text) })
}

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// appliesTo keeps the exemption for lock files, images and vendored code to the generic rule: a provider's token in a
// lock file is a leak like any other.
func (s *ruleSet) appliesTo(r *rule, file string) bool {
	if r.ID == genericRule {
		return !matchesAny(s.Allowlist.Paths, file)
	}
	return r.Path == nil || r.Path.regexp().MatchString(file)
}

// candidate is a match that entropy or an allowlist may still clear.
type candidate struct{ file, line, match, secret string }

func (s *ruleSet) clears(r *rule, c candidate) bool {
	everywhere := s.Allowlist
	everywhere.Paths = nil
	return r.Entropy > 0 && entropy(c.secret) <= r.Entropy || everywhere.allows(c) ||
		slices.ContainsFunc(r.Allowlists, func(list allowlist) bool { return list.allows(c) })
}

func (a allowlist) allows(c candidate) bool {
	target := c.secret
	switch a.RegexTarget {
	case "match":
		target = c.match
	case "line":
		target = c.line
	}
	path, regex, stopword := matchesAny(a.Paths, c.file), matchesAny(a.Regexes, target), containsAny(strings.ToLower(c.secret), a.Stopwords)
	if a.Condition == "AND" {
		return (path || a.Paths == nil) && (regex || a.Regexes == nil) && (stopword || a.Stopwords == nil)
	}
	return path || regex || stopword
}

// entropy is Shannon's, in bits per byte.
func entropy(text string) float64 {
	var counts [256]float64
	for i := range len(text) {
		counts[text[i]]++
	}
	var bits float64
	for _, count := range counts {
		if share := count / float64(len(text)); count > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
