// Package model is a model provider that follows a script, so that real agents can be tested without a model.
// It speaks the streaming APIs of OpenAI (chat completions and responses), Anthropic and Gemini.
// The package ropewalk/backend/sim/script describes the script.
package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"ropewalk/backend/sim/script"
)

type object = map[string]any

// reply is one answer of the model.
type reply struct {
	think, say string
	call       *call
	tokens     int64
	wait       time.Duration
	fail       string
}

// api is one provider's format, and the tools of the agent that uses it.
type api struct {
	read  func(body []byte) (history, error)
	write func(w stream, r reply)
	tools toolset
}

type server struct {
	script.Script
	// runs holds the run of the latest conversation with each model and first prompt.
	runs sync.Map
}

// runOf matches a conversation only at its first request, since matching counts it.
func (s *server) runOf(h history) (int, error) {
	key := [2]string{h.modelName, h.prompts[0]}
	if run, known := s.runs.Load(key); known && (h.answered || len(h.prompts) > 1) {
		return run.(int), nil
	}
	run, err := s.Match(h.prompts[0], h.modelName)
	if err == nil {
		s.runs.Store(key, run)
	}
	return run, err
}

// New returns a server that follows the script. A request's history says where in its run a conversation is.
func New(loaded *script.Script) http.Handler {
	s := &server{Script: *loaded}
	s.Folder = cmp.Or(s.Folder, filepath.Join(filepath.Dir(s.Path()), script.FolderName))
	mux := http.NewServeMux()
	for pattern, format := range map[string]api{
		"POST /v1/chat/completions":  {readChat, writeChat, opencodeTools()},
		"POST /v1/messages":          {readMessages, writeMessages, claudeTools()},
		"POST /v1/responses":         {readResponses, writeResponses, codexTools()},
		"POST /v1beta/models/{call}": {readGemini, writeGemini, geminiTools()},
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { format.serve(s, w, r) })
	}
	return mux
}

func (a api) serve(s *server, w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	var past history
	if err == nil {
		past, err = a.read(body)
	}
	next := reply{say: sideAnswer}
	if err == nil && past.hasTools {
		var named struct{ Model string }
		_ = json.Unmarshal(body, &named)
		inPath, _, _ := strings.Cut(request.PathValue("call"), ":")
		past.modelName = cmp.Or(inPath, named.Model)
		next, err = past.next(request.Context(), s, a.tools)
	}
	if err != nil {
		next.fail = err.Error()
	}
	if s.SignedOut {
		next.fail = script.SignIn
	}
	select {
	case <-time.After(next.wait):
	case <-request.Context().Done():
		return
	}
	switch {
	case next.fail != "":
		refuse(w, next.fail)
	case strings.HasSuffix(request.URL.Path, ":generateContent"):
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(geminiResponse(next))
	default:
		w.Header().Set("Content-Type", "text/event-stream")
		a.write(stream{w}, next)
	}
}

// sideAnswer serves the requests without tools that agents make on the side, for a title or to pick a model.
const sideAnswer = `{"title":"Scripted","complexity_reasoning":"Scripted","complexity_score":1,"reasoning":"Scripted","model_choice":"flash"}`

func refuse(w http.ResponseWriter, failure string) {
	status, kind, message := http.StatusBadRequest, "invalid_request_error", failure
	switch failure {
	case script.UsageLimit:
		status, kind, message = http.StatusTooManyRequests, "rate_limit_error", "Rate limit reached."
	case script.SignIn:
		status, kind, message = http.StatusUnauthorized, "authentication_error", "Incorrect API key provided."
	case script.Outage:
		status, kind, message = http.StatusInternalServerError, "api_error", "Internal server error."
	}
	w.Header().Set("Content-Type", "application/json")
	// Agents that heed this use up their retries at once.
	w.Header().Set("Retry-After-Ms", "1")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"type": "error", "error": object{"type": kind, "code": status, "message": message}})
}

// stream writes server-sent events.
type stream struct{ io.Writer }

func (s stream) data(value any) {
	_, _ = fmt.Fprintf(s, "data: %s\n\n", encode(value))
}

func (s stream) event(kind string, value object) {
	value["type"] = kind
	_, _ = fmt.Fprintf(s, "event: %s\n", kind)
	s.data(value)
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
