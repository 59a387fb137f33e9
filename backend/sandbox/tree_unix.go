//go:build !windows

package sandbox

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"syscall"
)

var treeCount atomic.Int64

// tree is a started command with its descendants.
type tree struct {
	spawn
	mark   string
	settle func()
}

func startTree(s spawn) (t *tree, err error) {
	t = &tree{spawn: s}
	if !slices.Contains(s.cmd.Env, markVariable()+"=") {
		t.mark = fmt.Sprintf("%s=#%d#", markVariable(), treeCount.Add(1))
		s.cmd.Env = append(s.cmd.Env, t.mark)
	}
	guardian.start()
	if t.settle, err = s.begin(); err != nil {
		return nil, err
	}
	guardian.watch(t.leader())
	return t, nil
}

func (t *tree) leader() int { return t.cmd.Process.Pid }

func (t *tree) end() {
	wrapper := 0
	if t.wrapped() {
		wrapper = t.leader()
	}
	family{groups: []int{t.leader()}, mark: t.mark, known: map[int]bool{}}.end(wrapper)
}

// endLeftovers follows the command's own exit. It avoids listing processes where it can, since that is slow. A
// daemon that a trusted command started, such as git's credential cache, lives until the app ends.
func (t *tree) endLeftovers() {
	switch {
	case t.settle != nil:
		_ = syscall.Kill(-t.leader(), syscall.SIGKILL)
		t.settle()
	case t.wrapped() && t.cmd.ProcessState.Exited(): // the supervisor has seen to it
	case t.mechanism != "" || syscall.Kill(-t.leader(), 0) == nil:
		t.end()
	}
}

func (t *tree) release() { guardian.forget(t.leader()) }

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func exitCode(state *os.ProcessState) int {
	status, _ := state.Sys().(syscall.WaitStatus)
	return statusCode(status)
}

func statusCode(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}
