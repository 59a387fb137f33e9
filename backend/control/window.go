package control

import (
	"context"
	"errors"
	"net/http"

	"ropewalk/backend/fault"
)

// ErrWindowOpen says that another window is open on the data folder, and has been asked to come to the front.
var ErrWindowOpen = errors.New("another window is open")

// ClaimWindow makes this process the data folder's one window, until release. A later claim calls raise.
// It is apart from the engine's lock, which may belong to rope run.
func ClaimWindow(ctx context.Context, data string, raise func()) (release func(), err error) {
	p := post{data, "window", Version}
	lock, err := p.take(ctx, func(ctx context.Context) error {
		response, err := p.send(ctx, "/raise", nil)
		if fault.Is(err, VersionMismatch) {
			return err
		} else if err != nil {
			return errNobody
		}
		_ = response.Body.Close()
		return ErrWindowOpen
	})
	if err != nil {
		return nil, err
	}
	stop, err := p.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { raise() }))
	if err != nil {
		_ = lock.Unlock()
		return nil, err
	}
	return func() {
		stop()
		_ = lock.Unlock()
	}, nil
}
