package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// call is the kernel's struct ptrace_syscall_info. At a call's exit, its result stands in the place of its number.
type call struct {
	stage  uint8
	_      [23]byte
	number uint64
	args   [6]uint64
	_      uint64
}

// trace follows one launch of rope, and all that it starts, with ptrace.
type trace struct {
	rope    int
	effects *effects
	// threads says of every thread whether it is rope's own.
	threads map[int]bool
	// underWay holds the effect that a thread or a child is in.
	underWay map[int]effect
	entered  map[int]call
	// reach hears of each point, while the thread that is there stands still. It reports whether it has killed rope.
	reach func(point string) (killed bool)
}

// follow runs rope, and returns its exit status once every process that it started is gone. This program adopts
// orphans, so none can slip away.
func (t *trace) follow(command *exec.Cmd) (status unix.WaitStatus, err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Ptrace: true}
	if err := command.Start(); err != nil {
		return 0, err
	}
	t.rope, t.threads, t.underWay, t.entered = command.Process.Pid, map[int]bool{}, map[int]effect{}, map[int]call{}
	limit := giveUpAfter(5*time.Minute, "rope does not end")
	defer func() { limit.Stop() }()
	for {
		var now unix.WaitStatus
		id, err := unix.Wait4(-1, &now, unix.WALL, nil)
		switch {
		case errors.Is(err, unix.ECHILD):
			return status, nil
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return 0, err
		case now.Stopped():
			t.stopped(id, now)
		case id == t.rope:
			limit.Stop()
			status, limit, t.reach = now, giveUpAfter(5*time.Second, "processes outlive rope"), func(string) bool { return false }
		default:
			if !t.threads[id] {
				t.end(id)
			}
			delete(t.threads, id)
		}
	}
}

func giveUpAfter(limit time.Duration, why string) *time.Timer {
	return time.AfterFunc(limit, func() {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/children", os.Getpid()))
		for child := range strings.FieldsSeq(string(children)) {
			var id int
			_, _ = fmt.Sscan(child, &id)
			why += fmt.Sprintf("\n%.2000q", arguments(id))
			_ = unix.Kill(id, unix.SIGKILL)
		}
		fail(errors.New(why))
	})
}

func arguments(process int) []string {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", process))
	return strings.Split(string(line), "\x00")
}

// stopped ignores ptrace's errors, which only say that the process has been killed meanwhile.
func (t *trace) stopped(id int, status unix.WaitStatus) {
	const everything = unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACEEXEC |
		unix.PTRACE_O_TRACESECCOMP | unix.PTRACE_O_TRACESYSGOOD | unix.PTRACE_O_EXITKILL
	_, known := t.threads[id]
	resume, signal := unix.PtraceCont, 0
	switch cause := status.TrapCause(); {
	case !known:
		t.threads[id] = unix.Tgkill(t.rope, id, 0) == nil
		_ = unix.PtraceSetOptions(id, everything)
	case cause == unix.PTRACE_EVENT_SECCOMP && t.threads[id]:
		t.called(id)
		resume = unix.PtraceSyscall
	case status.StopSignal() == unix.SIGTRAP|0x80:
		t.called(id)
	case cause == unix.PTRACE_EVENT_EXEC && t.startedByRope(id):
		if t.begin(id, t.effects.ofProgram(arguments(id))) {
			_ = unix.Kill(id, unix.SIGKILL)
		}
	case cause <= 0:
		signal = int(status.StopSignal())
	}
	_ = resume(id, signal)
}

func (t *trace) startedByRope(process int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process))
	return strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", t.rope))
}

func (t *trace) called(thread int) {
	var now call
	if _, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(now), uintptr(unsafe.Pointer(&now)), 0, 0); errno != 0 {
		return
	}
	if now.stage == unix.PTRACE_SYSCALL_INFO_SECCOMP {
		t.entered[thread] = now
		t.begin(thread, t.effects.begunBy(inside{thread, now}))
	} else if ended := t.effects.endedBy(inside{thread, t.entered[thread]}, int64(now.number)); ended != "" {
		t.reach("after " + ended)
	} else {
		t.end(thread)
	}
}

func (t *trace) begin(id int, e effect) (killed bool) {
	if e.name == "" {
		return false
	}
	if !e.lasting {
		t.underWay[id] = e
	}
	if killed = t.reach("before " + e.name); !killed && e.happens != nil {
		e.happens()
	}
	return killed
}

func (t *trace) end(id int) {
	if e, found := t.underWay[id]; found {
		delete(t.underWay, id)
		t.reach("after " + e.name)
	}
}

// inside is a thread that stands in a system call.
type inside struct {
	thread int
	call
}

// memory reads the start of what an argument points to.
func (in inside) memory(argument int, size uint64) string {
	buffer := make([]byte, 1+min(size, 4096))
	local := []unix.Iovec{{Base: &buffer[0]}}
	local[0].SetLen(len(buffer) - 1)
	count, _ := unix.ProcessVMReadv(in.thread, local, []unix.RemoteIovec{{Base: uintptr(in.args[argument]), Len: len(buffer) - 1}}, 0)
	return string(buffer[:max(count, 0)])
}

// file names the open file that an argument stands for.
func (in inside) file(argument int) string {
	name, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", in.thread, int32(in.args[argument])))
	return name
}

// path joins a folder's descriptor and the name that follows it.
func (in inside) path(argument int) string {
	name, _, _ := strings.Cut(in.memory(argument+1, 1024), "\x00")
	if strings.HasPrefix(name, "/") {
		return name
	}
	return in.file(argument) + "/" + name
}
