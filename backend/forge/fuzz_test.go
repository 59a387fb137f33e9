package forge

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzARemoteNamesOnlyAKnownAPI(f *testing.F) {
	for _, seed := range []string{"git@github.com:acme/shop.git", "https://me:key@git.example:8443/acme/shop/", "ssh://ssh.github.com:443/../x"} {
		f.Add(seed)
	}
	const own = "https://git.example/api/v3"
	f.Fuzz(func(t *testing.T, remote string) {
		found, ok := Parse(remote, map[string]string{"git.example:8443": own})
		if ok && (found.API != own && found.API != publicAPI || url.PathEscape(found.Owner)+"/"+url.PathEscape(found.Name) != found.String()) {
			t.Errorf("got %#v", found)
		}
	})
}

func FuzzAJobsLogIsBoundedText(f *testing.F) {
	f.Add("\ufeff2026-01-01T00:00:00.1Z \x1b[31mred\x1b[0m\r\n##[error]Failed\nCleaning up\n")
	f.Fuzz(func(t *testing.T, log string) {
		text, err := excerpt(strings.NewReader(log))
		if err != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\x1b") || len(text) > keptLines*(longestLine+1) {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
