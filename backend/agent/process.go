package agent

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// exitGrace is how long the end of a process and the end of its output may lie apart.
const exitGrace = 500 * time.Millisecond

// Options say where an agent runs and who hears from it. Every field but Site may be empty.
type Options struct {
	Site sandbox.Site
	Log  *runlog.Writer
	// ReadOnly keeps the agent from changing the worktree.
	ReadOnly bool
	// Approve, if set, supervises the agent: it is asked about every call that the agent needs permission for.
	Approve func(context.Context, ticket.ToolUse) bool
	// Readable are files that the agent needs, even if the site hides them.
	Readable []string
	// Secrets are kept out of the log and of errors, like the values of the agent's environment.
	Secrets []string
	// Schemas describes the arguments of our tools, for an agent that keeps them from its model.
	Schemas string

	// OnActivity is called for everything that the agent sends.
	OnActivity func()
	// OnToolCall is called with the title of each new tool call.
	OnToolCall func(title string)
	OnToolEnd  func()
	OnUsage    func(delta ticket.Usage)
}

// Process is a running agent with one conversation at a time. Only Cancel and Close may overlap with another method.
type Process struct {
	agent                Agent
	worktree             string
	readOnly, supervised bool
	// password locks the agent's own server.
	password string
	child    *sandbox.Process
	rpc      *acp.Connection
	stderr   *stderrLog
	close    func()

	// silent ends once the agent's output has.
	silent context.Context
	// answered says that the reply to the latest request has been read.
	answered   atomic.Bool
	cancelling atomic.Bool
	subscribed atomic.Bool

	capabilities capabilities
	session      acp.SessionId
	offer        offer
	// following is the transcript of the present conversation.
	following atomic.Pointer[transcript]
	// left holds the ids of earlier conversations, whose late messages are dropped.
	left     sync.Map
	unclosed int
}

// Start starts the agent in the sandbox and shakes hands. The process lives until Close, or until ctx ends.
func (a Agent) Start(ctx context.Context, options Options) (*Process, error) {
	if len(a.command) == 0 {
		return nil, fault.New(CodeNoAgent, "No agent was chosen.")
	}
	supervised := options.Approve != nil
	if supervised && a.profile.neverAsks {
		return nil, fault.New(fault.Refused, "%s never asks before it edits or runs a command, so it cannot be supervised.", a.Title).
			WithRemedy("Retry on another seat, or set permissions to autonomous.")
	}
	command := a.sandboxed(options.Site, options.ReadOnly)
	if supervised && options.ReadOnly {
		maps.Copy(command.Env, a.profile.askingReadOnlyEnv)
	} else if supervised {
		maps.Copy(command.Env, a.profile.askingEnv)
	}
	command.Readable = options.Readable
	p := &Process{
		agent: a, worktree: options.Site.Worktree, readOnly: options.ReadOnly, supervised: supervised,
		password: command.Env[a.profile.passwordEnv], stderr: &stderrLog{},
	}
	p.Serve(options)
	if err := p.spawn(ctx, command); err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		cause := fault.From(err)
		failure := fault.New(CodeDispatch, "%s could not be started. %s", a.Title, p.Mask(cause.Message))
		failure.Remedy, failure.Detail = cause.Remedy, p.Mask(cause.Detail)
		return nil, failure
	}
	if err := p.initialize(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Process) spawn(ctx context.Context, command sandbox.Command) error {
	if err := p.agent.makeStates(command.Site.Checkout); err != nil {
		return err
	}
	if err := p.agent.seed(); err != nil {
		return err
	}
	stdin, toAgent, err := os.Pipe()
	if err != nil {
		return err
	}
	fromAgent, stdout, err := os.Pipe()
	if err != nil {
		closeAll(stdin, toAgent)
		return err
	}
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, p.stderr
	if p.child, err = sandbox.Start(ctx, command); err != nil {
		closeAll(stdin, toAgent, fromAgent, stdout)
		return err
	}

	messages, toSDK := io.Pipe()
	p.rpc = acp.NewConnection(p.answer, toAgent, messages)
	p.rpc.SetLogger(slog.New(slog.DiscardHandler))
	silent, fallSilent := context.WithCancel(context.Background())
	p.silent = silent
	go func() {
		defer fallSilent()
		p.receive(fromAgent, toSDK)
	}()
	go func() {
		<-p.child.Done()
		closeAll(stdin, toAgent, stdout)
		_ = fromAgent.SetReadDeadline(time.Now().Add(exitGrace))
	}()
	p.close = sync.OnceFunc(func() {
		p.child.Stop()
		<-p.child.Done()
		closeAll(toSDK)
		<-silent.Done()
		closeAll(fromAgent)
		p.transcript().flush()
		p.stderr.flush()
	})
	return nil
}

func closeAll(closers ...io.Closer) {
	for _, closer := range closers {
		_ = closer.Close()
	}
}

// receive handles notifications itself, so that a flood slows the agent down where it would overflow the SDK's queue.
func (p *Process) receive(fromAgent io.Reader, toSDK io.Writer) {
	lines := newLineReader(fromAgent)
	for {
		line, err := lines.next()
		var message struct {
			ID     json.RawMessage
			Method string
			Params struct {
				SessionID  string
				Update     update
				AuthStatus authStatus
			}
		}
		// A field of an unexpected type leaves the others readable.
		if _, malformed := errors.AsType[*json.SyntaxError](json.Unmarshal(line, &message)); malformed {
			_, _ = p.stderr.Write(line)
		} else {
			_, late := p.left.Load(message.Params.SessionID)
			present := p.transcript()
			if present.options.OnActivity != nil && !late {
				present.options.OnActivity()
			}
			switch {
			case message.ID != nil:
				if message.Method == "" {
					p.answered.Store(true)
				}
				_, _ = toSDK.Write(line)
				_, _ = toSDK.Write([]byte{'\n'})
			case message.Method == authStatusMethod:
				p.subscribed.Store(message.Params.AuthStatus.isSubscription())
			case message.Method == acp.ClientMethodSessionUpdate && !late:
				p.stderr.takeLatest()
				present.handle(message.Params.Update)
			}
		}
		if err != nil {
			return
		}
	}
}

var errExited = errors.New("the agent exited")

// call sends a request. Its error is ctx's cause, errExited, or the agent's own *acp.RequestError.
func call[Reply any](ctx context.Context, p *Process, method string, params any) (Reply, error) {
	waiting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	p.answered.Store(false)
	// The SDK never sees the end of the output, where it would drop a reply that came just before.
	defer context.AfterFunc(p.silent, func() {
		if !p.answered.Load() {
			giveUp()
		}
	})()
	reply, err := acp.SendRequest[Reply](p.rpc, waiting, method, params)
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	case !p.answered.Load():
		return reply, errExited
	}
	return reply, err
}

// Alive reports whether the agent can still be spoken to.
func (p *Process) Alive() bool {
	return p.silent.Err() == nil
}

// Close ends the whole process tree, and returns once it is dead.
func (p *Process) Close() {
	p.close()
}

func (p *Process) transcript() *transcript {
	return p.following.Load()
}

// Mask removes the agent's secrets from text.
func (p *Process) Mask(text string) string {
	return p.transcript().log.Apply(text)
}

// Record adds an entry to the log, without the agent's secrets.
func (p *Process) Record(entry runlog.Entry) {
	p.transcript().record(entry)
}
