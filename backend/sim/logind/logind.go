// Package logind is a stand-in for systemd-logind's inhibitors, on a private D-Bus.
package logind

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/godbus/dbus/v5"
)

// The socket is not in the caller's folder, whose path may be too long for one.
const configuration = `<busconfig>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`

// Bus is a running dbus-daemon with the stand-in on it.
type Bus struct {
	// Address is the value for DBUS_SYSTEM_BUS_ADDRESS.
	Address string
	// RefuseSleep answers as polkit does to a user who may block only idling.
	RefuseSleep atomic.Bool

	daemon     *exec.Cmd
	connection *dbus.Conn
	mu         sync.Mutex
	inhibitors []*inhibitor
}

// inhibitor is a pipe, as in logind: it is held until every copy of the writing end is closed.
type inhibitor struct {
	what string
	pipe *os.File
}

// Start runs the bus, with its configuration in dir.
func Start(dir string) (*Bus, error) {
	path := filepath.Join(dir, "logind-bus.conf")
	if err := os.WriteFile(path, []byte(configuration), 0o600); err != nil {
		return nil, err
	}
	bus := &Bus{daemon: exec.CommandContext(context.Background(), "dbus-daemon", "--nofork", "--print-address", "--config-file="+path)}
	output, err := bus.daemon.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := bus.daemon.Start(); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err == nil {
		bus.Address = strings.TrimSpace(line)
		err = bus.serve()
	}
	if err != nil {
		bus.Close()
		return nil, fmt.Errorf("start the private bus: %w", err)
	}
	return bus, nil
}

// serve answers calls itself rather than exporting a method, to close its copy of a pipe once the reply has gone.
func (b *Bus) serve() (err error) {
	if b.connection, err = dbus.Connect(b.Address); err != nil {
		return err
	}
	if _, err := b.connection.RequestName("org.freedesktop.login1", dbus.NameFlagDoNotQueue); err != nil {
		return err
	}
	messages := make(chan *dbus.Message, 64)
	b.connection.Eavesdrop(messages)
	go func() {
		for message := range messages {
			if message.Type == dbus.TypeMethodCall {
				b.inhibit(message)
			}
		}
	}()
	return nil
}

func (b *Bus) inhibit(call *dbus.Message) {
	var what, who, why, mode string
	valid := dbus.Store(call.Body, &what, &who, &why, &mode) == nil && mode == "block" &&
		call.Headers[dbus.FieldPath].Value() == dbus.ObjectPath("/org/freedesktop/login1") &&
		call.Headers[dbus.FieldInterface].Value() == "org.freedesktop.login1.Manager" &&
		call.Headers[dbus.FieldMember].Value() == "Inhibit"
	reply := &dbus.Message{Type: dbus.TypeError, Headers: map[dbus.HeaderField]dbus.Variant{
		dbus.FieldDestination: call.Headers[dbus.FieldSender],
		dbus.FieldReplySerial: dbus.MakeVariant(call.Serial()),
		dbus.FieldErrorName:   dbus.MakeVariant("org.freedesktop.DBus.Error.AccessDenied"),
	}}
	if valid && (!b.RefuseSleep.Load() || !strings.Contains(what, "sleep")) {
		if reader, writer, err := os.Pipe(); err == nil {
			defer func() { _ = writer.Close() }()
			b.watch(&inhibitor{what, reader})
			reply.Type, reply.Body = dbus.TypeMethodReply, []any{dbus.UnixFD(writer.Fd())}
			reply.Headers[dbus.FieldSignature] = dbus.MakeVariant(dbus.SignatureOf(reply.Body...))
			delete(reply.Headers, dbus.FieldErrorName)
		}
	}
	b.connection.Send(reply, nil)
}

func (b *Bus) watch(held *inhibitor) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inhibitors = append(b.inhibitors, held)
	go func() {
		_, _ = io.Copy(io.Discard, held.pipe)
		_ = held.pipe.Close()
		b.mu.Lock()
		defer b.mu.Unlock()
		b.inhibitors = slices.DeleteFunc(b.inhibitors, func(other *inhibitor) bool { return other == held })
	}()
}

// Blocked lists what each inhibitor blocks, such as "sleep:idle". A release shows a moment after it happens.
func (b *Bus) Blocked() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	var blocked []string
	for _, held := range b.inhibitors {
		blocked = append(blocked, held.what)
	}
	return blocked
}

// Inhibitors counts the inhibitors that are held. It fails if the bus has ended.
func (b *Bus) Inhibitors() (int, error) {
	if !b.connection.Connected() {
		return 0, dbus.ErrClosed
	}
	return len(b.Blocked()), nil
}

// Close ends the bus.
func (b *Bus) Close() {
	if b.connection != nil {
		_ = b.connection.Close()
	}
	_ = b.daemon.Process.Signal(syscall.SIGTERM)
	_ = b.daemon.Wait()
}
