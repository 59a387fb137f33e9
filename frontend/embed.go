// Package frontend holds the built front end.
package frontend

import (
	"embed"
	"net/http"
)

// Built holds what `npm run build` wrote to dist.
//
//go:embed all:dist
var Built embed.FS

// Agent and issue text reaches the page, so the page can run only its own scripts and load nothing remote.
const policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; " +
	"object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// WithPolicy adds the front end's content security policy to every response.
func WithPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		next.ServeHTTP(w, r)
	})
}
