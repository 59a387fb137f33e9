//go:build unix

package scenarios

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var buildCrashes = sync.OnceValue(func() error {
	return exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-o", binDir()+"/", "../crashes").Run()
})

// crashes gets a mount namespace, in which each life has a small disk of its own.
func (s story) crashes(args []string) {
	if s.Getenv("GITHUB") == "" {
		s.exec("sh", "-ec", "rm shop/.ropewalk.yaml; cp $FIXTURES/crashes/* .; cat settings.yaml >> data/config.yaml")
		s.planning(nil)
		s.repo([]string{"-github"})
	}
	s.Check(buildCrashes())
	unshare := []string{"unshare", "--mount"}
	if os.Geteuid() != 0 {
		unshare = append(unshare, "--map-root-user")
	}
	command := s.command(context.Background(), append(append(unshare, filepath.Join(binDir(), "crashes")), args...)...)
	// The whole matrix takes minutes, so its progress is shown as it comes.
	if command.Stdout = s.Stdout(); testing.Verbose() {
		command.Stdout = io.MultiWriter(command.Stdout, os.Stdout)
	}
	command.Stderr = s.Stderr()
	s.Check(command.Run())
}
