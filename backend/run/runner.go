package run

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
)

const serverName = "ropewalk"

// Runner hosts the loopback MCP server and the warm processes that all runs share. Each run has its own token, which ends with it.
type Runner struct {
	// Grace is how long an agent may go on after it has submitted or asked.
	Grace time.Duration

	pool pool

	mu     sync.Mutex
	server *http.Server
	origin string
	closed bool
	// runs is keyed by a token's hash, so that the time of a lookup says nothing of the token.
	runs map[[sha256.Size]byte]http.Handler
}

// NewRunner returns a runner whose server starts with the first run.
func NewRunner() *Runner {
	return &Runner{Grace: 10 * time.Second, pool: pool{idleLimit: time.Minute}, runs: map[[sha256.Size]byte]http.Handler{}}
}

// Close stops the server and ends the idle processes. Later runs are refused.
func (r *Runner) Close() {
	defer r.ReleaseAll()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed = true; r.server != nil {
		_ = r.server.Close()
	}
}

// Release ends the idle processes of a worktree, and returns once they are dead. One that is at work there
// ends with its run.
func (r *Runner) Release(dir string) {
	r.pool.release(func(worktree string) bool { return filepath.Clean(worktree) == filepath.Clean(dir) })
}

// ReleaseAll is Release for every worktree.
func (r *Runner) ReleaseAll() {
	r.pool.release(func(string) bool { return true })
}

func (r *Runner) listen() error {
	if r.closed {
		return net.ErrClosed
	}
	if r.server != nil {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: http.HandlerFunc(r.serve), ReadHeaderTimeout: time.Minute}
	r.server, r.origin = server, "http://"+listener.Addr().String()
	go func() { _ = server.Serve(listener) }()
	return nil
}

// admit offers a run's tools under a new token.
func (r *Runner) admit(tools *mcp.Server) (*agent.Tools, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.listen(); err != nil {
		return nil, fault.New(CodeDispatch, "The local server that takes agents' results could not start.").WithDetail(err.Error())
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	url, token := r.origin+"/mcp", rand.Text()
	r.runs[sha256.Sum256([]byte(token))] = mcp.NewStreamableHTTPHandler(
		func(*http.Request) *mcp.Server { return tools }, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})
	return &agent.Tools{
		Name: serverName, URL: url, Token: token,
		Relay: []string{executable, relayArgument, url}, RelayEnv: map[string]string{relayToken: token},
	}, nil
}

func (r *Runner) dismiss(token string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.runs, sha256.Sum256([]byte(token)))
}

func (r *Runner) serve(w http.ResponseWriter, request *http.Request) {
	token := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	r.mu.Lock()
	run, own := r.runs[sha256.Sum256([]byte(token))], r.origin
	r.mu.Unlock()
	switch origin := request.Header.Get("Origin"); {
	case origin != "" && origin != own:
		http.Error(w, "Web pages may not call this server.", http.StatusForbidden)
	case run == nil:
		http.Error(w, "This needs the token of a run that has not ended.", http.StatusUnauthorized)
	default:
		run.ServeHTTP(w, request)
	}
}
