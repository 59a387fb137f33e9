package control

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
	"ropewalk/backend/service"
)

// folder is a data folder whose engines count how many of them are open.
type folder struct {
	*testing.T
	data               string
	open               atomic.Int32
	openErr            error
	polling, cancelled chan struct{}
}

type fakeEngine struct {
	api.Service
	folder  *folder
	options service.Options
}

func newFolder(t *testing.T) *folder {
	return &folder{T: t, data: t.TempDir(), polling: make(chan struct{}, 9), cancelled: make(chan struct{}, 9)}
}

func (f *folder) try(role Role, version string) (*Conn, error) {
	c, err := connect(f.Context(), post{f.data, "engine", version}, role, func(_ context.Context, options service.Options) (engine, error) {
		if f.openErr != nil {
			return nil, f.openErr
		}
		if f.open.Add(1) > 1 {
			f.Error("two engines are open at once")
		}
		return &fakeEngine{folder: f, options: options}, nil
	})
	if err == nil {
		f.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

func (f *folder) connect(role Role) *Conn {
	f.Helper()
	c, err := f.try(role, "1")
	if err != nil {
		f.Fatal(err)
	}
	return c
}

// answeredBy names the role of the process whose engine answers.
func (f *folder) answeredBy(c *Conn) string {
	f.Helper()
	machine, err := Call(f.Context(), c, api.Service.Machine, api.None{})
	if err != nil {
		f.Error(err)
	}
	return machine.Git
}

func (e *fakeEngine) Close() error {
	e.folder.open.Add(-1)
	return nil
}

func (e *fakeEngine) role() Role {
	if e.options.Window {
		return Window
	} else if e.options.Host {
		return Headless
	}
	return Brief
}

func (e *fakeEngine) Machine(context.Context, api.None) (api.Machine, error) {
	return api.Machine{Git: e.role().String()}, nil
}

func (e *fakeEngine) Recall(context.Context, api.None) (map[string]string, error) { return nil, nil }

func (e *fakeEngine) Ticket(_ context.Context, ref api.TicketRef) (api.Ticket, error) {
	if ref.Key != "" {
		return api.Ticket{}, fault.New(fault.NotFound, "No %s.", ref.Key).WithRemedy("List them.").WithDetail("raw")
	}
	return api.Ticket{}, nil
}

func (e *fakeEngine) Changes(ctx context.Context, _ api.ChangesRequest) (api.Changes, error) {
	if e.options.Window {
		return api.Changes{Epoch: "window"}, nil
	}
	e.folder.polling <- struct{}{}
	<-ctx.Done()
	e.folder.cancelled <- struct{}{}
	return api.Changes{}, ctx.Err()
}

func TestCallsAnswerAlikeInAndAcrossProcesses(t *testing.T) {
	f := newFolder(t)
	for _, c := range []*Conn{f.connect(Headless), f.connect(Brief)} {
		for _, row := range [][3]string{
			{"Recall", "", `{"result":{}}`},
			{"Ticket", "{}", `"stop":null`},
			{"Ticket", "{}", `"runs":[]`},
			{"Ticket", `{"key":"<é>"}`, `{"error":{"code":"not_found","message":"No <é>.","remedy":"List them.","detail":"raw"}}`},
			{"Ticket", `{"key":1}`, `"code":"invalid"`},
			{"Ticket", `{`, `"code":"invalid"`},
			{"Close", "{}", `no method named`},
			{"Board", "{}", `a fault of its own in Board`},
		} {
			if got := Envelope(c.Invoke(t.Context(), row[0], []byte(row[1]))); !strings.Contains(got, row[2]) {
				t.Errorf("remote=%v: %s(%s) = %s, want %s", c.Remote(), row[0], row[1], got, row[2])
			}
		}
	}
}

func TestCommandsTakeTurns(t *testing.T) {
	f := newFolder(t)
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			c, err := f.try(Brief, "1")
			if err != nil {
				t.Error(err)
				return
			}
			if got := f.answeredBy(c); got != "brief" {
				t.Errorf("answered by %s", got)
			}
			_ = c.Close()
		})
	}
	group.Wait()
}

