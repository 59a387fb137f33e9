package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"ropewalk/backend/fault"
)

// LookPath finds a program on the app's PATH.
func LookPath(name string) (string, error) {
	return findProgram(name, os.Getenv("PATH"), "")
}

// findProgram searches the child's PATH, where os/exec would search the app's. It skips relative entries, which
// would let a worktree supply the program.
func findProgram(name, searchPath, dir string) (string, error) {
	if filepath.Base(name) != name {
		if !filepath.IsAbs(name) {
			name, _ = filepath.Abs(filepath.Join(dir, name))
		}
		found, err := exec.LookPath(name)
		if err != nil {
			return "", fault.New(CodeNoProgram, "The program %s does not exist or is not executable.", name)
		}
		return found, nil
	}
	for _, folder := range filepath.SplitList(searchPath) {
		if !filepath.IsAbs(folder) {
			continue
		}
		if found, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return found, nil
		}
	}
	return "", fault.New(CodeNoProgram, "The program %s was not found.", name).
		WithRemedy("Install it, or add its folder to PATH.")
}

// Shell returns the arguments that run a script in a POSIX shell, which on Windows is Git's.
func Shell(script string) []string {
	if runtime.GOOS != "windows" {
		return []string{"/bin/sh", "-c", script}
	}
	git, _ := LookPath("git")
	// git.exe is in Git\cmd or Git\mingw64\bin. Git\bin\sh.exe is the one that puts the POSIX tools on PATH.
	for _, up := range []string{`..\..`, `..\..\..`} {
		if shell, err := exec.LookPath(filepath.Join(git, up, "bin", "sh.exe")); err == nil {
			return []string{shell, "-c", script}
		}
	}
	return []string{"sh", "-c", script}
}

// Launch starts one of the user's own programs, such as an editor. It is not confined, and it outlives the app.
func Launch(args []string, dir string) error {
	s, err := prepare(Command{Args: args, Dir: dir})
	if err != nil {
		return err
	}
	s.cmd.SysProcAttr = detached()
	if err := s.cmd.Start(); err != nil {
		return fault.New(fault.Invalid, "%s could not be started: %v.", args[0], err)
	}
	go func() { _ = s.cmd.Wait() }()
	return nil
}
