// Command ropewalk-bridge serves the built front end to a browser, over the real backend. It is for tests only.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"ropewalk/app/session"
	"ropewalk/backend/control"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
)

func main() {
	sandbox.Main()
	run.Main()
	dist := flag.String("dist", "frontend/dist", "the built front end")
	port := flag.Int("port", 0, "the loopback port; 0 takes a free one")
	flag.Parse()
	if err := serve(*dist, *port); err != nil {
		log.Fatal(err)
	}
}

func serve(dist string, port int) error {
	ctx, quit := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer quit()
	data, err := control.DataFolder()
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return err
	}
	b := &bridge{dist: dist, host: listener.Addr().String(), quit: quit}
	b.session = session.Open(data, b.statusChanged)
	b.session.Status() // a test may run rope as soon as it has the address
	server := &http.Server{Handler: b.routes(), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	fmt.Println("http://" + b.host)
	<-ctx.Done()
	return errors.Join(b.session.Close(), server.Close())
}
