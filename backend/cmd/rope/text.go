package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// readText reads a file, or for "-" the standard input. It stops well past every limit, which then refuses it.
func readText(path string) (string, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", fault.New(fault.Invalid, "%s cannot be read: %v.", path, errors.Unwrap(err))
		}
		defer func() { _ = file.Close() }()
	}
	const most = artifact.MaxSize
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), most+1))
	switch {
	case err != nil:
		return "", fault.New(fault.Invalid, "%s cannot be read: %v.", path, err)
	case len(data) > most:
		return "", fault.New(fault.TooLarge, "%s is past the limit of %d characters for a text, and of 2 MB for a document.", path, ticket.MaxText)
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return "", fault.New(fault.Invalid, "%s is not UTF-8 text.", path).WithRemedy("Save it as UTF-8.")
	}
	return string(data), nil
}
