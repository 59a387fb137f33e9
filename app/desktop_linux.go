//go:build production || dev

package app

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean open_display(void) {
	g_set_prgname("ropewalk");
	return gtk_init_check(NULL, NULL);
}

static gboolean prefer_dark(gpointer dark) {
	g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", dark != NULL, NULL);
	return G_SOURCE_REMOVE;
}

static void prefer_dark_now(int dark) { prefer_dark(GINT_TO_POINTER(dark)); }
static void prefer_dark_soon(int dark) { g_idle_add(prefer_dark, GINT_TO_POINTER(dark)); }

// The signs that WebKitGTK reads for prefers-color-scheme.
static gboolean is_dark(void) {
	gboolean dark;
	gchar *theme;
	g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &dark, "gtk-theme-name", &theme, NULL);
	const gchar *name = g_getenv("GTK_THEME") ? g_getenv("GTK_THEME") : theme;
	dark = dark || (name && (g_str_has_suffix(name, "-dark") || g_str_has_suffix(name, "-Dark") || g_str_has_suffix(name, ":dark")));
	g_free(theme);
	return dark;
}
*/
import "C"

import (
	"context"
	"runtime"
	"time"

	"github.com/godbus/dbus/v5"

	"ropewalk/backend/fault"
)

const (
	portalSettings = "org.freedesktop.portal.Settings"
	appearance     = "org.freedesktop.appearance"
	schemeKey      = "color-scheme"
	// portalTimeout is how long the window's start waits for the portal. A later answer still applies.
	portalTimeout = 100 * time.Millisecond
)

// prepareDesktop opens the display and reports whether the system is dark. GTK 3 does not follow the desktop's
// colour scheme by itself, so this passes it on, now and whenever it changes.
func prepareDesktop() (dark bool, err error) {
	schemes := make(chan C.int, 1)
	go followScheme(schemes)
	runtime.LockOSThread()
	if C.open_display() == 0 {
		return false, fault.New(fault.Refused, "Ropewalk's window needs a display, and none could be opened.").
			WithRemedy("Start it from a desktop session, or use rope, which needs none.")
	}
	select {
	case dark, answered := <-schemes:
		if answered && dark == 1 {
			C.prefer_dark_now(dark)
		}
	case <-time.After(portalTimeout):
	}
	go func() {
		for dark := range schemes {
			C.prefer_dark_soon(dark)
		}
	}()
	return C.is_dark() != 0, nil
}

// followScheme sends 1 for dark and 0 otherwise, for as long as there is a session bus.
func followScheme(schemes chan<- C.int) {
	defer close(schemes)
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil || bus.Auth(nil) != nil || bus.Hello() != nil {
		return
	}
	defer func() { _ = bus.Close() }()
	changes := make(chan *dbus.Signal, 8)
	bus.Signal(changes)
	_ = bus.AddMatchSignal(dbus.WithMatchInterface(portalSettings), dbus.WithMatchMember("SettingChanged"),
		dbus.WithMatchArg(0, appearance), dbus.WithMatchArg(1, schemeKey))
	portal := bus.Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
	for open := true; open; _, open = <-changes {
		var scheme uint32 // 1 is dark, 2 light, and 0 no preference
		if portal.CallWithContext(context.Background(), portalSettings+".Read", 0, appearance, schemeKey).Store(&scheme) != nil {
			return
		}
		schemes <- C.int(scheme & 1)
	}
}
