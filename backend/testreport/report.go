// Package testreport reads which tests passed and failed, from Go's test output, TAP and JUnit XML.
package testreport

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Status is how one test ended. A higher one wins when a name comes twice.
type Status int

// The statuses. Broken marks what is no test, such as a package that does not compile.
const (
	Skipped Status = iota + 1
	Passed
	Failed
	Broken
)

// Tests maps each test's full name to its status.
type Tests map[string]Status

// Having lists the names with one of the statuses, in order.
func (t Tests) Having(statuses ...Status) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(name string) bool { return !slices.Contains(statuses, t[name]) })
}

// RanNone reports whether results were read, and no test among them was run.
func (t Tests) RanNone() bool { return len(t) > 0 && len(t.Having(Passed, Failed, Broken)) == 0 }

func (t Tests) add(name string, status Status) {
	if name = strings.Join(strings.Fields(name), " "); name != "" {
		t[name] = max(t[name], status)
	}
}

// Results are read from lines up to this long. A longer one is a test's own output.
const longestLine = 64 << 10

// Reader takes a command's output as it comes, in memory that grows only with the number of tests.
type Reader struct {
	mu    sync.Mutex
	tests Tests
	line  []byte
	// unplaced holds Go's results until the line that names their package.
	unplaced Tests
	// failing lists the packages that have a failed test.
	failing map[string]bool
	// suites are the open TAP subtests, by their indentation.
	suites map[int]string
	xml    []byte
}

// NewReader returns a reader that has read nothing.
func NewReader() *Reader {
	return &Reader{tests: Tests{}, unplaced: Tests{}, failing: map[string]bool{}, suites: map[int]string{}}
}

func (r *Reader) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for part := range bytes.Lines(data) {
		r.takeXML(part)
		if r.line = append(r.line, part[:min(len(part), longestLine-len(r.line))]...); part[len(part)-1] == '\n' {
			r.read(strings.TrimRight(string(r.line), "\r\n"))
			r.line = r.line[:0]
		}
	}
	return len(data), nil
}

// Tests returns all that has been read.
func (r *Reader) Tests() Tests {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.read(string(r.line))
	r.placeGo("")
	r.tests.ReadJUnit(bytes.NewReader(r.xml))
	return r.tests
}

var patterns = sync.OnceValue(func() (p struct{ goTest, goPackage, tap, subtest *regexp.Regexp }) {
	p.goTest = regexp.MustCompile(`^\s*--- (PASS|FAIL|SKIP): (\S+) \(`)
	p.goPackage = regexp.MustCompile(`^(ok|FAIL) *\t(\S+)`)
	p.tap = regexp.MustCompile(`^(\s*)(not )?ok \d+ (?:- )?((?:\\.|[^#\\])+)(?:#\s*(\w*).*)?$`)
	p.subtest = regexp.MustCompile(`^(\s*)# Subtest: (.+)`)
	return p
})

var goStatuses = map[string]Status{"pass": Passed, "fail": Failed, "skip": Skipped}

func (r *Reader) read(line string) {
	switch start, p := strings.TrimLeft(line, " \t"), patterns(); {
	case strings.HasPrefix(line, `{"`) && strings.Contains(line, `"Action":"`):
		r.readGoJSON(line)
	case strings.Contains(line, "no tests to run") || strings.HasSuffix(line, "[no test files]") || line == "1..0":
		r.tests.add("no tests", Skipped)
	case strings.HasPrefix(start, "--- "):
		if match := p.goTest.FindStringSubmatch(line); match != nil {
			r.unplaced.add(match[2], goStatuses[strings.ToLower(match[1])])
		}
	case strings.HasPrefix(start, "# Subtest"):
		if match := p.subtest.FindStringSubmatch(line); match != nil {
			r.suites[len(match[1])] = match[2]
		}
	case strings.HasPrefix(start, "ok") || strings.HasPrefix(start, "not ok") || strings.HasPrefix(line, "FAIL"):
		if match := p.goPackage.FindStringSubmatch(line); match != nil {
			r.placeGo(match[2])
			r.endPackage(match[2], match[1] == "FAIL")
		} else if match := p.tap.FindStringSubmatch(line); match != nil {
			r.readTAP(len(match[1]), match[2] == "", match[3], strings.ToUpper(match[4]))
		}
	case strings.HasPrefix(start, "Bail out!") || strings.HasPrefix(line, "panic: "):
		r.tests.add("the test run, which was cut short", Broken)
	}
}

func (r *Reader) readGoJSON(line string) {
	var event struct{ Action, Package, Test, Output string }
	if json.Unmarshal([]byte(line), &event) != nil {
		return
	}
	if status := goStatuses[event.Action]; status != 0 && event.Test != "" {
		r.addGo(event.Package, event.Test, status)
	} else if status != 0 {
		r.endPackage(event.Package, status == Failed)
	} else if strings.HasPrefix(event.Output, "panic: ") || strings.Contains(event.Output, "no test") {
		r.read(strings.TrimSpace(event.Output))
	}
}

func (r *Reader) addGo(pkg, name string, status Status) {
	r.tests.add(pkg+" "+name, status)
	r.failing[pkg] = r.failing[pkg] || status == Failed
}

func (r *Reader) placeGo(pkg string) {
	for name, status := range r.unplaced {
		r.addGo(pkg, name, status)
	}
	clear(r.unplaced)
}

func (r *Reader) endPackage(pkg string, failed bool) {
	if failed && !r.failing[pkg] {
		r.tests.add(pkg, Broken)
	}
}

func (r *Reader) readTAP(indent int, ok bool, name, directive string) {
	name = strings.TrimSpace(name)
	status := map[bool]Status{true: Passed, false: Failed}[ok]
	switch {
	case strings.HasPrefix(directive, "SKIP") || directive == "TODO":
		status = Skipped
	case !ok && isFile(name):
		status = Broken
	case isFile(name):
		return
	}
	for _, depth := range slices.Backward(slices.Sorted(maps.Keys(r.suites))) {
		if depth >= indent {
			delete(r.suites, depth)
		} else if !isFile(r.suites[depth]) {
			name = r.suites[depth] + " > " + name
		}
	}
	r.tests.add(name, status)
}

// isFile tells a test file, which Node reports in place of its tests when it cannot load it, from a test.
func isFile(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && slices.Contains([]string{"js", "mjs", "cjs", "ts", "mts", "cts", "jsx", "tsx"}, name[dot+1:]) &&
		(!strings.Contains(name, " ") || strings.HasPrefix(name, "/"))
}
