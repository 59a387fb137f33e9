package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// stubborn starts a grandchild that leaves its session, loses its parent and ignores SIGTERM. Where the mechanism
// can cope, it clears its environment too.
func (f fixture) stubborn() (script, name string) {
	name, launcher := rand.Text(), "env -i"
	if f.mechanism == trusted {
		launcher = ""
	}
	return `(` + launcher + ` setsid sh -c 'trap "" TERM; : >ready; for i in $(seq 60); do sleep 1; done' ` + name + ` &)
		until [ -e ready ]; do sleep 0.01; done`, name
}

func (f fixture) awaitReady() {
	eventually(f, "the child is ready", func() bool { return disk.Exists(f.path("data/worktrees/a/ready")) })
}

func TestStopEndsTheWholeTree(t *testing.T) {
	each(t, everyWay, func(f fixture) {
		script, name := f.stubborn()
		p, err := Start(f.Context(), f.command(`trap 'echo tidied >note; exit' TERM; `+script+"; sleep 60 & wait"))
		must(f, err)
		f.awaitReady()
		p.Stop()
		if left := running(name); left > 0 || !errors.Is(p.Wait(), context.Canceled) {
			f.Errorf("%d processes are left, and Wait says %v", left, p.Wait())
		}
		if f.read("data/worktrees/a/note") != "tidied\n" {
			f.Error("the command had no chance to tidy up")
		}
	})
}

func TestACommandTakesItsDaemonsWithIt(t *testing.T) {
	each(t, everyWay, func(f fixture) {
		script, name := f.stubborn()
		f.output(f.command(script))
		if left := running(name); left > 0 {
			f.Errorf("%d processes are left", left)
		}
	})
}

func TestNothingOutlivesAKilledApp(t *testing.T) {
	each(t, everyWay, func(f fixture) {
		script, name := f.stubborn()
		app := exec.CommandContext(f.Context(), os.Args[0], "app", f.mechanism, f.path("data/worktrees/a"), script+"; sleep 60")
		must(f, app.Start())
		f.awaitReady()
		must(f, app.Process.Kill())
		_ = app.Wait()
		eventually(f, "no process is left", func() bool { return running(name) == 0 })
	})
}

func TestStuckStreamsDoNotHoldUpStop(t *testing.T) {
	each(t, []string{trusted}, func(f fixture) {
		silent, feed := io.Pipe()
		unread, full := io.Pipe()
		defer func() { _, _ = feed.Close(), unread.Close() }()
		c := f.command("echo first; : >ready; yes")
		c.Stdin, c.Stdout = silent, full
		ctx, cancel := context.WithCancel(f.Context())
		defer cancel()
		p, err := Start(ctx, c)
		must(f, err)
		f.awaitReady()
		cancel()
		if err := p.Wait(); !errors.Is(err, context.Canceled) {
			f.Error(err)
		}
	})
}

func TestStreamsAndExitCodes(t *testing.T) {
	each(t, everyWay, func(f fixture) {
		var both bytes.Buffer
		c := f.command("cat; echo b >&2; echo c")
		c.Stdin, c.Stdout, c.Stderr = strings.NewReader("a\n"), &both, &both
		must(f, Run(f.Context(), c))
		if both.String() != "a\nb\nc\n" {
			f.Errorf("printed %q", both.String())
		}
		exit, _ := errors.AsType[*ExitError](Run(f.Context(), f.command("seq 100000 >&2; exit 3")))
		if exit == nil || exit.Code != 3 || len(exit.Stderr) > tailSize || !strings.HasSuffix(exit.Stderr, "\n100000\n") {
			f.Errorf("got %.80v", exit)
		}
		if exit, _ := errors.AsType[*ExitError](Run(f.Context(), f.command("kill -9 $$"))); exit == nil || exit.Code != 137 {
			f.Errorf("a killed command gave %v", exit)
		}
		if err := Run(f.Context(), Command{Args: []string{"no-such-program"}, Site: f.site}); !fault.Is(err, CodeNoProgram) {
			f.Error(err)
		}
	})
}

func TestAnAgentKnownOnlyToTheShellIsFound(t *testing.T) {
	each(t, []string{Bubblewrap}, func(f fixture) {
		f.Setenv("PATH", "/usr/bin:/bin")
		f.Setenv("SHELL", "/bin/bash")
		f.Setenv("EDITOR", "chosen")
		f.write(".bashrc", "echo Welcome\nexport PATH=\"$HOME/tools:$PATH\" EDITOR=other\n")
		f.write("tools/node", "#!/bin/sh\necho my node")
		f.write("tools/my-agent", "#!/usr/bin/env node\n")
		importLoginEnv(f.Context())
		if got := f.output(Command{Args: []string{"my-agent"}, Site: f.site}); got != "my node" || os.Getenv("EDITOR") != "chosen" {
			f.Errorf("printed %q, with EDITOR=%s", got, os.Getenv("EDITOR"))
		}
	})
}

func TestALaunchedProgramIsNotOurs(t *testing.T) {
	each(t, []string{trusted}, func(f fixture) {
		must(f, Launch(Shell("env >part; mv part env"), f.root))
		eventually(f, "it ran", func() bool { return f.read("env") != "" })
		if strings.Contains(f.read("env"), markVariable()) {
			f.Error("the guardian would end it")
		}
	})
}

func BenchmarkRun(b *testing.B) {
	site := &Site{Worktree: b.TempDir(), Checkout: b.TempDir(), Data: b.TempDir(), Temp: b.TempDir(), Cache: b.TempDir()}
	for name, site := range map[string]*Site{trusted: nil, "confined": site} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, Run(b.Context(), Command{Args: []string{"true"}, Site: site}))
			}
		})
	}
}
