// Package app is the native window. It is the only code that imports Wails.
package app

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"os/signal"
	goruntime "runtime"
	"syscall"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"ropewalk/app/session"
	"ropewalk/backend/control"
	"ropewalk/frontend"
)

const title = "Ropewalk"

var (
	//go:embed icon.png
	icon []byte
	//go:embed page.js
	pageScript string
)

// Run shows the window until the user quits. If one is open already, it brings that to the front and returns.
func Run() error {
	w := &Window{started: make(chan struct{})}
	data, err := control.DataFolder()
	release := func() {}
	if err == nil {
		release, err = control.ClaimWindow(context.Background(), data, func() { go w.raise() })
	}
	switch {
	case errors.Is(err, control.ErrWindowOpen):
		return nil
	case err != nil:
		w.session = session.Failed(err) // a launcher has no terminal, so the window says it
	default:
		defer release()
		w.session = session.Open(data, func() { w.emit("status") })
	}
	go w.quitOn(quitSignals())

	dark, err := prepareDesktop()
	if err == nil {
		err = wails.Run(w.options(dark))
	}
	return errors.Join(err, w.session.Close())
}

func pageLoaded(ctx context.Context) {
	runtime.WindowExecJS(ctx, pageScript)
	control.SlimDownSoon()
}

func quitSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	return signals
}

func (w *Window) options(dark bool) *options.App {
	// The page's own background, so that nothing flashes before it paints.
	background := options.NewRGB(0xf6, 0xf5, 0xf2)
	if dark {
		background = options.NewRGB(0x16, 0x16, 0x15)
	}
	return &options.App{
		Title: title, Width: 1440, Height: 860, MinWidth: 1024, MinHeight: 640,
		BackgroundColour:         background,
		AssetServer:              &assetserver.Options{Assets: frontend.Built, Middleware: frontend.WithPolicy},
		Bind:                     []any{w},
		Menu:                     w.menu(),
		EnableDefaultContextMenu: true, // Wails shows it only in text fields and on a selection
		OnStartup:                w.start,
		OnDomReady:               pageLoaded,
		OnBeforeClose:            w.holdOpen,
		// WebKitGTK gives the page none of a drop's files, so there the window hands them over.
		DragAndDrop: &options.DragAndDrop{EnableFileDrop: goruntime.GOOS == "linux"},
		// WebKitGTK's GPU path leaves the window blank on several drivers.
		Linux:   &linux.Options{Icon: icon, ProgramName: "ropewalk", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:     &mac.Options{WebviewIsTransparent: true},
		Windows: &windows.Options{Theme: windows.SystemDefault},
	}
}
