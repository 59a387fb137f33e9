package window

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Process is a program that runs until it exits or the test ends.
type Process struct {
	*exec.Cmd
	Started time.Time
	desk    *Desk
	exited  chan struct{}

	lock   sync.Mutex
	output bytes.Buffer
}

// Start runs a program in the background, with extra environment variables.
func (d *Desk) Start(env []string, args ...string) *Process {
	d.Helper()
	p := &Process{Cmd: d.command(args...), desk: d, exited: make(chan struct{})}
	p.Env, p.Stdout, p.Stderr, p.WaitDelay = append(p.Env, env...), p, p, time.Second
	p.Started = time.Now()
	d.Check(p.Start())
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	d.Cleanup(func() {
		p.Stop()
		if d.Failed() && p.Output() != "" {
			d.Logf("%s printed:\n%s", args[0], p.Output())
		}
	})
	return p
}

func (p *Process) Write(data []byte) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.Write(data)
}

// Output is all that the program has printed so far.
func (p *Process) Output() string {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.String()
}

// Line waits for the first whole line with the prefix, and returns the rest of it.
func (p *Process) Line(prefix string) (rest string) {
	p.desk.Helper()
	p.desk.Await(p.Path+" to print "+prefix, func() (found bool) {
		for line := range strings.Lines(p.Output()) {
			if rest, found = strings.CutPrefix(line, prefix); found && strings.HasSuffix(rest, "\n") {
				return true
			}
		}
		return false
	})
	return strings.TrimSpace(rest)
}

// Running reports whether the program has yet to exit.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Signal sends a signal to the program alone.
func (p *Process) Signal(signal os.Signal) { p.desk.Check(p.Process.Signal(signal)) }

// AwaitSuccess waits for the program to exit with status 0.
func (p *Process) AwaitSuccess() {
	p.desk.Helper()
	p.desk.Await(p.Path+" to exit", func() bool { return !p.Running() })
	if !p.ProcessState.Success() {
		p.desk.Fatalf("%s ended with %s", p.Path, p.ProcessState)
	}
}

// Stop ends the program, by force if it must.
func (p *Process) Stop() {
	_ = p.Process.Signal(syscall.SIGTERM)
	defer time.AfterFunc(5*time.Second, func() { _ = p.Process.Kill() }).Stop()
	<-p.exited
}

// Family lists the ids of the program and of all its descendants.
func (p *Process) Family() []string {
	children := map[string][]string{}
	for line := range strings.Lines(p.desk.Run("ps", "-e", "-o", "pid=,ppid=")) {
		ids := strings.Fields(line)
		children[ids[1]] = append(children[ids[1]], ids[0])
	}
	family := []string{strconv.Itoa(p.Process.Pid)}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i]]...)
	}
	return family
}
