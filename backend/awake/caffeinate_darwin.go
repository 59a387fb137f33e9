package awake

import (
	"context"
	"os"
	"strconv"

	"ropewalk/backend/sandbox"
)

// block runs caffeinate, which also ends by itself when this process does.
func block() (release func(), err error) {
	process, err := sandbox.Start(context.Background(), sandbox.Command{
		Args: []string{"/usr/bin/caffeinate", "-i", "-w", strconv.Itoa(os.Getpid())},
	})
	if err != nil {
		return nil, err
	}
	return process.Stop, nil
}
