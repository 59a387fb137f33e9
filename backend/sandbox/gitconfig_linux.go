package sandbox

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"

	"golang.org/x/sys/unix"
)

// gitTokens matches the credentials in a URL, keeping its scheme, and the settings that hold nothing else.
var gitTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)(https?://)[^/@\s]+@|^[ \t]*(?:extraheader|[a-z-]*token|[a-z]*pass(?:word)?)[ \t]*=.*$`)
})

// coverGitTokens returns mounts that lay a copy without tokens over each git configuration that has some. The files
// cannot just be hidden, because git needs the rest.
func (p policy) coverGitTokens(cmd *exec.Cmd, gitDir string) ([]string, error) {
	home, _ := os.UserHomeDir()
	var mounts []string
	for _, path := range []string{
		filepath.Join(gitDir, "config"), filepath.Join(home, ".gitconfig"), os.Getenv("GIT_CONFIG_GLOBAL"),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config"),
	} {
		path, ok := resolve(path)
		text, _ := os.ReadFile(path)
		if !ok || p.at(path) != readable || !gitTokens().Match(text) {
			continue
		}
		fd, err := unix.MemfdCreate("config", unix.MFD_CLOEXEC)
		if err != nil {
			return nil, err
		}
		clean := os.NewFile(uintptr(fd), "config")
		mounts = append(mounts, "--ro-bind-data", passFile(cmd, clean), path)
		if _, err := clean.WriteAt(gitTokens().ReplaceAll(text, []byte("$1")), 0); err != nil {
			return nil, err
		}
	}
	return mounts, nil
}
