//go:build !windows

package sandbox

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/disk"
)

type access int

const (
	hidden access = iota
	readable
	writable
)

// policy says what a confined command may do with each path. The deepest rule wins, and the rest is readable.
// Each mechanism translates it. Its paths exist and hold no links.
type policy struct {
	rules map[string]access
	// links are the links in hidden folders that the command needs, with their targets.
	links map[string]string
}

const sharedTemp = "/tmp"

func newPolicy(c Command, env environment) policy {
	p := policy{rules: map[string]access{}, links: map[string]string{}}
	site := c.Site
	p.set(hidden, sharedTemp)
	p.revealNamedTemp(c, env)
	p.set(hidden, site.Checkout, site.Data)
	p.reveal(site.GitDir, filepath.Join(site.Data, "agents"))
	p.revealProgram(c)
	p.set(hidden, secretPaths()...)
	p.set(hidden, slices.DeleteFunc(slices.Clone(site.Hidden), func(path string) bool {
		return slices.ContainsFunc(c.States, func(state State) bool { return within(path, state.Path) })
	})...)
	p.revealRuntimeTools(env)
	p.reveal(slices.Concat(c.Readable, site.Readable, site.Writable)...)
	if p.reveal(site.Tools); site.Installs {
		p.set(writable, site.Tools)
	}
	p.set(writable, site.Worktree, site.Temp, site.Cache)
	if c.ReadOnly {
		p.set(readable, site.Worktree)
	}
	p.set(writable, slices.Concat(c.Writable, site.Writable)...)
	for _, state := range c.States {
		p.addState(state)
	}
	p.protect(site.GitDir)
	p.protect(filepath.Join(site.Worktree, ".git"))
	return p
}

func (p policy) set(a access, paths ...string) {
	for _, path := range paths {
		if target, ok := resolve(path); ok && target != "/" {
			p.rules[target] = a
		}
	}
}

// at returns the access to a path that holds no links.
func (p policy) at(path string) access {
	for ; path != "/"; path = filepath.Dir(path) {
		if a, ok := p.rules[path]; ok {
			return a
		}
	}
	return readable
}

// ordered lists the rules' paths, each folder before its contents.
func (p policy) ordered() []string { return slices.Sorted(maps.Keys(p.rules)) }

// reveal makes hidden paths readable.
func (p policy) reveal(paths ...string) {
	for _, path := range paths {
		target, ok := resolve(path)
		if !ok {
			continue
		}
		if p.at(target) == hidden {
			p.rules[target] = readable
		}
		if folder, ok := resolve(filepath.Dir(path)); ok && filepath.Join(folder, filepath.Base(path)) != target {
			p.links[filepath.Join(folder, filepath.Base(path))] = target
		}
	}
}

// protect makes a writable path read-only. It never reveals one, so a planted link gains nothing.
func (p policy) protect(path string) {
	target, ok := resolve(path)
	if !ok || p.at(target) != writable {
		return
	}
	p.rules[target] = readable
	// A folder with a rule of its own cannot be renamed, which would carry the protected path away.
	for folder := filepath.Dir(target); p.at(folder) == writable; folder = filepath.Dir(folder) {
		p.rules[folder] = writable
	}
}

func (p policy) addState(state State) {
	p.set(writable, state.Path)
	for _, path := range state.ReadOnly {
		if !filepath.IsAbs(path) {
			path = filepath.Join(state.Path, path)
		}
		if !disk.Exists(path) {
			makePlaceholder(state.Path, path)
		}
		p.protect(path)
	}
}

// makePlaceholder gives up quietly: where the app cannot create the path, its child cannot either.
func makePlaceholder(state, path string) {
	root, err := os.OpenRoot(state)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	name, _ := filepath.Rel(state, path)
	if !namesFile(name) {
		_ = root.MkdirAll(name, 0o700)
		return
	}
	var content []byte
	if strings.HasPrefix(filepath.Ext(name), ".json") {
		content = []byte("{}\n")
	}
	_ = root.MkdirAll(filepath.Dir(name), 0o700)
	_ = root.WriteFile(name, content, 0o600)
}

// revealNamedTemp keeps visible each top-level entry of /tmp that holds something the command names.
func (p policy) revealNamedTemp(c Command, env environment) {
	temp, _ := resolve(sharedTemp)
	texts := slices.Concat(c.Args, slices.Collect(maps.Values(env)), c.Readable, c.Writable,
		[]string{c.Site.Worktree, c.Site.Checkout, c.Site.GitDir, c.Site.Data})
	for _, state := range c.States {
		texts = append(texts, state.Path)
	}
	if program, ok := resolve(c.Args[0]); ok {
		texts = append(texts, program)
	}
	names := map[string]bool{}
	for _, text := range texts {
		for _, rest := range strings.Split(text, sharedTemp+"/")[1:] {
			name, _, _ := strings.Cut(rest, "/")
			names[name] = true
			if end := strings.IndexAny(name, " \t\n:;,'\"()|&<>"); end >= 0 {
				names[name[:end]] = true
			}
		}
	}
	for name := range names {
		// A link in /tmp may be anyone's, and must not open what it points to.
		if path := filepath.Join(temp, name); filepath.Dir(path) == temp {
			if target, ok := resolve(path); ok && target == path {
				p.rules[path] = readable
			} else if ok {
				p.links[path] = target
			}
		}
	}
}

// revealProgram lets a program or script in a hidden folder start, with the packages installed around it.
func (p policy) revealProgram(c Command) {
	for _, arg := range c.Args {
		if _, value, found := strings.Cut(arg, "="); found && strings.HasPrefix(arg, "-") {
			arg = value
		}
		arg = filepath.Clean(arg)
		plantable := within(arg, c.Site.Worktree) || within(arg, c.Site.Temp) || within(arg, c.Site.Cache)
		target, ok := resolve(arg)
		if info, err := os.Stat(target); !ok || plantable || err != nil || !info.Mode().IsRegular() {
			continue
		}
		for _, path := range []string{arg, target} {
			if project, _, found := strings.Cut(path, "/node_modules/"); found {
				p.reveal(filepath.Join(project, "node_modules"))
			}
			if venv := filepath.Dir(filepath.Dir(path)); disk.Exists(filepath.Join(venv, "pyvenv.cfg")) {
				p.reveal(venv)
			}
		}
		p.reveal(arg)
	}
}

// revealRuntimeTools follows the links that Node version managers put on PATH from the hidden runtime folder.
func (p policy) revealRuntimeTools(env environment) {
	for _, folder := range filepath.SplitList(env.get("PATH")) {
		if target, ok := resolve(folder); ok && within(folder, cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), "/run/user")) && target != folder {
			p.links[folder] = target
		}
	}
}

func resolve(path string) (string, bool) {
	if !filepath.IsAbs(path) || !disk.Exists(path) {
		return "", false
	}
	target, err := filepath.EvalSymlinks(path)
	return target, err == nil
}

// within reports whether path is the folder or inside it.
func within(path, folder string) bool {
	return folder != "" && (path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/"))
}
