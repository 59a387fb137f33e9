package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"time"
)

// streams copies a child's input and output. os/exec would do it, but it waits for its copies, and a reader or
// writer that is stuck must not hold up Stop.
type streams struct {
	ours, childs []*os.File
	copies       []*outputCopy
	tail         tail
}

type outputCopy struct {
	done chan struct{}
	err  error
}

func connect(cmd *exec.Cmd, c Command) (*streams, error) {
	s := &streams{}
	var inErr, outErr, errErr error
	cmd.Stdin, inErr = s.input(c.Stdin)
	stderr := io.Writer(&s.tail)
	if c.Stderr != nil {
		stderr = io.MultiWriter(stderr, c.Stderr)
	}
	cmd.Stderr, errErr = s.output(stderr)
	if c.Stdout != nil && reflect.ValueOf(c.Stdout).Comparable() && c.Stdout == c.Stderr {
		cmd.Stdout = cmd.Stderr // one pipe keeps the order
	} else {
		cmd.Stdout, outErr = s.output(c.Stdout)
	}
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		s.closeChildEnds()
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *streams) input(from io.Reader) (io.Reader, error) {
	if _, isFile := from.(*os.File); isFile || from == nil {
		return from, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.ours, s.childs = append(s.ours, w), append(s.childs, r)
	go func() {
		_, _ = io.Copy(w, from) // a child need not read all of its input
		_ = w.Close()
	}()
	return r, nil
}

func (s *streams) output(to io.Writer) (io.Writer, error) {
	if _, isFile := to.(*os.File); isFile || to == nil {
		return to, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	copying := &outputCopy{done: make(chan struct{})}
	s.ours, s.childs, s.copies = append(s.ours, r), append(s.childs, w), append(s.copies, copying)
	go func() {
		defer close(copying.done)
		_, copying.err = io.Copy(to, r)
		_ = r.Close()
	}()
	return w, nil
}

// drain reports whether all output was written within the limit.
func (s *streams) drain(limit time.Duration, giveUp <-chan struct{}) bool {
	timeout := time.After(limit)
	for _, copying := range s.copies {
		select {
		case <-copying.done:
		case <-timeout:
			return false
		case <-giveUp:
			return false
		}
	}
	return true
}

// writeError may be called once the output has drained.
func (s *streams) writeError() error {
	for _, copying := range s.copies {
		if copying.err != nil {
			return copying.err
		}
	}
	return nil
}

func (s *streams) closeChildEnds() { closeAll(s.childs) }
func (s *streams) close()          { closeAll(s.ours) }

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

const tailSize = 16 << 10

// tail keeps the last bytes written to it.
type tail struct{ bytes []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.bytes = append(t.bytes, p...)
	if extra := len(t.bytes) - tailSize; extra > 0 {
		t.bytes = t.bytes[:copy(t.bytes, t.bytes[extra:])]
	}
	return len(p), nil
}

func (t *tail) String() string { return strings.ToValidUTF8(string(t.bytes), "\uFFFD") }
