package testreport

import (
	"bytes"
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"strings"
)

// largestXML bounds a report that is printed rather than written to a file.
const largestXML = 32 << 20

// takeXML keeps the output from the start of a JUnit report on.
func (r *Reader) takeXML(part []byte) {
	if r.xml == nil {
		at := bytes.Index(part, []byte("<testsuite"))
		if at < 0 {
			return
		}
		part = part[at:]
	}
	r.xml = append(r.xml, part[:min(len(part), largestXML-len(r.xml))]...)
}

// ReadJUnit adds the test cases of a report, as far as it is well formed.
func (t Tests) ReadJUnit(report io.Reader) {
	decoder := xml.NewDecoder(report)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		start, opens := token.(xml.StartElement)
		if !opens || start.Name.Local != "testcase" {
			continue
		}
		var found struct {
			Name    string    `xml:"name,attr"`
			Class   string    `xml:"classname,attr"`
			Failure *struct{} `xml:"failure"`
			Error   *struct {
				Message string `xml:"message,attr"`
			} `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		}
		if decoder.DecodeElement(&found, &start) != nil {
			return
		}
		status, failed := Passed, found.Failure != nil || found.Error != nil
		switch {
		// Both pytest and Node list a file that does not load as if it were a test.
		case failed && (isFile(found.Name) || found.Error != nil && strings.Contains(found.Error.Message, "collection")):
			status = Broken
		case failed:
			status = Failed
		case found.Skipped != nil:
			status = Skipped
		}
		t.add(found.Class+" "+found.Name, status)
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
