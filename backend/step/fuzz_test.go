package step

import (
	"path/filepath"
	"strings"
	"testing"
)

func FuzzTextStaysText(f *testing.F) {
	f.Add("Subject\r\n\r\n# A comment\r\nReviewed-by: A <a@example.com>\r\nSigned-off-by:\r\nFixes: #12")
	f.Add("![a](image:0123456789abcdef.png) ![b](image:../../key.png)\nfunc TestA(t *testing.T) {}\nit('works', () => {})")
	f.Fuzz(func(t *testing.T, text string) {
		declaredTests(text)
		trailers, _ := templateTrailers(text)
		for _, trailer := range trailers {
			if strings.ContainsAny(trailer, "\r\n") || trailer[0] == '-' {
				t.Errorf("%q is not one trailer", trailer)
			}
		}
		for _, address := range ImageAddresses(text) {
			if filepath.Dir(ImageFile("data", address)) != filepath.Join("data", "images") {
				t.Errorf("%q leaves the folder of images", address)
			}
		}
	})
}
