//go:build unix

package scenarios

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const nobody = 65534

// ordinaryUser gives the story's folder, and copies of the programs, to a user without root's powers. An ordinary user
// who runs the tests has nothing to give up.
func (s story) ordinaryUser([]string) {
	if os.Geteuid() != 0 {
		return
	}
	bin := s.path("programs")
	s.Check(os.CopyFS(bin, os.DirFS(s.bin)))
	s.Check(write(s.path("data/config.yaml"), strings.ReplaceAll(s.ReadFile(s.path("data/config.yaml")), s.bin, bin)))
	s.Setenv("PATH", strings.Replace(s.Getenv("PATH"), s.bin, bin, 1))
	s.Check(os.Chmod(filepath.Dir(s.work), 0o755))
	s.Check(filepath.WalkDir(s.work, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, nobody, nobody)
	}))
	s.bin, s.user = bin, &syscall.Credential{Uid: nobody, Gid: nobody}
}

// without makes a sandbox fail as it does where the system blocks it.
func (s story) without(args []string) {
	switch args[0] {
	case "bubblewrap":
		s.exec("sh", "-ec", `mkdir -p $WORK/blocked; ln -s /bin/false $WORK/blocked/bwrap`)
		s.Setenv("PATH", s.path("blocked")+":"+s.Getenv("PATH"))
	case "landlock":
		s.wrapper = append(s.wrapper, filepath.Join(s.bin, "ropewalk-sim"), "without-landlock")
	default:
		s.Fatalf("usage: without bubblewrap|landlock")
	}
}

// capMemory limits what each later rope, and each of its children, may allocate.
func (s story) capMemory(args []string) {
	s.wrapper = append(s.wrapper, "sh", "-c", `ulimit -d $(($0 * 1024)) && exec "$@"`, args[0])
}

// refused wants rope to fail within a second. That is processor time, which a busy machine does not stretch.
func (s story) refused(args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	command := s.command(ctx, append([]string{"rope"}, args[1:]...)...)
	printed, _ := command.CombinedOutput()
	state := command.ProcessState
	if state.ExitCode() != 1 || !strings.Contains(string(printed), args[0]) {
		s.Fatalf("want a refusal that says %q, got %v: %.2000s", args[0], state, printed)
	}
	if took := state.UserTime() + state.SystemTime(); took > time.Second {
		s.Fatalf("the refusal took %v", took)
	}
}
