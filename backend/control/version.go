package control

import (
	"runtime/debug"
	"strings"

	"ropewalk/backend/fault"
)

// Version names this build. The Makefile sets it; a plain go build takes the module's version.
var Version string

func init() {
	if Version != "" {
		return
	}
	Version = "dev"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		Version = strings.TrimPrefix(info.Main.Version, "v")
	}
}

func mismatch(running, own string) *fault.Error {
	return fault.New(VersionMismatch, "Ropewalk %s is running, and this program is Ropewalk %s.", running, own).
		WithRemedy("Quit the one that is running, or use the program that came with it.")
}
