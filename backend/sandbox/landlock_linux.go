package sandbox

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	rules = append(rules, p.grants("/", true, readable)...)
	for path, a := range p.rules {
		rules = append(rules, p.grants(path, isFolder(path), a)...)
	}
	// Files and scopes share one ruleset: a second would forbid moving files between folders.
	config := landlock.Config{HandledAccessFS: landlock.V9.HandledAccessFS, Scoped: landlock.V9.Scoped}
	if err := config.BestEffort().Restrict(rules...); err != nil {
		return err
	}
	return dropCapabilities()
}

func (p policy) grants(path string, folder bool, a access) []landlock.Rule {
	switch {
	case a == hidden:
		return nil
	case !folder || !p.hidesWithin(path):
		return []landlock.Rule{grant(path, folder, a).WithResolveUnix().IgnoreIfMissing()}
	}
	var rules []landlock.Rule
	entries, err := os.ReadDir(path)
	if err != nil {
		entries = p.waysThrough(path)
	}
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		if _, ruled := p.rules[inner]; !ruled && entry.Type()&os.ModeSymlink == 0 {
			rules = append(rules, p.grants(inner, entry.IsDir(), a)...)
		}
	}
	return rules
}

// waysThrough stands in for the entries of a folder that cannot be listed, as /home on some systems. It has those that
// lead to a rule, and the others stay closed.
func (p policy) waysThrough(folder string) []fs.DirEntry {
	ways := map[string]fs.DirEntry{}
	for path := range p.rules {
		if rest, inside := strings.CutPrefix(path, folder+"/"); inside {
			name, _, _ := strings.Cut(rest, "/")
			if info, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				ways[name] = fs.FileInfoToDirEntry(info)
			}
		}
	}
	return slices.Collect(maps.Values(ways))
}

func (p policy) hidesWithin(folder string) bool {
	for path, a := range p.rules {
		if a == hidden && within(path, folder) {
			return true
		}
	}
	return false
}

func grant(path string, folder bool, a access) landlock.FSRule {
	switch {
	case a == writable && folder:
		return landlock.RWDirs(path).WithRefer()
	case a == writable:
		return landlock.RWFiles(path)
	case folder:
		return landlock.RODirs(path)
	}
	return landlock.ROFiles(path)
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
