// Package acpagent is a coding agent that follows a script where a real one asks a model. It speaks real ACP and MCP.
// The package ropewalk/backend/sim/script describes the script.
package acpagent

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/sim/script"
)

type object = map[string]any

type agent struct {
	script *script.Script
	rpc    *acp.Connection
	ready  chan struct{}

	mu       sync.Mutex
	sessions map[string]*session
}

// Serve follows the script at path until its input ends.
func Serve(path string, in io.Reader, out io.Writer) error {
	loaded, err := script.Load(path)
	if err != nil {
		return err
	}
	loaded.Folder = cmp.Or(loaded.Folder, filepath.Join(os.TempDir(), script.FolderName))
	a := &agent{script: loaded, sessions: map[string]*session{}, ready: make(chan struct{})}
	a.rpc = acp.NewConnection(a.handle, out, in)
	a.rpc.SetLogger(slog.New(slog.DiscardHandler))
	close(a.ready)
	<-a.rpc.Done()
	return nil
}

type request struct {
	SessionID, Cwd  string
	McpServers      []acp.McpServer
	ConfigID, Value string
	Prompt          []struct{ Type, Text string }
}

func (a *agent) handle(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	<-a.ready
	var r request
	if err := json.Unmarshal(params, &r); err != nil {
		return nil, acp.NewInvalidParams(err.Error())
	}
	switch method {
	case acp.AgentMethodInitialize:
		return object{"protocolVersion": 1, "authMethods": []any{}, "agentCapabilities": object{
			"loadSession":         a.script.Resume,
			"mcpCapabilities":     object{"http": a.script.MCP == "http"},
			"promptCapabilities":  object{"image": true},
			"sessionCapabilities": object{"close": object{}},
			"auth":                object{"status": object{}},
		}}, nil
	case "auth/status":
		return object{"state": "authenticated"}, nil
	case acp.AgentMethodSessionNew, acp.AgentMethodSessionLoad:
		return a.open(r)
	}

	a.mu.Lock()
	s := a.sessions[r.SessionID]
	a.mu.Unlock()
	switch {
	case s == nil:
	case method == acp.AgentMethodSessionPrompt:
		return s.prompt(ctx, r)
	case method == acp.AgentMethodSessionCancel:
		if cancel := s.cancel.Load(); cancel != nil {
			(*cancel)()
		}
		return nil, nil
	case method == acp.AgentMethodSessionClose:
		if s.tools != nil {
			go func() { _ = s.tools.Close() }()
		}
		return object{}, nil
	case method == acp.AgentMethodSessionSetConfigOption:
		if !slices.Contains(a.offered()[r.ConfigID], r.Value) {
			return nil, acp.NewInvalidParams("no such value: " + r.Value)
		}
		s.chosen[r.ConfigID] = r.Value
		return object{"configOptions": s.options()}, nil
	}
	return nil, acp.NewMethodNotFound(method)
}

// offered maps each option's category to its values.
func (a *agent) offered() map[string][]string {
	return map[string][]string{"model": a.script.Models, "thought_level": a.script.Efforts}
}

func (a *agent) open(r request) (any, *acp.RequestError) {
	if a.script.SignedOut {
		return nil, acp.NewAuthRequired(nil)
	}
	s := &session{agent: a, id: r.SessionID, dir: r.Cwd, servers: r.McpServers, chosen: map[string]string{}}
	for category, values := range a.offered() {
		if len(values) > 0 {
			s.chosen[category] = values[0]
		}
	}
	if s.id == "" {
		s.id = rand.Text()
	} else if !s.recall() {
		return nil, acp.NewInvalidParams("no such session: " + s.id)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions[s.id] = s
	return object{"sessionId": s.id, "configOptions": s.options()}, nil
}
