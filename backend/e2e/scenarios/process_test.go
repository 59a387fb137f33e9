//go:build unix

package scenarios

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/shirou/gopsutil/v4/process"

	"ropewalk/backend/sim/logind"
)

// daemon is a program in the background. It ends with the story at the latest.
type daemon struct {
	*exec.Cmd
	ended chan struct{}
}

func (s story) start(command *exec.Cmd) *daemon {
	s.Check(command.Start())
	d := &daemon{command, make(chan struct{})}
	go func() {
		_ = command.Wait()
		close(d.ended)
	}()
	s.Defer(func() { d.end(syscall.SIGKILL) })
	return d
}

func (d *daemon) end(signal os.Signal) {
	_ = d.Process.Signal(signal)
	<-d.ended
}

// serve starts a stand-in, and returns the address that it prints.
func (s story) serve(args ...string) string {
	command := s.command(context.Background(), args...)
	output, err := command.StdoutPipe()
	s.Check(err)
	s.start(command)
	address, err := bufio.NewReader(output).ReadString('\n')
	s.Check(err)
	return strings.TrimSpace(address)
}

func (s story) steerEngine(args []string) {
	switch args[0] {
	case "start":
		s.startEngine(args[1:])
	case "kill":
		s.engine.end(syscall.SIGKILL)
	case "quit":
		if s.engine.end(syscall.SIGTERM); !s.engine.ProcessState.Success() {
			s.Fatalf("the engine ended with %v:\n%s", s.engine.ProcessState, s.ReadFile(s.path("engine.log")))
		}
	default:
		s.Fatalf("usage: engine start|quit|kill")
	}
}

func (s story) startEngine(flags []string) {
	output, err := os.Create(s.path("engine.log"))
	s.Check(err)
	defer func() { _ = output.Close() }()
	command := s.command(context.Background(), "rope", "run", "--paused")
	command.Stdout, command.Stderr = output, output
	socket := filepath.Join(s.Getenv("ROPEWALK_HOME"), "control", "engine.sock")
	stale, _ := os.Stat(socket)
	s.engine = s.start(command)
	s.setenv("ENGINE", strconv.Itoa(command.Process.Pid))
	// A command that came before the new socket would take the lock itself.
	s.until(func() error {
		if found, err := os.Stat(socket); err != nil || stale != nil && found.ModTime().Equal(stale.ModTime()) {
			return fmt.Errorf("the engine has no socket:\n%s", s.ReadFile(output.Name()))
		}
		return nil
	})
	if !slices.Contains(flags, "--paused") {
		s.exec("rope", "play")
	}
}

// having lists the processes whose arguments pass a test.
func having(test func(args []string) bool) (found []*process.Process) {
	ids, _ := process.Pids()
	for _, id := range ids {
		p := &process.Process{Pid: id}
		if args, _ := p.CmdlineSlice(); len(args) > 0 && test(args) {
			found = append(found, p)
		}
	}
	return found
}

// nowOrSoon asserts at once, or after -soon, waits.
func (s story) nowOrSoon(args []string, check func(args []string) error) {
	if len(args) > 0 && args[0] == "-soon" {
		s.until(func() error { return check(args[1:]) })
	} else {
		s.Check(check(args))
	}
}

func (s story) agents(args []string) {
	s.nowOrSoon(args, func(want []string) error {
		var keys []string
		for _, p := range having(func(args []string) bool {
			return len(args) == 3 && args[1] == "agent" && filepath.Dir(args[2]) == s.work
		}) {
			// A worktree is named for its ticket's key, and a random tail.
			folder, _ := p.Cwd()
			parts := strings.Split(filepath.Base(folder), "-")
			keys = append(keys, strings.Join(parts[:min(2, len(parts))], "-"))
		}
		return same("agents", slices.Sorted(slices.Values(keys)), slices.Sorted(slices.Values(want)))
	})
}

func (s story) processes(args []string) {
	s.nowOrSoon(args, func(want []string) error {
		return same("processes", len(having(func(args []string) bool { return slices.Contains(args, want[1]) })), want[0])
	})
}

func (s story) logind([]string) {
	var err error
	s.bus, err = logind.Start(s.work)
	s.Check(err)
	s.Defer(s.bus.Close)
	s.Setenv("DBUS_SYSTEM_BUS_ADDRESS", s.bus.Address)
}

func (s story) inhibitors(args []string) {
	s.nowOrSoon(args, func(want []string) error {
		held, err := s.bus.Inhibitors()
		if err != nil {
			return err
		}
		return same("inhibitors", held, want[0])
	})
}

func same(what string, got, want any) error {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		return fmt.Errorf("%s: got %v, want %v", what, got, want)
	}
	return nil
}
