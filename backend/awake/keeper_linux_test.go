package awake

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/logind"
)

func startBus(t *testing.T) *logind.Bus {
	t.Helper()
	bus, err := logind.Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bus.Close)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.Address)
	return bus
}

func hold(t *testing.T, keeper *Keeper, on bool, bus *logind.Bus, want ...string) {
	t.Helper()
	if err := keeper.Hold(on); err != nil {
		t.Fatal(fault.From(err).Detail)
	}
	for deadline := time.Now().Add(10 * time.Second); !slices.Equal(bus.Blocked(), want); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("blocked %v, want %v", bus.Blocked(), want)
		}
	}
	if count, err := bus.Inhibitors(); err != nil || count != len(want) {
		t.Fatalf("%d inhibitors, %v", count, err)
	}
}

func TestOneBlockForAsLongAsItIsHeld(t *testing.T) {
	bus, keeper := startBus(t), &Keeper{}
	hold(t, keeper, false, bus)
	hold(t, keeper, true, bus, "sleep:idle")
	// A child that inherited the inhibitor would keep it after the release.
	child, err := sandbox.Start(t.Context(), sandbox.Command{Args: []string{"sleep", "600"}})
	if err != nil {
		t.Fatal(err)
	}
	defer child.Stop()
	hold(t, keeper, true, bus, "sleep:idle")
	hold(t, keeper, false, bus)
}

func TestIdleIsBlockedWhenSleepIsRefused(t *testing.T) {
	bus, keeper := startBus(t), &Keeper{}
	bus.RefuseSleep.Store(true)
	hold(t, keeper, true, bus, "idle")
	hold(t, keeper, false, bus)
}

func TestWithoutABusItSaysSoAndTriesAgainNextTime(t *testing.T) {
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	keeper := &Keeper{}
	if err := keeper.Hold(true); !fault.Is(err, CodeUnavailable) {
		t.Fatalf("got %v", err)
	}
	bus := startBus(t)
	hold(t, keeper, false, bus)
	hold(t, keeper, true, bus, "sleep:idle")
	hold(t, keeper, false, bus)
}
