package sandbox

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

const sandboxExec = "/usr/bin/sandbox-exec"

func probe() Status {
	args := slices.Concat(policy{rules: map[string]access{"/private/tmp": hidden}}.seatbeltArgs(), Shell(":"))
	if exec.CommandContext(context.Background(), sandboxExec, args...).Run() != nil {
		return unconfined("Start Ropewalk outside any other sandbox: macOS cannot nest them.")
	}
	return Status{Mechanism: Seatbelt, Exposed: []string{
		"A token written in git's configuration, as in a remote's URL, can be read.",
		"The names of hidden files can be probed.",
		"A process that leaves its session and clears its environment can outlive Stop, still confined.",
	}}
}

func (s spawn) confine(c Command, env environment) error {
	if s.mechanism == Seatbelt {
		s.cmd.Path = sandboxExec
		s.cmd.Args = slices.Concat([]string{sandboxExec}, newPolicy(c, env).seatbeltArgs(), c.Args)
	}
	return nil
}

func (s spawn) begin() (func(), error) {
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return nil, s.cmd.Start()
}

func (spawn) wrapped() bool { return false }

func selfPath() string {
	path, _ := os.Executable()
	return path
}

func runHelper(_ string, args []string) int { return sweep(args) }
