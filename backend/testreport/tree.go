package testreport

import (
	"fmt"
	"slices"
	"strings"
)

// tree reads the formats that nest tests by indentation: TAP, and Node's spec reporter.
type tree struct {
	tests Tests
	open  []suite
	// declared says that this is TAP. Until then, an indented "ok" is something that a test has logged.
	declared bool
	// diagnosticsEnd is the line that ends the YAML below a result, while in it.
	diagnosticsEnd string
	previous       string
	afterResult    bool
	// A TAP run is whole if it has a plan, and as many results as that promises.
	awaitsPlan       bool
	planned, results int
}

const cutShort = "the test run, which was cut short"

type suite struct {
	indent    int
	name      string
	hasResult bool
}

// read reports whether the line was in one of its formats.
func (t *tree) read(line string) bool {
	text := strings.TrimLeft(line, " ")
	indent, afterResult, previous := len(line)-len(text), t.afterResult, t.previous
	t.afterResult, t.previous = false, text
	if t.diagnosticsEnd != "" && (text == "" || indent >= len(t.diagnosticsEnd)-len("...")) {
		if line == t.diagnosticsEnd {
			t.diagnosticsEnd = ""
		}
		return true
	}
	t.diagnosticsEnd = ""
	if result := strings.TrimPrefix(line, "not "); result == "ok" || strings.HasPrefix(result, "ok ") {
		t.results++
	}
	switch {
	case text == "---" && afterResult && indent > 0:
		t.diagnosticsEnd = line[:indent] + "..."
	case strings.HasPrefix(line, "TAP version "):
		t.endRun()
		t.declared, t.awaitsPlan, t.open = true, true, nil
	case strings.HasPrefix(line, "1.."):
		t.readPlan(line)
	case strings.HasPrefix(text, "# Subtest: "):
		t.declared = true
		t.begin(indent, unescaped(text[len("# Subtest: "):]))
	case text == "}" && t.declared:
		t.close(indent)
	case strings.HasPrefix(line, "Bail out!"):
		t.tests.add(cutShort, Broken)
	case (strings.HasPrefix(text, "ok ") || strings.HasPrefix(text, "not ok ")) && (indent == 0 || t.declared):
		return t.readTAP(indent, text)
	case text != "" && text[0] >= 0x80:
		// At its end, Node lists each failure again, below where it is and without its suites.
		return strings.HasPrefix(previous, "test at ") || t.readSpec(indent, text)
	default:
		return false
	}
	return true
}

// readPlan reads the line that counts a run's tests, which comes before them or after them.
func (t *tree) readPlan(line string) {
	trails := t.results > t.planned
	t.awaitsPlan = false
	if t.endRun(); !trails {
		_, _ = fmt.Sscanf(line, "1..%d", &t.planned)
	}
}

func (t *tree) endRun() {
	if t.awaitsPlan || t.results > 0 && t.results < t.planned {
		t.tests.add(cutShort, Broken)
	}
	t.awaitsPlan, t.planned, t.results = false, 0, 0
}

func unescaped(name string) string {
	if !strings.Contains(name, `\`) {
		return name
	}
	return strings.NewReplacer(`\#`, "#", `\\`, `\`).Replace(name)
}

func (t *tree) readTAP(indent int, text string) bool {
	match := patterns().tap.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	name, directive, status := strings.TrimSpace(unescaped(match[3])), strings.ToUpper(match[4]), Passed
	if strings.HasPrefix(directive, "SKIP") || directive == "TODO" {
		status = Skipped
	} else if match[1] != "" {
		status = Failed
	}
	switch t.afterResult = true; {
	// Vitest gives a suite's result first, and then its tests in braces.
	case t.declared && directive != "" && strings.HasSuffix(text, " {"):
		if t.begin(indent, name); indent > 0 {
			t.end(indent+1, "", status)
		}
	case name != "":
		t.end(indent, name, status)
	case status == Failed:
		// A number is no name: it changes when a test is added before it.
		t.tests.add("the test numbered "+match[2], Broken)
	}
	return true
}

func (t *tree) readSpec(indent int, text string) bool {
	match := patterns().spec.FindStringSubmatch(text)
	name, opens := strings.CutPrefix(text, "▶ ")
	switch {
	case match == nil && opens:
		t.begin(indent, name)
	case match == nil:
		return false
	case opens:
		t.close(indent)
	case match[3] != "":
		t.end(indent, match[2], Skipped)
	default:
		t.end(indent, match[2], map[string]Status{"✔": Passed, "✖": Failed, "﹣": Skipped, "⚠": Skipped}[match[1]])
	}
	return true
}

// close ends the suites from an indentation inward, and reports whether they held any result.
func (t *tree) close(indent int) (hadResult bool) {
	t.open = slices.DeleteFunc(t.open, func(s suite) bool {
		hadResult = hadResult || s.indent >= indent && s.hasResult
		return s.indent >= indent
	})
	return hadResult
}

func (t *tree) begin(indent int, name string) {
	t.close(indent)
	t.open = append(t.open, suite{indent: indent, name: name})
}

// end records a result. One without a name is that of the innermost suite.
func (t *tree) end(indent int, name string, status Status) {
	isSuite := t.close(indent)
	var names []string
	for i := range t.open {
		t.open[i].hasResult, names = true, append(names, t.open[i].name)
	}
	if name != "" {
		names = append(names, name)
	}
	if len(t.open) == 0 && !isSuite {
		t.tests.addLone(name, status)
	} else {
		t.tests.add(strings.Join(names, nested), status)
	}
}
