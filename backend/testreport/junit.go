package testreport

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const jestUnloaded = "Test suite failed to run"

type testCase struct {
	Name    string    `xml:"name,attr"`
	Class   string    `xml:"classname,attr"`
	Status  string    `xml:"status,attr"`
	Failure *struct{} `xml:"failure"`
	Error   *struct {
		Message string `xml:"message,attr"`
	} `xml:"error"`
	Skipped *struct {
		Type string `xml:"type,attr"`
	} `xml:"skipped"`
}

// ReadJUnit adds the test cases of a report. One that breaks off counts as Broken, since failures may follow.
func (t Tests) ReadJUnit(report io.Reader) {
	// Jest copies a test's control characters into its report, where XML allows none.
	control := runes.Predicate(func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' })
	decoder := xml.NewDecoder(transform.NewReader(report, runes.Remove(control)))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var suites []string
	for {
		token, err := decoder.Token()
		if start, opens := token.(xml.StartElement); opens && start.Name.Local == "testcase" {
			var found testCase
			if err = decoder.DecodeElement(&found, &start); err == nil {
				t.addCase(suites, found)
			}
		} else if opens && start.Name.Local == "testsuite" {
			suites = append(suites, nameOf(start))
		} else if end, closes := token.(xml.EndElement); closes && end.Name.Local == "testsuite" && len(suites) > 0 {
			suites = suites[:len(suites)-1]
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				t.add("the JUnit report, which breaks off", Broken)
			}
			return
		}
	}
}

func nameOf(element xml.StartElement) string {
	if at := slices.IndexFunc(element.Attr, func(attr xml.Attr) bool { return attr.Name.Local == "name" }); at >= 0 {
		return element.Attr[at].Value
	}
	return ""
}

func (t Tests) addCase(suites []string, c testCase) {
	status := Passed
	switch {
	// These are pytest's words for a test that never began.
	case c.Error != nil && (c.Error.Message == "collection failure" || strings.HasPrefix(c.Error.Message, "failed on setup")):
		status = Broken
	case (c.Failure != nil || c.Error != nil) && (c.Skipped == nil || c.Skipped.Type != "todo"):
		status = Failed
	// GoogleTest and CTest mark a disabled test only by its status.
	case c.Skipped != nil || c.Status == "notrun" || c.Status == "disabled":
		status = Skipped
	}
	switch {
	case c.Class == jestUnloaded:
		t.add(c.Name, Broken)
	// Node gives every test this class, so only its suites tell it from a namesake.
	case c.Class == "test" && len(suites) > 0:
		t.add(strings.Join(suites, nested)+nested+c.Name, status)
	case c.Class == "test" || c.Class == c.Name:
		t.addLone(c.Name, status)
	default:
		t.add(c.Class+" "+c.Name, status)
	}
}

// ReadFolder adds the test cases of every XML file in a folder.
func (t Tests) ReadFolder(files fs.FS, folder string) {
	_ = fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.EqualFold(path.Ext(name), ".xml") {
			return nil //nolint:nilerr // A report that cannot be read names no tests.
		}
		if file, err := files.Open(name); err == nil {
			defer file.Close()
			t.ReadJUnit(io.LimitReader(file, 8*largestXML))
		}
		return nil
	})
}
