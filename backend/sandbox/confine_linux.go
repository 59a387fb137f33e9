package sandbox

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// The Landlock versions that first control each thing.
const (
	landlockTruncation = 3
	landlockScopes     = 6
	landlockSockets    = 9
)

var bubblewrapPath = sync.OnceValues(func() (string, error) { return LookPath("bwrap") })

func probe() Status {
	version, _ := ll.LandlockGetABIVersion()
	status := Status{Mechanism: Bubblewrap, Exposed: []string{}}
	if version < landlockScopes {
		status.Exposed = append(status.Exposed, "Abstract sockets, such as an X server's, can be reached.")
		status.Remedy = "Use Linux 6.12 or newer."
	}
	remedy := "Install bubblewrap."
	if path, err := bubblewrapPath(); err == nil {
		if bubblewrapWorks(path) {
			return status
		}
		remedy = "Bubblewrap is installed, but may not create user namespaces, or list a folder above your home folder. " +
			"On Ubuntu, install apparmor-profiles and enable its bwrap-userns-restrict profile. In a container, allow user namespaces."
	}
	// The first version forbids moving a file between folders, which most builds do.
	if version < 2 || !hasHelpers.Load() {
		return unconfined(remedy)
	}
	return landlockStatus(version, status.Exposed, remedy)
}

func landlockStatus(version int, exposed []string, remedy string) Status {
	exposed = append(exposed,
		"An agent can change its own settings, hooks and plugins.",
		"The .git file of a worktree can be replaced. Ropewalk never trusts it, but your own git would.",
		"A token written in git's configuration, as in a remote's URL, can be read.",
		"The names of hidden files can be listed, and the permissions of your files can be changed.")
	if version < landlockSockets {
		exposed = append(exposed, "The SSH agent, session bus, display, Docker and Ropewalk's control socket can be reached.")
	}
	if version < landlockScopes {
		exposed = append(exposed, "Your other processes can be sent signals.")
	}
	if version < landlockTruncation {
		exposed = append(exposed, "Files outside the worktree can be emptied.")
	}
	return Status{Mechanism: Landlock, Exposed: exposed, Remedy: remedy}
}

func bubblewrapWorks(path string) bool {
	args := append([]string{path}, isolation()...)
	// Bubblewrap mounts nothing below a folder that the user may enter but not list, as /home on some systems.
	if home, found := resolve(os.Getenv("HOME")); found && home != "/" {
		args = append(args, "--ro-bind", home, home)
	}
	c := Command{Args: append(args, Shell(":")...)}
	p, err := spawn{cmd: &exec.Cmd{Path: path, Args: c.Args}, mechanism: Bubblewrap}.start(context.Background(), c)
	return err == nil && p.Wait() == nil
}

func (s spawn) confine(c Command, env environment) error {
	switch {
	case s.mechanism == Bubblewrap:
		path, err := bubblewrapPath()
		if err != nil {
			return err
		}
		p := newPolicy(c, env)
		covers, err := p.coverGitTokens(s.cmd, c.Site.GitDir)
		s.cmd.Path = path
		s.cmd.Args = slices.Concat([]string{path}, isolation(), p.mounts(), covers, []string{"--"}, c.Args)
		return err
	case s.mechanism == Landlock:
		return s.supervise(newPolicy(c, env).rules)
	case hasHelpers.Load():
		return s.supervise(nil)
	}
	return nil
}

// begin starts the command. The function that it returns, if any, waits for the mechanism's own clean-up.
func (s spawn) begin() (func(), error) {
	// SIGTERM lets git remove its lock files, and the supervisor end its tree. The guardian kills what remains.
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
	if s.mechanism == Bubblewrap {
		return startBubblewrap(s.cmd)
	}
	return nil, s.cmd.Start()
}

// wrapped reports whether the first process is the mechanism's, not the command's.
func (s spawn) wrapped() bool { return s.mechanism == Bubblewrap || s.cmd.Path == selfPath() }

// selfPath keeps working when an upgrade replaces the program's file.
func selfPath() string { return "/proc/self/exe" }
