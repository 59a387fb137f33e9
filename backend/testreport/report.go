// Package testreport reads which tests passed and failed, from the output of go test and node --test, TAP and JUnit XML.
package testreport

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Status is how one test ended. A higher one wins when a name comes twice.
type Status int

// The statuses. Broken marks what gives no verdict on a test: a package or file that does not load, or a run cut short.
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

// Within takes a worktree's path out of the names, so that they are the same in every worktree.
func (t Tests) Within(folder string) Tests {
	resolved, _ := filepath.EvalSymlinks(folder)
	var pairs []string
	for _, form := range []string{resolved, folder, filepath.ToSlash(folder)} {
		if form = oneLine(form); form != "" {
			pairs = append(pairs, form+"/", "", form+`\`, "", form, ".")
		}
	}
	replacer, within := strings.NewReplacer(pairs...), Tests{}
	for name, status := range t {
		within.add(replacer.Replace(name), status)
	}
	return within
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (t Tests) add(name string, status Status) {
	if name = oneLine(name); name != "" {
		t[name] = max(t[name], status)
	}
}

// addLone adds a result that stands in no suite. JavaScript's runners list a file that way if it has no tests to list.
func (t Tests) addLone(name string, status Status) {
	if !isFile(name) {
		t.add(name, status)
	} else if status == Failed {
		t.add(name, Broken)
	}
}

// isFile errs towards a file: a test that is taken for one only proves less.
func isFile(name string) bool {
	name = strings.TrimSpace(name)
	stem := strings.TrimSuffix(name, path.Ext(name))
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx"}, path.Ext(name)) && !strings.Contains(name, nested) &&
		(!strings.Contains(name, " ") || strings.ContainsAny(name, `/\`) || strings.HasSuffix(stem, "test") || strings.HasSuffix(stem, "spec"))
}

// nested joins a suite's name to that of a test in it.
const nested = " > "
