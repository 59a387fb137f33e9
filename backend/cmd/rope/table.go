package main

import (
	"io"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/width"
)

// table lines up the tab-separated cells of all that rows says.
func (c *cli) table(rows func()) {
	// The writer counts characters, so each that takes two columns is followed by a filler, which say never prints.
	const filler = "\x00"
	var said, aligned strings.Builder
	out := c.out
	c.out = &said
	rows()
	c.out = out
	padded := make([]rune, 0, said.Len())
	for _, letter := range said.String() {
		padded = append(padded, letter)
		if kind := width.LookupRune(letter).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			padded = append(padded, rune(filler[0]))
		}
	}
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, string(padded))
	_ = table.Flush()
	_, _ = io.WriteString(out, strings.ReplaceAll(aligned.String(), filler, ""))
}
