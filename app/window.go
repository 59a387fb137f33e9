package app

import (
	"context"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"ropewalk/app/session"
)

// exitTimeout is how long the toolkit gets to end, once every agent has stopped.
const exitTimeout = time.Second

// Window is what the front end sees as window.go.app.Window.
type Window struct {
	session *session.Session
	// ctx is set once started is closed.
	ctx      context.Context
	started  chan struct{}
	quitting atomic.Bool
}

// Call invokes a method of api.Service with a JSON request, and answers {"result":…} or {"error":…}.
func (w *Window) Call(method, request string) string {
	return w.session.Call(context.Background(), method, request)
}

// Status says who holds the engine, or why it could not open.
func (w *Window) Status() session.Status { return w.session.Status() }

// TakeOver takes the engine from rope run. It answers as Call does.
func (w *Window) TakeOver() string { return w.session.TakeOver() }

// PickFolder asks for a folder. It is empty when the user cancels.
func (w *Window) PickFolder() (string, error) {
	// GTK would start in Recent, where a typed path cannot be opened.
	home, _ := os.UserHomeDir()
	return runtime.OpenDirectoryDialog(w.wails(), runtime.OpenDialogOptions{Title: "Attach a folder", DefaultDirectory: home, CanCreateDirectories: true})
}

// PickSaveFile asks where to save a file, and before replacing one. It is empty when the user cancels.
func (w *Window) PickSaveFile(name string) (string, error) {
	home, _ := os.UserHomeDir()
	return runtime.SaveFileDialog(w.wails(), runtime.SaveDialogOptions{DefaultDirectory: home, DefaultFilename: name, CanCreateDirectories: true})
}

// OpenLink opens a web or mail link in the user's own program.
func (w *Window) OpenLink(address string) error {
	link, err := session.Link(address)
	if err != nil {
		return err
	}
	go func() { // some openers last as long as the browser
		if err := browser.OpenURL(link); err != nil {
			slog.Warn("a link could not be opened", "error", err)
		}
	}()
	return nil
}

// Quit stops every agent and exits, without asking.
func (w *Window) Quit() {
	w.quitting.Store(true)
	// The toolkit can miss the request: before its loop starts, or while a dialog is open.
	go func() {
		_ = w.session.Close()
		time.Sleep(exitTimeout)
		os.Exit(0)
	}()
	runtime.Quit(w.wails())
}

func (w *Window) quitOn(signals <-chan os.Signal) {
	<-signals
	w.Quit()
}

// holdOpen asks before closing the window interrupts work. Wails calls it for signals too, which quitOn overrules.
func (w *Window) holdOpen(context.Context) bool {
	live := 0
	if !w.quitting.Load() {
		live = w.session.Live()
	}
	if live > 0 {
		w.emit("confirm-close", live)
	} else if err := w.session.Close(); err != nil { // macOS may end the process as soon as this returns
		slog.Error("the engine did not close cleanly", "error", err)
	}
	return live > 0
}

func (w *Window) start(ctx context.Context) {
	w.ctx = ctx
	close(w.started)
	runtime.OnFileDrop(ctx, w.handOverDrop)
	w.raiseNotifications()
}

// wails waits for the context that Wails's functions need.
func (w *Window) wails() context.Context {
	<-w.started
	return w.ctx
}

func (w *Window) emit(event string, data ...any) { runtime.EventsEmit(w.wails(), event, data...) }

func (w *Window) raise() {
	runtime.WindowUnminimise(w.wails())
	runtime.WindowShow(w.wails())
}
