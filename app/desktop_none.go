//go:build !production && !dev

package app

import "ropewalk/backend/fault"

// prepareDesktop stands in a build without Wails's tags, which has no toolkit.
func prepareDesktop() (dark bool, err error) {
	return false, fault.New(fault.Refused, "This build of Ropewalk has no window.").WithRemedy("Build it with make build.")
}
