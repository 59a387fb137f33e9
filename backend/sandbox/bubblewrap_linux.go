package sandbox

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// isolation gives the command its own processes, so that they all die with the first.
func isolation() []string {
	args := []string{"--unshare-pid", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL"}
	if os.Geteuid() == 0 {
		// Root's tools expect these, and none of them can undo a mount.
		args = append(args, "--cap-add", "CAP_CHOWN", "--cap-add", "CAP_DAC_OVERRIDE", "--cap-add", "CAP_FOWNER")
	}
	return append(args, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc")
}

func (p policy) mounts() []string {
	var args, seals []string
	temp, _ := resolve(sharedTemp)
	for _, path := range p.ordered() {
		a, around := p.rules[path], p.at(filepath.Dir(path))
		switch {
		case a == writable:
			args = append(args, "--bind", path, path)
		case a == around: // nothing changes here
		case a == readable:
			args = append(args, "--ro-bind", path, path)
		case path == temp:
			args = append(args, "--tmpfs", path)
		case isFolder(path):
			args = append(args, "--tmpfs", path)
			seals = append(seals, "--remount-ro", path) // or writes would seem to succeed
		default:
			args = append(args, "--dev-bind", os.DevNull, path)
		}
	}
	for link, target := range p.links {
		if p.at(link) == hidden {
			args = append(args, "--symlink", target, link)
		}
	}
	return slices.Concat(args, seals)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// startBubblewrap starts cmd, and returns a function that waits until the last process in the sandbox is gone.
// Bubblewrap itself exits a moment before that.
func startBubblewrap(cmd *exec.Cmd) (func(), error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	cmd.Args = slices.Insert(cmd.Args, 1, "--info-fd", passFile(cmd, w))
	if info, err := os.Stat(cmd.Path); err == nil && info.Mode()&os.ModeSetuid == 0 {
		scopeAbstractSockets()
	}
	err = cmd.Start()
	closeAll(cmd.ExtraFiles)
	var info struct {
		Init int `json:"child-pid"`
	}
	_ = json.NewDecoder(r).Decode(&info) // if it failed, its exit says why
	return func() {
		for deadline := time.Now().Add(killLimit); time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
			if _, alive := readProcess(strconv.Itoa(info.Init)); !alive {
				return
			}
		}
	}, err
}

// passFile hands a file to the child, and returns its descriptor there.
func passFile(cmd *exec.Cmd, file *os.File) string {
	cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	return strconv.Itoa(syscall.Stderr + len(cmd.ExtraFiles))
}

// scopeAbstractSockets cuts this thread, and so its child, off from sockets that have no file for a mount to hide,
// such as the X server's. It needs Linux 6.12.
func scopeAbstractSockets() {
	runtime.LockOSThread()
	attr := unix.LandlockRulesetAttr{Scoped: unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return
	}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_, _, _ = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0)
	_ = unix.Close(int(ruleset))
}
