// Package session is the window's connection to the engine, apart from any toolkit.
package session

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/control"
	"ropewalk/backend/fault"
)

const (
	// liveTimeout keeps a stuck engine from holding the window open.
	liveTimeout = 2 * time.Second
	retryTime   = time.Second
)

// Session opens the engine in the background. Its methods wait for that.
type Session struct {
	ctx    context.Context
	cancel context.CancelFunc
	opened chan struct{}
	conn   *control.Conn
	err    error
}

// Status says who holds the engine, or why it could not open.
type Status struct {
	Remote bool         `json:"remote"`
	Error  *fault.Error `json:"error"`
}

// Open connects to the engine of a data folder, and calls changed whenever the Status has.
func Open(data string, changed func()) *Session {
	s := &Session{opened: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	go func() {
		s.conn, s.err = control.Connect(s.ctx, data, control.Window)
		close(s.opened)
		for s.err == nil {
			select {
			case <-s.conn.Done():
			case <-s.ctx.Done():
			}
			if s.ctx.Err() != nil {
				return
			}
			changed()
		}
	}()
	return s
}

// Failed returns a session that only reports why there is no engine.
func Failed(err error) *Session {
	s := &Session{opened: make(chan struct{}), err: err, cancel: func() {}}
	close(s.opened)
	return s
}

func (s *Session) await() error {
	<-s.opened
	return s.err
}

// Call invokes a method of api.Service, and answers with an envelope.
func (s *Session) Call(ctx context.Context, method, request string) string {
	if err := s.await(); err != nil {
		return control.Envelope(nil, err)
	}
	return control.Envelope(s.conn.Invoke(ctx, method, json.RawMessage(request)))
}

// Status reads the current status.
func (s *Session) Status() Status {
	if err := s.await(); err != nil {
		return Status{Error: fault.From(err)}
	}
	return Status{Remote: s.conn.Remote(), Error: fault.From(s.conn.Err())}
}

// TakeOver takes the engine from rope run, and answers with an envelope.
func (s *Session) TakeOver() string {
	err := s.await()
	if err == nil {
		err = s.conn.TakeOver(s.ctx)
	}
	return control.Envelope(json.RawMessage("{}"), err)
}

// Live counts the tickets and setup drafts that closing the window would interrupt. Those of rope run go on without it.
func (s *Session) Live() int {
	select {
	case <-s.opened:
	default:
		return 0
	}
	if s.err != nil || s.conn.Remote() {
		return 0
	}
	ctx, cancel := context.WithTimeout(s.ctx, liveTimeout)
	defer cancel()
	live, _ := control.Call(ctx, s.conn, api.Service.Live, api.None{})
	return live.Tickets + live.SetupPlans
}

// FollowNotices passes on each new notice once, until Close.
func (s *Session) FollowNotices(notify func(api.Notice)) {
	var seen api.ChangesRequest
	for s.await() == nil && s.ctx.Err() == nil {
		changes, err := control.Call(s.ctx, s.conn, api.Service.Changes, seen)
		if err != nil {
			time.Sleep(retryTime)
			continue
		}
		seen = api.ChangesRequest{Epoch: changes.Epoch, After: changes.Number}
		for _, notice := range changes.Notices {
			notify(notice)
		}
	}
}

// Close stops every agent of an engine in this process. It can be called again, and then waits for the first call.
func (s *Session) Close() error {
	s.cancel()
	if <-s.opened; s.conn == nil {
		return nil
	}
	return s.conn.Close()
}

// Link checks that an address may go to the system's browser. Agents write links, and other schemes start programs.
func Link(address string) (string, error) {
	link, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
		return "", fault.New(fault.Refused, "Only web and mail links can be opened, and %q is neither.", address)
	}
	return link.String(), nil
}
