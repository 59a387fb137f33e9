package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"

	"go.uber.org/goleak"
)

// With "app MECHANISM FOLDER SCRIPT" the test program plays an app that a test can kill, and with "dial ADDRESS" a client.
func TestMain(m *testing.M) {
	Main()
	if len(os.Args) == 5 && os.Args[1] == "app" {
		c := Command{Args: Shell(os.Args[4]), Dir: os.Args[3]}
		if os.Args[2] != trusted {
			detect = func() Status { return Status{Mechanism: os.Args[2]} }
			c.Site = &Site{Worktree: os.Args[3]}
		}
		fmt.Println(Run(context.Background(), c))
		return
	}
	if len(os.Args) == 3 && os.Args[1] == "dial" {
		if _, err := net.Dial("unix", os.Args[2]); err != nil {
			os.Exit(1)
		}
		return
	}
	goleak.VerifyTestMain(m)
}

const trusted = "trusted"

type fixture struct {
	*testing.T
	mechanism, root string
	site            *Site
}

// each runs the test under each mechanism, in a made-up home with a checkout and a data folder.
func each(t *testing.T, mechanisms []string, test func(f fixture)) {
	for _, mechanism := range mechanisms {
		t.Run(mechanism, func(t *testing.T) {
			if mechanism == Bubblewrap && Detect().Mechanism != Bubblewrap {
				t.Skip("bubblewrap does not work here")
			}
			if version, _ := ll.LandlockGetABIVersion(); mechanism == Landlock && version < 2 {
				t.Skip("this kernel has no Landlock")
			}
			detected := detect
			detect = func() Status { return Status{Mechanism: mechanism} }
			t.Cleanup(func() { detect = detected })
			f := fixture{T: t, mechanism: mechanism, root: filepath.Join(t.TempDir(), "my 家")}
			t.Setenv("HOME", f.root)
			f.write("data/worktrees/a/.git", "gitdir: somewhere")
			f.write("shop/.git/config", "config")
			if mechanism != trusted {
				f.site = &Site{
					Worktree: f.path("data/worktrees/a"), Checkout: f.path("shop"), GitDir: f.path("shop/.git"),
					Data: f.path("data"), Temp: f.path("data/temp/a"), Cache: f.path("data/cache/shop"),
				}
			}
			test(f)
		})
	}
}

var (
	confining = []string{Bubblewrap, Landlock}
	everyWay  = []string{Bubblewrap, Landlock, None, trusted}
)

func (f fixture) path(name string) string { return filepath.Join(f.root, name) }

func (f fixture) write(name, text string) string {
	f.Helper()
	must(f, os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	must(f, os.WriteFile(f.path(name), []byte(text), 0o700))
	return f.path(name)
}

func (f fixture) read(name string) string {
	text, _ := os.ReadFile(f.path(name))
	return string(text)
}

func (f fixture) command(script string) Command {
	return Command{Args: Shell(script), Site: f.site, Dir: f.path("data/worktrees/a")}
}

func (f fixture) output(c Command) string {
	f.Helper()
	out, err := Output(f.Context(), c)
	must(f, err)
	return strings.TrimSpace(string(out))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// running counts the processes whose arguments hold the word.
func running(word string) (count int) {
	for _, p := range liveProcesses() {
		if args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", p.pid)); bytes.Contains(args, []byte(word)) {
			count++
		}
	}
	return count
}
