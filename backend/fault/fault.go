// Package fault is the error that a user meets: a stable code for programs, and plain words for people.
package fault

import (
	"errors"
	"fmt"
)

// Codes that several packages share. A package may add codes of its own, in lower snake case.
const (
	Invalid  = "invalid"
	NotFound = "not_found"
	Refused  = "refused"
	TooLarge = "too_large"
	Internal = "internal"
	// Stale refuses an answer to something that has changed since the user saw it.
	Stale = "stale"
	// EngineClosed refuses a call that comes while the engine quits.
	EngineClosed = "engine_closed"
)

// Error names a cause and, where there is one, what to do about it.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`
	// Detail is raw output, which views fold away.
	Detail string `json:"detail,omitempty"`
}

// New returns an error whose message is a whole sentence.
func New(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Remedy == "" {
		return e.Message
	}
	return e.Message + " " + e.Remedy
}

// WithRemedy returns a copy that says what to do.
func (e Error) WithRemedy(format string, args ...any) *Error {
	e.Remedy = fmt.Sprintf(format, args...)
	return &e
}

// WithDetail returns a copy that carries raw output.
func (e Error) WithDetail(detail string) *Error {
	e.Detail = detail
	return &e
}

// From finds the Error in err's chain, or else presents err as an internal one. It keeps nil.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	if found, ok := errors.AsType[*Error](err); ok {
		return found
	}
	return &Error{Code: Internal, Message: err.Error()}
}

// Is reports whether err carries the code.
func Is(err error, code string) bool {
	return err != nil && From(err).Code == code
}
