package agent

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

const (
	maskedValue = "[hidden]"
	// Shorter values, such as "1" or "true", are part of too much ordinary text.
	shortestValue  = 8
	shortestSecret = 4
)

// mask removes the values of an agent's environment from text.
type mask struct {
	values   []string
	replacer *strings.Replacer
}

func (a Agent) newMask(secrets ...string) mask {
	for name, value := range a.env {
		isPlace := name == "HOME" || name == "PATH"
		if !isPlace && len(value) >= shortestValue || namesSecret(name) {
			secrets = append(secrets, value)
		}
	}
	for _, name := range a.profile.passEnv {
		if namesSecret(name) {
			secrets = append(secrets, os.Getenv(name))
		}
	}
	var m mask
	for _, value := range secrets {
		if len(value) >= shortestSecret {
			quoted, _ := json.Marshal(value)
			m.values = append(m.values, value, string(quoted[1:len(quoted)-1]))
		}
	}
	// The longest goes first, since one value can start with another.
	slices.SortStableFunc(m.values, func(a, b string) int { return len(b) - len(a) })
	m.values = slices.Compact(m.values)
	var pairs []string
	for _, value := range m.values {
		pairs = append(pairs, value, maskedValue)
	}
	m.replacer = strings.NewReplacer(pairs...)
	return m
}

func namesSecret(name string) bool {
	return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASS", "CONTENT"}, func(word string) bool {
		return strings.Contains(strings.ToUpper(name), word)
	})
}

func (m mask) apply(text string) string {
	return m.replacer.Replace(text)
}

// applyToChunk masks a piece of a stream. It holds back an ending that the next piece could complete into a value.
func (m mask) applyToChunk(text string) (ready, held string) {
	text = m.apply(text)
	cut := len(text)
	for _, value := range m.values {
		for start := max(0, len(text)-len(value)+1); start < cut; start++ {
			if strings.HasPrefix(value, text[start:]) {
				cut = start
			}
		}
	}
	return text[:cut], text[cut:]
}
