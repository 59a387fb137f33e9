// Package turn queues the work that this process must do one at a time.
package turn

import (
	"context"
	"sync"
)

// queues holds a one-place queue for each name.
var queues sync.Map

// Take waits until nobody else has the named turn. Release may be called more than once.
func Take(ctx context.Context, name string) (release func(), err error) {
	stored, _ := queues.LoadOrStore(name, make(chan struct{}, 1))
	queue, _ := stored.(chan struct{})
	select {
	case queue <- struct{}{}:
		return sync.OnceFunc(func() { <-queue }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
