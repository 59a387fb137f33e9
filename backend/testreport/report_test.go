package testreport

import (
	"io"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
)

func with(base Tests, more ...Tests) Tests {
	all := maps.Clone(base)
	for _, tests := range more {
		maps.Copy(all, tests)
	}
	return all
}

func compare(t *testing.T, got, want Tests) {
	t.Helper()
	for name := range with(got, want) {
		if got[name] != want[name] {
			t.Errorf("%q: got status %d, want %d", name, got[name], want[name])
		}
	}
}

func read(t *testing.T, output io.Reader) Tests {
	reader := NewReader()
	if _, err := io.Copy(reader, output); err != nil {
		t.Fatal(err)
	}
	return reader.Tests().Within("/home/me/shop")
}

// The files in testdata were printed by Go 1.26, Node 20 and 22, pnpm 10, pytest 7, Vitest 3 and Jest 29, in a folder that
// is now called /home/me/shop. Stack traces are shortened.
func TestRealOutput(t *testing.T) {
	goRed := Tests{
		"shop/bad TestTotal": Failed, "shop/bad TestTotal/two_items": Failed, "shop/bad TestBare": Failed,
		"shop/boom TestBoom": Failed, "shop/boom": Broken, "shop/exit TestOld": Failed, "shop/exit": Broken,
		"shop/initboom": Broken, "shop/nobuild": Broken, "shop/usesbad": Broken, "shop/timeout": Broken,
	}
	goAll := with(goRed, Tests{
		"shop/bad TestFine": Passed, "shop/bad TestTotal/none": Passed, "shop/boom TestFirst": Passed,
		"shop/good TestAdd": Passed, "shop/good TestSkip": Skipped,
	})
	node := Tests{
		"adds #1 & more": Passed, "loads config.js": Failed, "index.js": Broken, "test/deep/no load.test.mjs": Broken,
		"cart > totals": Failed, "cart > empty > works": Passed, "cart > later": Skipped, "cart > some day": Skipped,
		"till > works": Passed, "parent > child": Failed,
	}
	nodeSuites := with(node, Tests{"cart": Failed, "cart > empty": Passed, "till": Passed, "parent": Failed})
	// The spec reporter passes on what a test prints, and that line is TAP.
	nodeSpec := with(nodeSuites, Tests{"printed": Passed})
	vitest := func(file string) Tests {
		return Tests{
			file + "cart > totals": Failed, file + "cart > adds": Passed, file + "cart > later": Skipped,
			file + "index.js": Failed, file + "till > opens": Skipped, "v/no load.test.js": Broken,
		}
	}
	jest := Tests{"cart totals": Failed, "cart adds": Passed, "cart later": Skipped, "index.js": Broken, "till opens": Failed}
	for file, want := range map[string]Tests{
		"go.txt": goRed, "go-v.txt": goAll, "go-json.txt": goAll,
		"node20-tap.txt": nodeSuites, "node22-tap.txt": nodeSuites, "node20-spec.txt": nodeSpec, "node22-spec.txt": nodeSpec, "node20-junit.txt": node,
		"pnpm.txt": {"cart": Failed, "cart > opens": Passed, "cart > totals": Failed, "till": Passed, "till > opens": Passed, "till > totals": Passed},
		"pytest.xml": {
			"tests.test_load": Broken, "tests.test_cart test_adds": Passed, "tests.test_cart test_total": Failed,
			"tests.test_cart test_later": Skipped, "tests.test_cart test_known": Skipped, "tests.test_cart test_stored": Broken,
			"tests.test_cart.TestTill test_opens[a.js]": Failed, "tests.test_cart.TestTill test_opens[b c]": Passed,
		},
		"vitest-junit.txt":    with(vitest("v/cart.test.js "), Tests{"v/cart.test.js till": Failed}),
		"vitest-tap-flat.txt": vitest("v/cart.test.js > "),
		"vitest-tap.txt":      with(vitest("v/cart.test.js > "), Tests{"v/cart.test.js > cart": Failed, "v/cart.test.js > till": Failed}),
		"jest.xml":            jest,
		"jest-errors.xml":     with(jest, Tests{"j/load.test.cjs": Broken}),
		"jest.txt":            {"j/load.test.cjs": Broken},
	} {
		t.Run(file, func(t *testing.T) {
			printed, err := os.ReadFile("testdata/" + file)
			if err != nil {
				t.Fatal(err)
			}
			compare(t, read(t, strings.NewReader(string(printed))), want)
			compare(t, read(t, iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(string(printed), "\n", "\r\n")))), want)
			if strings.HasSuffix(file, ".xml") {
				written := Tests{}
				written.ReadFolder(fstest.MapFS{"reports/deep/Report.XML": {Data: append([]byte("\uFEFF"), printed...)}}, "reports")
				compare(t, written, want)
			}
		})
	}
}

