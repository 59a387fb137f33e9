// Package artifact holds the typed documents that steps make, and the versions they are kept in.
package artifact

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"ropewalk/backend/fault"
)

// The limits on an artifact or a settings file: its size in bytes, and how deep it may be nested.
const (
	MaxSize  = 2 << 20
	MaxDepth = 64
)

// Document is an artifact's content.
type Document interface {
	// Handoff is the note that the document leaves on the timeline, if any.
	Handoff() string
}

// Version is one immutable version of an artifact. It is named after the step that made it.
type Version struct {
	Name   string
	Number int
	// Inputs is the hash of the key inputs that it was made from, and Hash that of Body.
	Inputs string
	Hash   string
	Body   []byte
	At     time.Time
}

// Set holds the latest version of each of a ticket's artifacts.
type Set map[string]Version

// Next returns the document as the next version of the named artifact.
func (s Set) Next(name, inputs string, document Document, at time.Time) (Version, error) {
	body, err := json.Marshal(document)
	if err != nil {
		return Version{}, err
	}
	if len(body) > MaxSize {
		return Version{}, fault.New(fault.TooLarge, "The %s artifact is past the limit of 2 MB.", name)
	}
	return Version{name, s[name].Number + 1, inputs, Hash(string(body)), body, at}, nil
}

// Get returns the named artifact, or nil if there is none.
func Get[T Document](s Set, name string) *T {
	var document T
	if json.Unmarshal(s[name].Body, &document) != nil {
		return nil
	}
	return &document
}

// Hash names a list of values by their content.
func Hash(values ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(values) // Plain data always encodes, and a hash never fails to write.
	return hex.EncodeToString(sum.Sum(nil)[:8])
}
