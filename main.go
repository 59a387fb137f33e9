// Command ropewalk is the desktop app.
package main

import (
	"fmt"
	"os"
	"slices"

	"ropewalk/app"
	"ropewalk/backend/control"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
)

func main() {
	sandbox.Main()
	run.Main()
	if slices.Contains(os.Args[1:], "--version") {
		fmt.Println("ropewalk version", control.Version)
		return
	}
	if err := app.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
