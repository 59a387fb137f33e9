package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"ropewalk/backend/fault"
)

const (
	// longestSocketPath fits sun_path on every system.
	longestSocketPath = 100
	versionHeader     = "Ropewalk-Version"
	// patience is how long a process waits for a post whose holder does not answer on its socket.
	patience  = time.Minute
	retryTime = 4 * time.Millisecond
)

// errNobody says that a request reached no one, so repeating it is harmless.
var errNobody = errors.New("nobody is listening")

// post is a job that one process holds at a time: a lock, and the socket on which its holder answers.
type post struct {
	data, name, version string
}

func (p post) folder() string { return filepath.Join(p.data, "control") }
func (p post) socket() string { return filepath.Join(p.folder(), p.name+".sock") }

// take returns the post's lock. While another holds it, take calls ask, and gives up once that reaches someone.
func (p post) take(ctx context.Context, ask func(context.Context) error) (*flock.Flock, error) {
	if err := errors.Join(os.MkdirAll(p.folder(), 0o700), os.Chmod(p.folder(), 0o700)); err != nil {
		return nil, unusable(p.data, err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fault.New(Busy,
		"Another Ropewalk process has held %s for a minute without answering.", p.data).WithRemedy("Let it finish, or end it."))
	defer cancel()
	lock := flock.New(filepath.Join(p.folder(), p.name+".lock"), flock.SetPermissions(0o600))
	for {
		if taken, err := lock.TryLock(); err != nil {
			return nil, unusable(p.data, err)
		} else if taken {
			return lock, nil
		}
		if err := ask(ctx); !errors.Is(err, errNobody) && (err == nil || ctx.Err() == nil) {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(retryTime):
		}
	}
}

// serve answers on the socket until stop is called. Only the lock's holder may call it.
func (p post) serve(handler http.Handler) (stop func(), err error) {
	if err := os.Remove(p.socket()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, unusable(p.data, err)
	}
	listener, err := viaShortPath(p.socket(), func(path string) (*net.UnixListener, error) {
		return net.ListenUnix("unix", &net.UnixAddr{Name: path, Net: "unix"})
	})
	if err != nil {
		return nil, unusable(p.data, err)
	}
	listener.SetUnlinkOnClose(false)
	_ = os.Chmod(p.socket(), 0o600) // its folder already keeps others out
	server := &http.Server{ReadHeaderTimeout: patience, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(versionHeader, p.version)
		handler.ServeHTTP(w, r)
	})}
	go func() { _ = server.Serve(listener) }()
	return func() {
		_ = os.Remove(p.socket())
		ctx, cancel := context.WithTimeout(context.Background(), grace)
		defer cancel()
		_ = server.Shutdown(ctx)
		_ = server.Close()
	}, nil
}

// send makes one request of the post's holder, on a connection of its own.
func (p post) send(ctx context.Context, path string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://ropewalk"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set(versionHeader, p.version)
	transport := http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		conn, err := viaShortPath(p.socket(), func(path string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", path)
		})
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNobody, err)
		}
		return conn, nil
	}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if running := response.Header.Get(versionHeader); running != p.version {
		_ = response.Body.Close()
		return nil, mismatch(running, p.version)
	}
	return response, nil
}

// viaShortPath reaches a socket whose path is too long through a passing link. The socket itself stays in the
// data folder, where the sandbox hides it.
func viaShortPath[T any](socket string, use func(path string) (T, error)) (result T, err error) {
	if len(socket) <= longestSocketPath {
		return use(socket)
	}
	temp := "/tmp" // TMPDIR can be long too
	if runtime.GOOS == "windows" {
		temp = os.TempDir()
	}
	folder, err := os.MkdirTemp(temp, "rope")
	if err != nil {
		return result, err
	}
	link := filepath.Join(folder, "c")
	defer func() { _, _ = os.Remove(link), os.Remove(folder) }()
	if err := os.Symlink(filepath.Dir(socket), link); err != nil {
		return result, err
	}
	return use(filepath.Join(link, filepath.Base(socket)))
}
