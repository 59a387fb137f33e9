//go:build window

package window

import (
	"fmt"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestAStopRaisesOneNotification(t *testing.T) {
	const name = "org.freedesktop.Notifications"
	s := newShop(t, quickAgent)
	s.Start(nil, "/usr/bin/python3", "-m", "dbusmock", "--session", "--template", "notification_daemon")
	daemon := s.Bus.Object(name, "/org/freedesktop/Notifications")
	var calls []struct {
		Time      uint64
		Arguments []dbus.Variant
	}
	notified := func(key string) func() bool {
		return func() bool {
			err := daemon.Call("org.freedesktop.DBus.Mock.GetMethodCalls", 0, "Notify").Store(&calls)
			return err == nil && strings.Contains(fmt.Sprint(calls), key)
		}
	}
	s.Await("the notification daemon", notified(""))

	app := s.OpenApp()
	app.Page().Button("Play Loop").Click()
	s.Await("the first notification", notified("SHOP-1"))
	// Notifications are raised in order, so any repeat of the first would come before the second.
	s.Chore("SHOP", "Fix it again")
	s.Await("the second notification", notified("SHOP-2"))
	if len(calls) != 2 {
		t.Errorf("two stops raised %v", calls)
	}

	click := []dbus.Variant{dbus.MakeVariant(uint32(1)), dbus.MakeVariant("default")}
	s.Check(daemon.Call("org.freedesktop.DBus.Mock.EmitSignal", 0, name, "ActionInvoked", "us", click).Err)
	app.Page().Role("heading", "Fix the total").Await()
	app.In("[data-column]").AwaitGone()
}

func TestSecondWindowRaisesTheFirst(t *testing.T) {
	s := NewDesk(t).OpenDisplay()
	app := s.OpenApp()
	s.Run("xdotool", "getactivewindow", "windowminimize", "--sync")
	app.AwaitTrue("document.hidden")
	s.Launch("ropewalk", "").AwaitSuccess()
	app.AwaitTrue("!document.hidden")
}

func TestColoursFollowTheDesktop(t *testing.T) {
	const isDark = `matchMedia("(prefers-color-scheme: dark)").matches`
	s := NewDesk(t).OpenDisplay()
	s.SetDark(true)
	app := s.OpenApp()
	app.AwaitTrue(isDark)
	s.SetDark(false)
	app.AwaitTrue("!" + isDark)
}

func TestThePageStaysTheApp(t *testing.T) {
	s := NewDesk(t).OpenDisplay()
	s.Run("install", "-D", s.Write("opener", "#!/bin/sh\necho \"$1\" >>opened\n"), "bin/xdg-open")
	s.Env = append(s.Env, "PATH="+s.Path("bin")+":/usr/bin:/bin")
	app := s.OpenApp()
	app.Page().Button("Attach a project").Await()

	link := "http://127.0.0.1:" + s.freePort() + "/?a=1&b=2"
	app.Evaluate(nil, `for (const href of arguments) document.body.appendChild(Object.assign(document.createElement("a"), {href})).click()`,
		"file://"+s.Path("opener"), link)
	s.Await("the browser", func() bool { return s.Run("sh", "-c", "touch opened; cat opened") == link })
	app.Page().Button("Attach a project").Await()

	var ran bool
	app.Evaluate(&ran, `addEventListener("securitypolicyviolation", (event) => event.stopImmediatePropagation(), true);
		document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
		return window.ran === true`)
	if ran {
		t.Error("an inline script ran")
	}
}

func TestAnEngineThatCannotOpenIsExplained(t *testing.T) {
	s := NewDesk(t).OpenDisplay()
	s.Env = append(s.Env, "ROPEWALK_HOME="+s.Write("file", ""))
	app := s.OpenApp()
	app.Page().Saying("Set ROPEWALK_HOME to a folder").Await()
	app.Close()
	app.AwaitSuccess()
}

func TestNoDisplayIsExplained(t *testing.T) {
	d := NewDesk(t)
	d.Start(nil, d.Binary("ropewalk")).Line("Ropewalk's window needs a display")
}
