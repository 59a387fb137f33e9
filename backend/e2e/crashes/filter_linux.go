package main

import (
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/unix"
)

// filtered is the first argument with which this program becomes the one that follows.
const filtered = "filtered"

// becomeFiltered runs a program that stops for its tracer only at the system calls which can be effects. A stop at
// every call would be ten times slower.
func becomeFiltered(args []string) error {
	// These are places in struct seccomp_data, on a little-endian machine.
	const number, callerHighHalf, third = 0, 12, 32
	const load, equals, hasBits, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JSET, unix.BPF_RET
	pass, stop := unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW}, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_TRACE}
	// A Go program's code lies low in memory, and the C library's high, so git and the shell never stop.
	filter := []unix.SockFilter{{Code: load, K: callerHighHalf}, {Code: equals, Jt: 1}, pass, {Code: load, K: number}}
	for _, call := range []uint32{unix.SYS_PWRITE64, unix.SYS_FSYNC, unix.SYS_WRITE, unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2} {
		filter = append(filter, unix.SockFilter{Code: equals, K: call, Jf: 1}, stop)
	}
	// net/http reads the start of each message into a buffer of 4 KiB, of which it may have filled one byte.
	for call, test := range map[uint32]unix.SockFilter{unix.SYS_READ: {Code: unix.BPF_JMP | unix.BPF_JGE, K: 4095, Jf: 1}, unix.SYS_OPENAT: {Code: hasBits, K: unix.O_CREAT, Jf: 1}} {
		filter = append(filter, unix.SockFilter{Code: equals, K: call, Jf: 4}, unix.SockFilter{Code: load, K: third}, test, stop, pass)
	}
	filter = append(filter, pass)
	path, err := exec.LookPath(args[0])
	if err != nil {
		return err
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(program))); errno != 0 {
		return errno
	}
	return unix.Exec(path, args, os.Environ())
}
