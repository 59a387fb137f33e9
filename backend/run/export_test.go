package run

import "time"

func (r *Runner) SetIdleLimit(limit time.Duration) { r.pool.idleLimit = limit }
