package transfer

import (
	"io"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Write writes the export as one line, without holding all of its text in memory.
func (b *Board) Write(to io.Writer) error {
	if err := jsonv2.MarshalWrite(to, b, jsonv1.DefaultOptionsV1()); err != nil {
		return err
	}
	_, err := io.WriteString(to, "\n")
	return err
}

// Size is the length of what Write writes.
func (b *Board) Size() int { return sizeOf(b) + len("\n") }

type counter int

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func sizeOf(value any) int {
	var size counter
	_ = jsonv2.MarshalWrite(&size, value, jsonv1.DefaultOptionsV1()) // Write reports what does not encode.
	return int(size)
}
