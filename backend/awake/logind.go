//go:build !darwin && !windows

package awake

import (
	"context"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"
)

const busTimeout = 2 * time.Second

// block takes a logind inhibitor, which lasts while its file descriptor is open.
func block() (release func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), busTimeout)
	defer cancel()
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer func() { _ = bus.Close() }()
	manager := bus.Object("org.freedesktop.login1", "/org/freedesktop/login1")
	// Desktops suspend by their own timers, which only "sleep" blocks. But polkit may refuse that to an ordinary user.
	for _, what := range []string{"sleep:idle", "idle"} {
		var inhibitor dbus.UnixFD
		err = manager.CallWithContext(ctx, "org.freedesktop.login1.Manager.Inhibit", 0, what, "Ropewalk", "Tickets are running", "block").Store(&inhibitor)
		if err == nil {
			syscall.CloseOnExec(int(inhibitor))
			return func() { _ = syscall.Close(int(inhibitor)) }, nil
		}
	}
	return nil, err
}
