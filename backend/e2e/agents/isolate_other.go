//go:build !linux

package agents

import "errors"

// Isolate fails here: real agents are tested only where they can be cut off from the network.
func Isolate(...string) error {
	return errors.New("testing real agents needs Linux's network namespaces")
}
