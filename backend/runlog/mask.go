package runlog

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"
)

const (
	maskedValue    = "[hidden]"
	shortestSecret = 4
)

// Mask removes secret values from text.
type Mask struct {
	values   []string
	replacer *strings.Replacer
}

// NewMask hides each value, as it is and as JSON would quote it.
func NewMask(secrets ...string) Mask {
	var m Mask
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

// Apply masks a whole text.
func (m Mask) Apply(text string) string { return m.replacer.Replace(text) }

// ApplyToChunk masks a piece of a stream. It holds back an ending that the next piece could complete into a value.
func (m Mask) ApplyToChunk(text string) (ready, held string) {
	text = m.Apply(text)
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

// Filter returns a writer that masks what passes through it. Closing it writes what was held back.
func (m Mask) Filter(out io.Writer) io.WriteCloser { return &filter{mask: m, out: out} }

type filter struct {
	mask Mask
	out  io.Writer
	mu   sync.Mutex
	held string
}

func (f *filter) Write(data []byte) (int, error) {
	if len(f.mask.values) == 0 {
		return f.out.Write(data)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var ready string
	ready, f.held = f.mask.ApplyToChunk(f.held + string(data))
	_, err := io.WriteString(f.out, ready)
	return len(data), err
}

func (f *filter) Close() error {
	_, err := io.WriteString(f.out, f.held)
	return err
}
