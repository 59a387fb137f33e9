// Command ropewalk is the desktop app.
package main

import (
	"fmt"
	"os"

	"ropewalk/app"
	"ropewalk/backend/run"
	"ropewalk/backend/sandbox"
)

func main() {
	sandbox.Main()
	run.Main()
	if err := app.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
