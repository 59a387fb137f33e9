//go:build !windows

package sandbox

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const sweepRole = "sweep"

// guardianScript remembers the last line of process groups that it was sent. Its input closes when the app ends,
// however that happens, and it then becomes the sweeper. A shell waits in a fraction of the memory that a second
// copy of the app would.
const guardianScript = `while read -r line; do groups=$line; done; exec "$0" "$@" $groups`

var guardian watchdog

type watchdog struct {
	once     sync.Once
	mu       sync.Mutex
	lifeline io.Writer
	groups   []int
}

func (w *watchdog) start() {
	if !hasHelpers.Load() {
		return
	}
	w.once.Do(func() {
		if err := w.launch(); err != nil {
			slog.Error("child processes may outlive a crash, because their guardian did not start", "error", err)
		}
	})
}

func (w *watchdog) launch() error {
	self, err := os.Open(selfPath())
	if err != nil {
		return err
	}
	defer func() { _ = self.Close() }()
	program := selfPath()
	if runtime.GOOS == "linux" {
		program = "/proc/self/fd/3"
	}
	args := append(Shell(guardianScript), program, helperFlag, sweepRole, markVariable())
	cmd := &exec.Cmd{Path: args[0], Args: args, Dir: "/", ExtraFiles: []*os.File{self}, SysProcAttr: detached()}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lifeline = lifeline
	return cmd.Start()
}

func (w *watchdog) watch(group int) {
	w.update(func() { w.groups = append(w.groups, group) })
}

func (w *watchdog) forget(group int) {
	w.update(func() { w.groups = slices.DeleteFunc(w.groups, func(g int) bool { return g == group }) })
}

func (w *watchdog) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	if w.lifeline != nil {
		_, _ = fmt.Fprintln(w.lifeline, strings.Trim(fmt.Sprint(w.groups), "[]"))
	}
}

// sweep ends what an app left behind. Its arguments are the app's mark variable and process groups.
func sweep(args []string) int {
	left := family{mark: args[0] + "=#", known: map[int]bool{}}
	for _, arg := range args[1:] {
		if group, err := strconv.Atoi(arg); err == nil && group > 1 {
			left.groups = append(left.groups, group)
		}
	}
	left.end(0)
	return 0
}
