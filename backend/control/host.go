package control

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
)

const (
	// grace is how long closing waits for calls under way, before and again after it cancels them.
	grace = 300 * time.Millisecond
	// longPoll is the method that waits by design. It changes nothing, so it can be cut short and repeated.
	longPoll   = "Changes"
	roleHeader = "Ropewalk-Role"
)

type engine interface {
	api.Service
	Close() error
}

// host is the engine in this process, with its lock.
type host struct {
	engine      engine
	lock        *flock.Flock
	stopServing func()

	// closing refuses new calls and ends long polls; closed cancels every call.
	closing, closed      context.Context
	beginClose, endClose context.CancelFunc
	admission            sync.Mutex
	calls                sync.WaitGroup
}

func newHost(e engine, lock *flock.Flock) *host {
	h := &host{engine: e, lock: lock, stopServing: func() {}}
	h.closing, h.beginClose = context.WithCancel(context.Background())
	h.closed, h.endClose = context.WithCancel(context.Background())
	return h
}

func (h *host) invoke(ctx context.Context, method string, request []byte) ([]byte, error) {
	h.admission.Lock()
	if h.closing.Err() != nil {
		h.admission.Unlock()
		return nil, errNobody
	}
	h.calls.Add(1)
	h.admission.Unlock()
	defer h.calls.Done()

	end := h.closed
	if method == longPoll {
		end = h.closing
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(end, cancel)()
	response, err := dispatch(ctx, h.engine, method, request)
	if end.Err() != nil && method == longPoll {
		return nil, errNobody
	}
	if end.Err() != nil && err != nil {
		return nil, interrupted()
	}
	return response, err
}

func (h *host) close() error {
	h.admission.Lock()
	h.beginClose()
	h.admission.Unlock()
	h.awaitCalls()
	h.endClose()
	h.awaitCalls()
	err := h.engine.Close()
	h.stopServing()
	return errors.Join(err, h.lock.Unlock())
}

func (h *host) awaitCalls() {
	finished := make(chan struct{})
	go func() {
		h.calls.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(grace):
	}
}

// routes is what the socket offers.
func (h *host) routes(role Role, version string, handOver func()) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /call/{method}", h.serveCall)
	mux.HandleFunc("POST /watch", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(roleHeader, role.String())
		_ = http.NewResponseController(w).Flush()
		select {
		case <-h.closed.Done():
		case <-r.Context().Done():
		}
	})
	if role == Headless {
		mux.HandleFunc("POST /hand-over", func(http.ResponseWriter, *http.Request) { handOver() })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get(versionHeader) != version:
			w.WriteHeader(http.StatusConflict)
		case h.closing.Err() != nil:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

func (h *host) serveCall(w http.ResponseWriter, r *http.Request) {
	request, err := io.ReadAll(r.Body)
	if err != nil {
		return // the caller has gone
	}
	response, err := h.invoke(r.Context(), r.PathValue("method"), request)
	switch {
	case errors.Is(err, errNobody):
		w.WriteHeader(http.StatusServiceUnavailable)
	case err != nil:
		w.WriteHeader(http.StatusUnprocessableEntity)
		response, _ = encode(fault.From(err))
	}
	_, _ = w.Write(response)
}

func interrupted() error {
	return fault.New(EngineEnded, "Ropewalk's engine ended before it answered.").
		WithRemedy("Check whether the action took effect before you repeat it.")
}
