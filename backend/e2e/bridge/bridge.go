package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"ropewalk/app/session"
	"ropewalk/frontend"
)

//go:embed bridge.js
var script []byte

type bridge struct {
	dist, host string
	session    *session.Session
	quit       func()
	// listeners holds a channel for each open page.
	listeners sync.Map
}

func (b *bridge) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(b.dist)))
	mux.HandleFunc("GET /{$}", b.servePage)
	mux.HandleFunc("GET /bridge/script.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(script)
	})
	mux.HandleFunc("GET /bridge/status-changes", b.serveStatusChanges)
	mux.HandleFunc("POST /bridge/{action}", b.serveAction)
	return frontend.WithPolicy(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); r.Host != b.host || (origin != "" && origin != "http://"+b.host) {
			http.Error(w, "The bridge answers only its own pages.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	}))
}

func (b *bridge) servePage(w http.ResponseWriter, _ *http.Request) {
	page, err := os.ReadFile(filepath.Join(b.dist, "index.html"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	_, _ = w.Write(bytes.Replace(page, []byte("</head>"), []byte(`<script src="/bridge/script.js"></script></head>`), 1))
}

func (b *bridge) serveAction(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.Header().Set("Content-Type", "application/json")
	switch r.PathValue("action") {
	case "call":
		_, _ = io.WriteString(w, b.session.Call(r.Context(), r.URL.Query().Get("method"), string(body)))
	case "status":
		_ = json.NewEncoder(w).Encode(b.session.Status())
	case "take-over":
		_, _ = io.WriteString(w, b.session.TakeOver())
	case "link":
		if _, err := session.Link(string(body)); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	case "quit":
		_ = http.NewResponseController(w).Flush()
		b.quit()
	default:
		http.NotFound(w, r)
	}
}

func (b *bridge) statusChanged() {
	for listener := range b.listeners.Range {
		select {
		case listener.(chan struct{}) <- struct{}{}:
		default:
		}
	}
}

func (b *bridge) serveStatusChanges(w http.ResponseWriter, r *http.Request) {
	changed := make(chan struct{}, 1)
	b.listeners.Store(changed, nil)
	defer b.listeners.Delete(changed)
	w.Header().Set("Content-Type", "text/event-stream")
	for http.NewResponseController(w).Flush() == nil {
		select {
		case <-changed:
			_, _ = io.WriteString(w, "data: status\n\n")
		case <-r.Context().Done():
			return
		}
	}
}
