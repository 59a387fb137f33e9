//go:build unix

package scenarios

import (
	"context"
	"errors"
	"sync"

	"ropewalk/backend/control"
)

var speakAsRope = sync.OnceFunc(func() { control.Version = "1.0.0-scenario" })

// call asks the running engine what the window would, and prints the answer.
func (s story) call(args []string) {
	speakAsRope()
	conn, err := control.Connect(context.Background(), s.Getenv("ROPEWALK_HOME"), control.Brief)
	s.Check(err)
	answer, err := conn.Invoke(context.Background(), args[0], []byte(args[1]))
	s.Check(errors.Join(err, conn.Close()))
	_, err = s.Stdout().Write(answer)
	s.Check(err)
}
