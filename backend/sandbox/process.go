package sandbox

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"time"

	"ropewalk/backend/fault"
)

// patience is how long output may take to drain before its cause is looked for.
const patience = 200 * time.Millisecond

// Process is a running command and everything that it starts.
type Process struct {
	stop context.CancelFunc
	done chan struct{}
	err  error
}

// Start runs the command in the background. Cancelling ctx stops it.
func Start(ctx context.Context, c Command) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := prepare(c)
	if err != nil {
		return nil, err
	}
	return s.start(ctx, c)
}

// Wait returns once the command has ended and its output is written. The error is an *ExitError for a failure, and
// the context's error (context.Canceled after Stop) for a command that was stopped.
func (p *Process) Wait() error {
	<-p.done
	return p.err
}

// Stop asks the whole process tree to end, kills what does not, and returns when it is dead.
func (p *Process) Stop() {
	p.stop()
	<-p.done
}

// Done is closed when Wait would return.
func (p *Process) Done() <-chan struct{} { return p.done }

// spawn is a command that is ready to start, inside whatever confines it.
type spawn struct {
	cmd *exec.Cmd
	// mechanism is empty for a trusted command.
	mechanism string
}

func prepare(c Command) (spawn, error) {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return spawn{}, fault.New(fault.Invalid, "The command is empty.")
	}
	if c.Site != nil && c.Dir == "" {
		c.Dir = cmp.Or(c.Site.Worktree, c.Site.Temp)
	}
	if err := c.makeFolders(); err != nil {
		return spawn{}, err
	}
	if _, err := os.Stat(c.Dir); c.Dir != "" && err != nil {
		return spawn{}, fault.New(fault.NotFound, "The folder %s, where %s should run, is missing.", c.Dir, c.Args[0])
	}
	env := c.environment()
	program, err := findProgram(c.Args[0], env.get("PATH"), c.Dir)
	if err != nil {
		return spawn{}, err
	}
	c.Args = append([]string{program}, c.Args[1:]...)
	s := spawn{cmd: &exec.Cmd{Path: program, Args: c.Args, Dir: c.Dir, Env: env.list()}}
	if c.Site == nil {
		return s, nil
	}
	s.mechanism = detect().Mechanism
	return s, s.confine(c, env)
}

func (s spawn) start(ctx context.Context, c Command) (*Process, error) {
	pipes, err := connect(s.cmd, c)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	p := &Process{stop: stop, done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux ties a child's parent-death signal to the thread that started it, and that thread may be restricted
		// on the child's behalf. So the thread serves this child alone, and ends with this goroutine.
		runtime.LockOSThread()
		defer close(p.done)
		defer stop()
		defer pipes.close()
		t, err := startTree(s)
		pipes.closeChildEnds()
		started <- err
		if err == nil {
			p.err = see(ctx, s.cmd, t, pipes)
		}
	}()
	if err := <-started; err != nil {
		return nil, fault.New(fault.Invalid, "%s could not be started: %v.", c.Args[0], err)
	}
	return p, nil
}

// see sees a started command through to its end.
func see(ctx context.Context, cmd *exec.Cmd, t *tree, pipes *streams) error {
	defer t.release()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	var err error
	select {
	case err = <-exited:
		t.endLeftovers()
	case <-ctx.Done():
		t.end()
		pipes.drain(patience, nil)
		return ctx.Err()
	}
	if !pipes.drain(patience, ctx.Done()) {
		t.end() // a daemon may be holding the pipes
		if !pipes.drain(24*time.Hour, ctx.Done()) {
			return ctx.Err()
		}
	}
	if failed := pipes.writeError(); failed != nil {
		return failed
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &ExitError{Code: exitCode(exit.ProcessState), Stderr: pipes.tail.String()}
	}
	return err
}
