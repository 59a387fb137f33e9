package agents

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "ROPEWALK_TEST_ISOLATED"

// Isolate runs this program again in a network namespace that has only loopback, with a fresh HOME, the system's PATH
// and no other variables but env ("NAME=value"). It returns nil only in that copy; the first exits with the copy's code.
// Call it from TestMain, after Install.
func Isolate(env ...string) error {
	if os.Getenv(isolatedVariable) != "" {
		return raiseLoopback()
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "ropewalk-home-")
	if err != nil {
		return err
	}
	args := []string{"--net"}
	if os.Geteuid() != 0 {
		args = append(args, "--map-root-user")
	}
	command := exec.CommandContext(context.Background(), "unshare", append(append(args, "--", self), os.Args[1:]...)...)
	command.Env = append([]string{isolatedVariable + "=1", "HOME=" + home, "PATH=/usr/local/bin:/usr/bin:/bin"}, env...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	err = command.Run()
	_ = os.RemoveAll(home)
	if command.ProcessState != nil {
		os.Exit(command.ProcessState.ExitCode())
	}
	return err
}

func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, found := range interfaces {
		if found.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp {
			return fmt.Errorf("the test is not isolated: it has the network interface %s", found.Name)
		}
	}
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return errors.Join(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request), unix.Close(socket))
}
