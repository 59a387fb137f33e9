// Package awake keeps the machine from idle sleep.
package awake

import (
	"sync"

	"ropewalk/backend/fault"
)

// CodeUnavailable is the fault code for a system that will not stay awake.
const CodeUnavailable = "keep_awake_unavailable"

// Keeper holds at most one block on idle sleep, which ends with the process at the latest. The zero value is ready.
type Keeper struct {
	mu      sync.Mutex
	wanted  bool
	release func()
	failure error
}

// Hold takes or releases the block. Repeating a call costs nothing: after a failure, the system is asked again only
// once Hold has been switched off and on.
func (k *Keeper) Hold(on bool) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if on == k.wanted {
		return k.failure
	}
	if k.release != nil {
		k.release()
	}
	k.wanted, k.release, k.failure = on, nil, nil
	if on {
		var err error
		if k.release, err = block(); err != nil {
			k.failure = fault.New(CodeUnavailable, "Ropewalk cannot keep this machine awake.").
				WithRemedy("Switch off automatic sleep in the system's settings while tickets run.").WithDetail(err.Error())
		}
	}
	return k.failure
}
