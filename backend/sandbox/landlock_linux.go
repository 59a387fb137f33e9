package sandbox

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// enforceWithLandlock restricts this process. Landlock can only grant, and a grant covers all beneath it. So a
// folder that holds something hidden is granted entry by entry, and nothing in a writable folder can be read-only.
func (p policy) enforceWithLandlock() error {
	p.rules["/dev"] = hidden
	rules := []landlock.Rule{
		landlock.PathAccess(ll.AccessFSReadDir, "/"),
		landlock.RWFiles("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx").
			WithIoctlDev().IgnoreIfMissing(),
		landlock.RWDirs("/dev/pts", "/dev/shm").WithIoctlDev().IgnoreIfMissing(),
	}
	rules = append(rules, p.readGrants("/", true)...)
	for path, a := range p.rules {
		switch {
		case a == readable:
			rules = append(rules, p.readGrants(path, isFolder(path))...)
		case a == writable && isFolder(path):
			rules = append(rules, landlock.RWDirs(path).WithRefer().WithResolveUnix())
		case a == writable:
			rules = append(rules, landlock.RWFiles(path).WithResolveUnix())
		}
	}
	// Files and scopes share one ruleset: a second would forbid moving files between folders.
	const allFileRights = ll.AccessFSResolveUnix<<1 - 1
	config := landlock.MustConfig(landlock.AccessFSSet(allFileRights), landlock.ScopedSet(ll.ScopeAbstractUnixSocket|ll.ScopeSignal))
	if err := config.BestEffort().Restrict(rules...); err != nil {
		return err
	}
	return dropCapabilities()
}

func (p policy) readGrants(path string, folder bool) []landlock.Rule {
	if !folder {
		return []landlock.Rule{landlock.ROFiles(path).WithResolveUnix().IgnoreIfMissing()}
	}
	if !slices.ContainsFunc(p.ordered(), func(inner string) bool { return p.rules[inner] == hidden && within(inner, path) }) {
		return []landlock.Rule{landlock.RODirs(path).WithResolveUnix().IgnoreIfMissing()}
	}
	var rules []landlock.Rule
	entries, _ := os.ReadDir(path) // what cannot be listed stays closed
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		if _, ruled := p.rules[inner]; !ruled && entry.Type()&os.ModeSymlink == 0 {
			rules = append(rules, p.readGrants(inner, entry.IsDir())...)
		}
	}
	return rules
}

// dropCapabilities leaves root only its power over file permissions, which Landlock overrules.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	kept := sets[0].Permitted & (1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER)
	sets = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	return unix.Capset(&header, &sets[0])
}