func TestHostWaitsForCommand(t *testing.T) {
	f := newFolder(t)
	command := f.connect(Brief)
	go func() { _ = command.Close() }()
	if host := f.connect(Headless); host.Remote() || f.answeredBy(f.connect(Brief)) != "headless" {
		t.Error("rope run did not take the engine")
	}
}

func TestSecondHostIsRefused(t *testing.T) {
	for role, want := range map[Role]string{Headless: "Another rope run", Window: "The Ropewalk window"} {
		f := newFolder(t)
		f.connect(role)
		if _, err := f.try(Headless, "1"); !fault.Is(err, AlreadyRunning) || !strings.Contains(err.Error(), want) {
			t.Errorf("beside %s: %v", role, err)
		}
	}
}

func TestVersionsMustMatch(t *testing.T) {
	f := newFolder(t)
	f.connect(Headless)
	_, err := f.try(Brief, "2")
	if !fault.Is(err, VersionMismatch) || !strings.Contains(err.Error(), "Ropewalk 1 is running, and this program is Ropewalk 2") {
		t.Error(err)
	}
}

func TestCancellingCancelsTheRemoteCall(t *testing.T) {
	f := newFolder(t)
	f.connect(Headless)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-f.polling
		cancel()
	}()
	if _, err := Call(ctx, f.connect(Brief), api.Service.Changes, api.ChangesRequest{}); err == nil {
		t.Error("the call succeeded")
	}
	<-f.cancelled
}

func TestWindowTakesOver(t *testing.T) {
	f := newFolder(t)
	host, window := f.connect(Headless), f.connect(Window)
	if !window.Remote() || f.answeredBy(window) != "headless" {
		t.Fatal("the window is not a client of rope run")
	}
	epoch := make(chan string)
	go func() {
		changes, _ := Call(t.Context(), window, api.Service.Changes, api.ChangesRequest{})
		epoch <- changes.Epoch
	}()
	<-f.polling
	go func() {
		<-host.Done()
		_ = host.Close()
	}()
	if err := window.TakeOver(t.Context()); err != nil || window.Remote() {
		t.Fatalf("remote=%v, %v", window.Remote(), err)
	}
	if got := <-epoch; got != "window" || f.answeredBy(f.connect(Brief)) != "window" {
		t.Errorf("the waiting poll was answered by %q", got)
	}
}

func TestClientsOutliveTheEngine(t *testing.T) {
	for _, role := range []Role{Brief, Window} {
		f := newFolder(t)
		host, client := f.connect(Headless), f.connect(role)
		ended := client.Done()
		_ = host.Close()
		<-ended
		if got := f.answeredBy(client); got != role.String() {
			t.Errorf("%s was answered by %s", role, got)
		}
	}
}

func TestFailedOpeningFreesTheLock(t *testing.T) {
	f := newFolder(t)
	f.openErr = fault.New("newer", "Too new.")
	if _, err := f.try(Window, "1"); !fault.Is(err, "newer") {
		t.Fatal(err)
	}
	f.openErr = nil
	f.connect(Headless)
}

func TestSocketIsPrivateAndInALongDataFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	f := newFolder(t)
	f.data = filepath.Join(f.data, strings.Repeat("long", 50))
	host := f.connect(Headless)
	if got := f.answeredBy(f.connect(Brief)); got != "headless" {
		t.Errorf("answered by %s", got)
	}
	for _, path := range []string{host.post.folder(), host.post.socket()} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestSecondWindowRaisesTheFirst(t *testing.T) {
	data, raised := t.TempDir(), make(chan struct{}, 1)
	release, err := ClaimWindow(t.Context(), data, func() { raised <- struct{}{} })
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ClaimWindow(t.Context(), data, nil); !errors.Is(err, ErrWindowOpen) {
		t.Fatal(err)
	}
	<-raised
	release()
	if release, err = ClaimWindow(t.Context(), data, nil); err != nil {
		t.Fatal(err)
	}
	release()
}

func TestDataFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("ROPEWALK_HOME", "home")
	if data, err := DataFolder(); err != nil || !filepath.IsAbs(data) {
		t.Errorf("%s, %v", data, err)
	}
	if err := os.WriteFile("file", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ROPEWALK_HOME", "file")
	if _, err := DataFolder(); err == nil || !strings.Contains(err.Error(), "ROPEWALK_HOME") {
		t.Error(err)
	}
}
