// Package control connects a program to the one engine of a data folder. The process that holds the lock opens the
// service, and every other calls it over a socket that only the owner can reach.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"ropewalk/backend/fault"
	"ropewalk/backend/service"
)

// The codes of this package's errors.
const (
	AlreadyRunning  = "already_running"
	Busy            = "busy"
	EngineEnded     = "engine_ended"
	VersionMismatch = "version_mismatch"
)

// Role is what a program wants of the engine.
type Role int

const (
	// Brief is a command. It uses a running engine, or else holds the lock until Close and starts no agent.
	// Everything else waits while it holds the lock, so a long-lived program connects once per call.
	Brief Role = iota
	// Headless is rope run, which hosts the engine or is refused.
	Headless
	// Window hosts the engine, or uses that of rope run and takes its place when it ends.
	Window
)

func (r Role) String() string { return [...]string{"brief", "headless", "window"}[r] }

// Conn is a program's connection to the engine. It is safe for concurrent use.
type Conn struct {
	post post
	role Role
	open func(context.Context, service.Options) (engine, error)

	link atomic.Pointer[link]
	// relinking is held while the link is replaced or closed.
	relinking sync.Mutex
	life      context.Context
	end       context.CancelFunc
}

// link leads to one engine, or else holds the reason why there is none.
type link struct {
	host   *host
	remote *remote
	err    error
	done   context.Context
	finish context.CancelFunc
}

// Connect reaches the engine of a data folder, and opens it if no other process has.
func Connect(ctx context.Context, data string, role Role) (*Conn, error) {
	return connect(ctx, post{data, "engine", Version}, role, func(ctx context.Context, options service.Options) (engine, error) {
		return service.Open(ctx, options)
	})
}

func connect(ctx context.Context, p post, role Role, open func(context.Context, service.Options) (engine, error)) (*Conn, error) {
	c := &Conn{post: p, role: role, open: open}
	c.life, c.end = context.WithCancel(context.WithoutCancel(ctx))
	if err := c.attach(ctx); err != nil {
		c.end()
		return nil, asFault(err)
	}
	return c, nil
}

// attach makes a new link the current one.
func (c *Conn) attach(ctx context.Context) error {
	l := &link{}
	l.done, l.finish = context.WithCancel(context.Background())
	lock, err := c.post.take(ctx, func(ctx context.Context) (err error) {
		l.remote, err = c.join(ctx)
		return err
	})
	if lock != nil {
		l.host, err = c.host(ctx, lock, l.finish)
	}
	l.err = err
	c.link.Store(l)
	if l.remote != nil {
		go c.outlive(l)
	}
	return err
}

func (c *Conn) join(ctx context.Context) (*remote, error) {
	r, err := greet(ctx, c.post)
	if err != nil || c.role == Brief || (c.role == Window && r.role == Headless.String()) {
		return r, err
	}
	r.hangUp()
	if r.role == Window.String() {
		return nil, fault.New(AlreadyRunning, "The Ropewalk window is already running the engine for %s.", c.post.data).
			WithRemedy("Play the Loop there or with rope play, or quit the window first.")
	}
	return nil, fault.New(AlreadyRunning, "Another rope run is already running the engine for %s.", c.post.data).
		WithRemedy("Other rope commands work through it. To start a new one, end it first.")
}

func (c *Conn) host(ctx context.Context, lock *flock.Flock, handOver func()) (*host, error) {
	e, err := c.open(ctx, service.Options{Data: c.post.data, Version: c.post.version, Host: c.role != Brief, Window: c.role == Window})
	if err != nil {
		_ = lock.Unlock()
		return nil, err
	}
	h := newHost(e, lock)
	if c.role == Brief {
		return h, nil
	}
	stop, err := c.post.serve(h.routes(c.role, c.post.version, handOver))
	if err != nil {
		_ = h.close()
		return nil, err
	}
	h.stopServing = stop
	return h, nil
}

// outlive waits for a remote engine to end. A window then takes its place at once; a command, at its next call.
func (c *Conn) outlive(l *link) {
	l.remote.awaitEnd()
	if c.role == Window {
		c.replace(c.life, l)
	}
	l.finish()
}

func (c *Conn) replace(ctx context.Context, old *link) {
	c.relinking.Lock()
	defer c.relinking.Unlock()
	if c.link.Load() == old && c.life.Err() == nil {
		old.remote.hangUp()
		_ = c.attach(ctx) // the link keeps the error
	}
}

// Invoke calls a method of api.Service by name. Its errors are *fault.Error.
func (c *Conn) Invoke(ctx context.Context, method string, request json.RawMessage) (json.RawMessage, error) {
	for c.life.Err() == nil {
		var response []byte
		l := c.link.Load()
		err := l.err
		if l.host != nil {
			response, err = l.host.invoke(ctx, method, request)
		} else if l.remote != nil {
			response, err = l.remote.invoke(ctx, method, request)
		}
		if !errors.Is(err, errNobody) {
			return response, asFault(err)
		}
		// The engine never saw the call. Once it has ended, another can answer.
		select {
		case <-l.done.Done():
			c.replace(ctx, l)
		case <-c.life.Done():
		case <-ctx.Done():
			return nil, asFault(ctx.Err())
		case <-time.After(patience):
			return nil, fault.New(Busy, "Ropewalk's engine is running, but its socket in %s does not answer.", c.post.folder()).
				WithRemedy("End it and start it again.")
		}
	}
	return nil, fault.New(EngineEnded, "Ropewalk's engine has ended.")
}

// Remote reports whether another process hosts the engine.
func (c *Conn) Remote() bool { return c.link.Load().remote != nil }

// Err says why the engine could not be opened after a remote one ended.
func (c *Conn) Err() error { return asFault(c.link.Load().err) }

// Done is closed when a host is asked to hand over, and must Close, or when the remote engine has ended.
// A window has by then taken the engine, and Done returns a new channel.
func (c *Conn) Done() <-chan struct{} { return c.link.Load().done.Done() }

// TakeOver asks rope run to stop its agents and exit, and returns once this window has the engine.
func (c *Conn) TakeOver(ctx context.Context) error {
	l := c.link.Load()
	if l.remote == nil {
		return c.Err()
	}
	if c.role != Window {
		return fault.New(fault.Refused, "Only the window can take over the engine.")
	}
	_, err := l.remote.ask(ctx, "/hand-over", nil)
	if err != nil && !errors.Is(err, errNobody) && !fault.Is(err, EngineEnded) {
		return asFault(err)
	}
	select {
	case <-l.done.Done():
		return c.Err()
	case <-ctx.Done():
		return asFault(ctx.Err())
	}
}

// Close stops the agents of an engine in this process and frees the lock. A remote engine keeps running.
func (c *Conn) Close() error {
	c.end()
	c.relinking.Lock()
	defer c.relinking.Unlock()
	l := c.link.Load()
	c.link.Store(&link{err: errNobody, done: l.done, finish: l.finish})
	switch {
	case l.host != nil:
		return asFault(l.host.close())
	case l.remote != nil:
		l.remote.hangUp()
	}
	return nil
}
