//go:build !linux

package control

import "runtime/debug"

func slimDown() { debug.FreeOSMemory() }
