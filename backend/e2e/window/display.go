package window

import (
	_ "embed"
	"fmt"
	"os"
	"regexp"
	"sync/atomic"

	"github.com/godbus/dbus/v5"
)

//go:embed shim/shim.c
var shimSource string

// No frames, so that pictures hold the window alone; and Alt+F4 sends WM_DELETE_WINDOW, as a close button does.
const windowManager = `<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>`

// A bus that starts no service of the real desktop.
const sessionBus = `<busconfig><type>session</type><listen>unix:path=%s</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`

const (
	portalPath     = "/org/freedesktop/portal/desktop"
	portalSettings = "org.freedesktop.portal.Settings"
)

// Xvfb prints its number among its warnings.
var screenNumber = regexp.MustCompile(`(?m)^\d+$`)

// Display is a desk with a screen, a window manager and a session bus.
type Display struct {
	*Desk
	Bus    *dbus.Conn
	scheme atomic.Uint32
}

// OpenDisplay starts the desktop.
func (d *Desk) OpenDisplay() *Display {
	screen := d.Start(nil, "Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset", "-nocursor")
	bus := d.Start(nil, "dbus-daemon", "--nofork", "--print-address", "--config-file", d.Write("bus.xml", fmt.Sprintf(sessionBus, d.Path("bus"))))
	d.Run("sh", "-c", `cc -shared -fPIC -o shim.so "$0" $(pkg-config --cflags --libs webkit2gtk-4.1)`, d.Write("shim.c", shimSource))
	d.Await("the display's number", func() bool {
		number := screenNumber.FindString(screen.Output())
		if number != "" {
			d.Env = append(d.Env, "DISPLAY=:"+number)
		}
		return number != ""
	})
	d.Start(nil, "openbox", "--sm-disable", "--config-file", d.Write("openbox.xml", windowManager), "--startup", "echo managing").Line("managing")

	connection, err := dbus.Connect("unix:" + bus.Line("unix:"))
	d.Check(err)
	d.Cleanup(func() { _ = connection.Close() })
	s := &Display{Desk: d, Bus: connection}
	d.Check(connection.ExportMethodTable(map[string]any{"Read": s.readSetting}, portalPath, portalSettings))
	_, err = connection.RequestName("org.freedesktop.portal.Desktop", dbus.NameFlagDoNotQueue)
	d.Check(err)
	return s
}

// readSetting answers as the desktop portal does, with a variant inside a variant.
func (s *Display) readSetting(_, key string) (dbus.Variant, *dbus.Error) {
	if key != "color-scheme" {
		return dbus.Variant{}, dbus.NewError("org.freedesktop.portal.Error.NotFound", nil)
	}
	return dbus.MakeVariant(dbus.MakeVariant(s.scheme.Load())), nil
}

// SetDark switches the desktop's colour scheme.
func (s *Display) SetDark(dark bool) {
	const prefersDark, prefersLight = 1, 2
	if dark {
		s.scheme.Store(prefersDark)
	} else {
		s.scheme.Store(prefersLight)
	}
	s.Check(s.Bus.Emit(portalPath, portalSettings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(s.scheme.Load())))
}

func (s *Display) keepPictureOfFailure() {
	if !s.Failed() {
		return
	}
	if file, err := os.CreateTemp("", "ropewalk-window-*.png"); err == nil {
		_ = file.Close()
		s.Run("import", "-window", "root", file.Name())
		s.Logf("the screen is in %s", file.Name())
	}
}

// Launch starts a built program with a script in its page. The script can print a line with report(text).
func (s *Display) Launch(name, script string, env ...string) *Process {
	script = "{ const report = (text) => webkit.messageHandlers.shim.postMessage(text);\n" + script + "}"
	return s.Start(append(env, "LD_PRELOAD="+s.Path("shim.so"), "SHIM_SCRIPT="+script), s.Binary(name))
}
