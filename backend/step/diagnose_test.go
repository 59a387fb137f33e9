package step

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAFailuresTextIsSeenHoweverItIsPrinted(t *testing.T) {
	for printed, want := range map[string]bool{
		`want "3" < 4`: true, "want \x1b[31m\"3\"\x1b[0m < 4\r\n": true, `{"Output":"want \"3\" \u003c 4\n"}`: true, `want "2" < 4`: false,
	} {
		failure := lookFor(`want "3" < 4`)
		if _, _ = io.Copy(failure, iotest.OneByteReader(strings.NewReader(printed+"and more"))); failure.seen != want {
			t.Errorf("%q: got %v", printed, failure.seen)
		}
	}
}

func TestALargeRegressionTestMayBeWrappedButNotCut(t *testing.T) {
	var rows strings.Builder
	for row := range 200_000 {
		fmt.Fprintf(&rows, "row,%d,of,a,fixture\n", row)
	}
	test := rows.String() + "assert(total,3)\n"
	if losesLine("", test, rows.String()+"assert(\ntotal,3)\n") || !losesLine("", test, rows.String()+"assert(total,2)\n") {
		t.Error("a wrapped line must count as kept, and an edited one as lost")
	}
}
