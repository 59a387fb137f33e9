package testreport

import (
	"encoding/json"
	"strings"
)

// goRun reads go test: plain, -v and -json.
type goRun struct {
	tests Tests
	// unplaced holds the results until the line that names their package.
	unplaced Tests
	// failing packages have a failed test, and summed ones have said FAIL, as they do after their last test.
	failing, summed map[string]bool
}

func newGoRun(tests Tests) goRun {
	return goRun{tests: tests, unplaced: Tests{}, failing: map[string]bool{}, summed: map[string]bool{}}
}

var goStatuses = map[string]Status{"pass": Passed, "fail": Failed, "skip": Skipped}

// read reports whether the line was Go's.
func (g *goRun) read(line string) bool {
	var match []string
	switch {
	case strings.HasPrefix(line, `{"`) && strings.Contains(line, `"Action":"`):
		g.readJSON(line)
		return true
	case strings.Contains(line, "--- "):
		if match = patterns().goTest.FindStringSubmatch(line); match != nil {
			g.unplaced.add(match[2], goStatuses[strings.ToLower(match[1])])
		}
	case strings.HasSuffix(line, "FAIL"):
		g.summed[""] = len(g.unplaced) > 0
	case strings.HasPrefix(line, "ok") || strings.HasPrefix(line, "FAIL"):
		if match = patterns().goPackage.FindStringSubmatch(line); match != nil {
			g.place(match[2])
			g.endPackage(match[2], match[1] == "FAIL")
		}
	}
	return match != nil
}

func (g *goRun) readJSON(line string) {
	var event struct{ Action, Package, Test, Output string }
	if json.Unmarshal([]byte(line), &event) != nil {
		return
	}
	if status := goStatuses[event.Action]; status != 0 && event.Test != "" {
		g.add(event.Package, event.Test, status)
	} else if status != 0 {
		g.endPackage(event.Package, status == Failed)
	} else if event.Test == "" && event.Output == "FAIL\n" {
		g.summed[event.Package] = true
	}
}

func (g *goRun) add(pkg, name string, status Status) {
	g.tests.add(pkg+" "+name, status)
	g.failing[pkg] = g.failing[pkg] || status == Failed
}

func (g *goRun) place(pkg string) {
	for name, status := range g.unplaced {
		g.add(pkg, name, status)
	}
	clear(g.unplaced)
	g.summed[pkg], g.summed[""] = g.summed[""], false
}

// endPackage marks a package whose failed tests do not tell all: it did not build, or a panic or an exit cut it short.
func (g *goRun) endPackage(pkg string, failed bool) {
	if failed && (!g.failing[pkg] || !g.summed[pkg]) {
		g.tests.add(pkg, Broken)
	}
	delete(g.failing, pkg)
	delete(g.summed, pkg)
}
