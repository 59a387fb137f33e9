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

// readFile reads a file, or for "-" the standard input, and refuses one of more than so many bytes.
func readFile(path string, most int64) (data []byte, err error) {
	file := os.Stdin
	if path != "-" {
		file, err = os.Open(path)
		defer func() { _ = file.Close() }()
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, most+1))
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s cannot be read: %v.", path, errors.Unwrap(err))
	}
	if int64(len(data)) > most {
		return nil, fault.New(fault.TooLarge, "%s is past the limit of %d MB.", path, most>>20)
	}
	return data, nil
}

// readText reads as much as the largest document. A text's own limit then refuses it.
func readText(path string) (string, error) {
	data, err := readFile(path, artifact.MaxSize)
	if fault.Is(err, fault.TooLarge) {
		return "", fault.New(fault.TooLarge, "%s is past the limit of %d characters for a text, and of 2 MB for a document.", path, ticket.MaxText)
	} else if err != nil {
		return "", err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", fault.New(fault.Invalid, "%s is not UTF-8 text.", path).WithRemedy("Save it as UTF-8.")
	}
	return string(data), nil
}
