package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// supervise runs the command under a helper that does what bubblewrap would: apply the rules, if there are any,
// and take every descendant with it.
func (s spawn) supervise(rules map[string]access) error {
	encoded, err := json.Marshal(rules)
	s.cmd.Path = selfPath()
	s.cmd.Args = slices.Concat([]string{"ropewalk-sandbox", helperFlag, "supervise", string(encoded)}, s.cmd.Args)
	return err
}

const cannotRun = 126

func runHelper(role string, args []string) int {
	if role == sweepRole {
		return sweep(args)
	}
	code, err := runSupervisor(args[0], args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "The sandbox could not start %s: %v.\n", args[1], err)
		return cannotRun
	}
	return code
}

func runSupervisor(encodedRules string, args []string) (int, error) {
	runtime.LockOSThread() // capabilities belong to a thread
	var rules map[string]access
	if err := json.Unmarshal([]byte(encodedRules), &rules); err != nil {
		return 0, err
	}
	if rules != nil {
		if err := (policy{rules: rules}).enforceWithLandlock(); err != nil {
			return 0, err
		}
	}
	// Orphans become this process's children, so none can slip away.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return 0, err
	}
	appEnded := make(chan os.Signal, 1)
	signal.Notify(appEnded, syscall.SIGTERM)
	child, err := syscall.ForkExec(args[0], args, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}})
	if err != nil {
		return 0, err
	}
	descendants := func() { family{known: map[int]bool{os.Getpid(): true}}.kill() }
	go func() {
		<-appEnded
		descendants()
	}()
	code := reapUntil(child)
	if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); err == nil {
		descendants()
		reapUntil(0)
	}
	return code, nil
}

// reapUntil collects children until the given one has exited, or none is left.
func reapUntil(child int) int {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if pid == child || err == syscall.ECHILD {
			return statusCode(status)
		}
	}
}
