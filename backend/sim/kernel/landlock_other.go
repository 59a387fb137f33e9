//go:build !linux

package kernel

import "errors"

func withoutLandlock([]string) error { return errors.ErrUnsupported }