func TestOddOutput(t *testing.T) {
	const report = `<testsuite name="s"><testcase classname="c" name="a"/>`
	for name, c := range map[string]struct {
		output string
		want   Tests
	}{
		"prose":                     {"ok then\nFAIL\n--- a/file\n  ok 1 - logged\nsee <testsuite x\n", Tests{}},
		"TAP with no header":        {"ok 1 - a\nnot ok - b\nok 3 c # skip why", Tests{"a": Passed, "b": Failed, "c": Skipped}},
		"TAP with no names":         {"ok 1\nnot ok 2\n", Tests{"the test numbered 2": Broken}},
		"TAP that bails out":        {"ok 1 - a\nBail out! No database\n", Tests{"a": Passed, cutShort: Broken}},
		"TAP short of its plan":     {"1..2\nnot ok 1 - a\n1..1\nok 1 - b\n", Tests{"a": Failed, "b": Passed, cutShort: Broken}},
		"TAP that never gives one":  {"TAP version 13\nnot ok 1 - a\nSegmentation fault\n", Tests{"a": Failed, cutShort: Broken}},
		"several whole TAP runs":    {"1..1\nok 1 - a\nTAP version 13\nok 1 - b\n1..1\n1..0\n1..2\nok\nok 2 - c\n", Tests{"a": Passed, "b": Passed, "c": Passed}},
		"plans first and last":      {"1..1\nok 1 - a\nok 1 - b\nok 2 - c\n1..2\n", Tests{"a": Passed, "b": Passed, "c": Passed}},
		"a range that is no plan":   {"1..10 is out of bounds\n", Tests{}},
		"CTest and GoogleTest off":  {report + `<testcase name="b" status="disabled"/><testcase name="c" status="notrun"/></testsuite>`, Tests{"c a": Passed, "b": Skipped, "c": Skipped}},
		"diagnostics with no end":   {"not ok 1 - a\n  ---\n  why: x\nnot ok 2 - b\n", Tests{"a": Failed, "b": Failed}},
		"colours":                   {"\x1b[31m✖ a \x1b[90m(1.5ms)\x1b[39m\n", Tests{"a": Failed}},
		"a suite named for a file":  {"▶ a.js\n  ✖ b (1.5ms)\n✖ a.js (2.5ms)\n", Tests{"a.js": Failed, "a.js > b": Failed}},
		"a name that comes twice":   {"not ok 1 - a\nok 2 - a\n", Tests{"a": Failed}},
		"a huge line":               {strings.Repeat("x", 3*longestLine) + "\nok 1 - a\n", Tests{"a": Passed}},
		"a report that breaks off":  {report + "<testcase na", Tests{"c a": Passed, "the JUnit report, which breaks off": Broken}},
		"a report on one long line": {report + strings.Repeat(" ", 3*longestLine) + "</testsuite>\n1 < 2\nok 1 - b\n", Tests{"c a": Passed, "b": Passed}},
	} {
		t.Run(name, func(t *testing.T) { compare(t, read(t, strings.NewReader(c.output)), c.want) })
	}
}
