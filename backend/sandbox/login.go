package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

const loginTimeout = 5 * time.Second

var loginOnce sync.Once

// ImportLoginEnv adds what the user's shell start-up files set, which a desktop launcher leaves out. Variables that
// are already set keep their values, and PATH is merged. Only the first call does anything.
func ImportLoginEnv(ctx context.Context) {
	if runtime.GOOS != "windows" {
		loginOnce.Do(func() { importLoginEnv(ctx) })
	}
}

func importLoginEnv(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	shell := cmp.Or(os.Getenv("SHELL"), "/bin/sh")
	adopt(shellEnv(ctx, shell, "-l", "-i"))
	if filepath.Base(shell) == "bash" {
		adopt(shellEnv(ctx, shell, "-i")) // as a login shell, bash skips ~/.bashrc
	}
}

func shellEnv(ctx context.Context, args ...string) []string {
	fence := rand.Text() // start-up files print things too
	script := "echo " + fence + "; /usr/bin/env -0; echo " + fence
	// An empty mark disowns daemons that start-up files launch, such as ssh-agent: they are the user's.
	out, err := Output(ctx, Command{Args: append(args, "-c", script), Env: map[string]string{markVariable(): ""}})
	parts := strings.Split(string(out), fence+"\n")
	if len(parts) < 3 {
		slog.Warn("the shell did not report its environment", "shell", args[0], "error", err)
		return nil
	}
	return strings.Split(parts[1], "\x00")
}

func adopt(entries []string) {
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		_, isSet := os.LookupEnv(name)
		switch {
		case name == "PATH":
			_ = os.Setenv(name, mergePaths(os.Getenv(name), value))
		case !isSet && !slices.Contains([]string{"", "_", "PWD", "OLDPWD", "SHLVL", "PS1", markVariable()}, name):
			_ = os.Setenv(name, value)
		}
	}
}

// mergePaths keeps in front whatever the user put ahead of the system's folders before starting the app. The shell's
// folders come next, so that its node wins over the system's.
func mergePaths(current, login string) string {
	own := filepath.SplitList(current)
	split := slices.IndexFunc(own, func(folder string) bool {
		return slices.Contains([]string{"/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"}, folder)
	})
	if split < 0 {
		split = len(own)
	}
	var merged []string
	for _, folder := range slices.Concat(own[:split], filepath.SplitList(login), own[split:]) {
		if folder != "" && !slices.Contains(merged, folder) {
			merged = append(merged, folder)
		}
	}
	return strings.Join(merged, string(filepath.ListSeparator))
}

// markVariable names the variable that marks a process as started by this run of the app.
var markVariable = sync.OnceValue(func() string { return "ROPEWALK_PROCESS_" + rand.Text()[:10] })
