package testreport

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

const (
	// Results are read from lines up to this long. A longer one is a test's own output.
	longestLine = 64 << 10
	// largestXML bounds a report that is printed rather than written to a file.
	largestXML = 32 << 20
)

// Reader takes a command's output as it comes, in memory that grows only with the number of tests.
type Reader struct {
	mu    sync.Mutex
	tests Tests
	line  []byte
	empty bool
	// streams holds one for the command itself, and one for each package whose lines pnpm interleaves.
	streams map[string]*stream
}

// NewReader returns a reader that has read nothing.
func NewReader() *Reader { return &Reader{tests: Tests{}, streams: map[string]*stream{}} }

func (r *Reader) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for part := range bytes.Lines(data) {
		room := longestLine
		if bytes.HasPrefix(r.line, []byte("<")) || len(r.line) == 0 && part[0] == '<' || r.stream("").xml != nil {
			room = largestXML
		}
		if r.line = append(r.line, part[:min(len(part), room-len(r.line))]...); part[len(part)-1] == '\n' {
			r.endLine()
		}
	}
	return len(data), nil
}

// Tests returns all that has been read.
func (r *Reader) Tests() Tests {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.endLine()
	for _, s := range r.streams {
		s.golang.place("")
		s.tree.endRun()
		s.endXML()
	}
	return r.tests
}

var patterns = sync.OnceValue(func() (p struct{ colour, pnpm, xml, goTest, goPackage, tap, spec *regexp.Regexp }) {
	p.colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	p.pnpm = regexp.MustCompile(`^[\w.@/\\-]+ test[\w:-]*: `)
	p.xml = regexp.MustCompile(`^(?:<\?xml[^>]*>)?<(testsuites?)[ >]`)
	// A test that prints half a line puts it in front of its result.
	p.goTest = regexp.MustCompile(`--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$`)
	p.goPackage = regexp.MustCompile(`^(ok|FAIL) *\t(\S+)`)
	p.tap = regexp.MustCompile(`^(not )?ok(?: (\d+)\b(?: -)?| -)((?:\\.|[^#\\])*)(?:#\s*(\w*).*)?$`)
	p.spec = regexp.MustCompile(`^(✔|✖|﹣|⚠|▶) (.*?) \(\d+\.\d+ms\)( # .*)?$`)
	return p
})

// RanNone reports whether the runner said that it had no tests to run, or skipped them all, going by all its results.
func (r *Reader) RanNone(all Tests) bool {
	return (r.empty || len(all) > 0) && len(all.Having(Passed, Failed, Broken)) == 0
}

func (r *Reader) endLine() {
	for _, sign := range []string{"no tests to run", "[no test files]", "no tests ran", "No tests found", "No test files found", "running 0 tests", "1..0"} {
		r.empty = r.empty || bytes.Contains(r.line, []byte(sign))
	}
	line, source := strings.TrimRight(string(r.line), "\r\n"), ""
	r.line = r.line[:0]
	if strings.Contains(line, "\x1b") {
		line = patterns().colour.ReplaceAllString(line, "")
	}
	// The package stays out of the name, since pnpm leaves it out whenever it runs only one.
	if strings.Contains(line, " test") && r.stream("").xml == nil {
		source = patterns().pnpm.FindString(line)
	}
	r.stream(source).read(line[len(source):])
}

// stream is the output of one runner after another.
type stream struct {
	tests  Tests
	golang goRun
	tree   tree
	// xml holds a printed JUnit report until the tag that closes it.
	xml     []byte
	closing string
	// jestFile is the file that Jest last called failed.
	jestFile string
}

func (r *Reader) stream(source string) *stream {
	const mostStreams = 1000
	if r.streams[source] == nil && source != "" && len(r.streams) >= mostStreams {
		source = ""
	}
	if r.streams[source] == nil {
		r.streams[source] = &stream{tests: r.tests, golang: newGoRun(r.tests), tree: tree{tests: r.tests}}
	}
	return r.streams[source]
}

func (s *stream) read(line string) {
	if s.xml == nil && strings.HasPrefix(line, "<") {
		if match := patterns().xml.FindStringSubmatch(line); match != nil {
			s.xml, s.closing = []byte{}, "</"+match[1]+">"
		}
	}
	if s.xml != nil {
		if len(s.xml) < largestXML {
			s.xml = append(append(s.xml, line...), '\n')
		}
		if strings.Contains(line, s.closing) {
			s.endXML()
		}
		return
	}
	if s.tree.read(line) || s.golang.read(line) {
		return
	}
	// Jest's JUnit report leaves out a file that does not load.
	if text := strings.TrimSpace(line); strings.HasPrefix(text, "FAIL ") {
		s.jestFile, _, _ = strings.Cut(text[len("FAIL "):], " (")
	} else if text == "● "+jestUnloaded {
		s.tests.add(s.jestFile, Broken)
	}
}

func (s *stream) endXML() {
	if s.xml != nil {
		s.tests.ReadJUnit(bytes.NewReader(s.xml))
	}
	s.xml = nil
}
