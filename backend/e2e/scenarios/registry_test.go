//go:build unix

package scenarios

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
)

// registry stands in for the Go module proxy, npm's registry and PyPI, which are all plain files to their clients.
func (s story) registry([]string) {
	downloads, err := os.OpenFile(s.path("downloads"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	s.Check(err)
	files := http.FileServer(http.Dir(s.path("registry")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains([]string{".zip", ".tgz", ".whl"}, path.Ext(r.URL.Path)) {
			w.Header().Set("Cache-Control", "max-age=31536000, immutable, public")
			_, _ = fmt.Fprintln(downloads, path.Base(r.URL.Path))
		}
		files.ServeHTTP(w, r)
	}))
	s.Defer(func() {
		server.Close()
		_ = downloads.Close()
	})
	for name, value := range map[string]string{
		"REGISTRY": server.URL, "GOPROXY": server.URL + "/go", "GOSUMDB": "off", "GOFLAGS": "-modcacherw", "NPM_CONFIG_REGISTRY": server.URL + "/npm/",
		"PIP_INDEX_URL": server.URL + "/pypi", "PIP_TRUSTED_HOST": "127.0.0.1",
	} {
		s.setenv(name, value)
	}
}
