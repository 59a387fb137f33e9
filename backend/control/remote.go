package control

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"

	"ropewalk/backend/fault"
)

// remote is the engine in another process.
type remote struct {
	post post
	// role is that of the engine's host.
	role string
	// watch is an answer that stays open for as long as the engine runs.
	watch  io.ReadCloser
	hangUp context.CancelFunc
}

// greet reaches the engine's host. The context bounds the greeting only.
func greet(ctx context.Context, p post) (*remote, error) {
	watching, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, hangUp)()
	response, err := p.send(watching, "/watch", nil) //nolint:bodyclose // close does
	if err == nil && response.StatusCode == http.StatusOK {
		return &remote{post: p, role: response.Header.Get(roleHeader), watch: response.Body, hangUp: hangUp}, nil
	}
	hangUp()
	if fault.Is(err, VersionMismatch) {
		return nil, err
	}
	return nil, errNobody
}

func (r *remote) awaitEnd() { _, _ = io.Copy(io.Discard, r.watch) }

func (r *remote) invoke(ctx context.Context, method string, request []byte) ([]byte, error) {
	response, err := r.ask(ctx, "/call/"+url.PathEscape(method), request)
	if method == longPoll && fault.Is(err, EngineEnded) {
		return nil, errNobody
	}
	return response, err
}

func (r *remote) ask(ctx context.Context, path string, request []byte) ([]byte, error) {
	var body []byte
	response, err := r.post.send(ctx, path, bytes.NewReader(request))
	if err == nil {
		body, err = io.ReadAll(response.Body)
		_ = response.Body.Close()
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errNobody), fault.Is(err, VersionMismatch):
		return nil, err
	case err != nil:
		return nil, interrupted()
	case response.StatusCode == http.StatusOK:
		return body, nil
	case response.StatusCode == http.StatusServiceUnavailable:
		return nil, errNobody
	}
	failure := new(fault.Error)
	if decode(body, failure) != nil {
		return nil, fault.New(fault.Internal, "Ropewalk's engine answered %s.", response.Status)
	}
	return nil, failure
}
