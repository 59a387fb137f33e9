package agent

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

func (a Agent) getenv(name string) string {
	return cmp.Or(a.env[name], os.Getenv(name))
}

func (a Agent) home() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(a.env["HOME"], home)
}

func (a Agent) expandHome(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		return filepath.Join(a.home(), rest)
	}
	return path
}

func (a Agent) folderPath(f folder) string {
	return filepath.Join(cmp.Or(a.getenv(f.variable), filepath.Join(a.home(), f.home)), f.name)
}

func (a Agent) ownPaths() []string {
	var paths []string
	for _, f := range a.profile.folders {
		paths = append(paths, a.folderPath(f))
	}
	if home, given := a.ownHome(); given {
		paths = append(paths, home)
	}
	return append(paths, slices.DeleteFunc(slices.Clone(a.states), func(folder string) bool { return a.exposedBy(folder, "") != "" })...)
}

// exposedBy names what an agent must never write, but could through this state folder.
func (a Agent) exposedBy(folder, checkout string) string {
	users, _ := os.UserHomeDir()
	overlaps := func(other string) bool {
		return other != "" && (disk.Holds(folder, other) || disk.Holds(other, folder))
	}
	switch {
	case disk.Holds(folder, users):
		return "your home folder"
	case overlaps(a.data):
		return "Ropewalk's data folder"
	case overlaps(checkout):
		return "the project's checkout"
	}
	return ""
}

func (a Agent) makeStates(checkout string) error {
	for _, folder := range a.states {
		if exposed := a.exposedBy(folder, checkout); exposed != "" {
			return fault.New(fault.Invalid, "Its state folder %s would let it write in %s.", folder, exposed).
				WithRemedy("Under its state in config.yaml, list only folders of its own.")
		}
		if !disk.Exists(folder) {
			if err := os.MkdirAll(folder, 0o700); err != nil {
				return fault.New(fault.Refused, "Its state folder %s could not be made: %v.", folder, errors.Unwrap(err))
			}
		}
	}
	return nil
}

// ownHome is the home folder that the user set aside for an unknown agent, which may keep its state anywhere in it.
func (a Agent) ownHome() (string, bool) {
	home := a.env["HOME"]
	users, _ := os.UserHomeDir()
	return home, a.profile.name == "" && filepath.IsAbs(home) && !disk.Holds(home, users) && !disk.Holds(home, a.data)
}

// state protects the folder's settings. The sandbox puts an empty file in place of a missing one, and an empty .env
// would keep the agent from falling back on ~/.env.
func (a Agent) state(f folder) sandbox.State {
	state := sandbox.State{Path: a.folderPath(f), ReadOnly: slices.Concat(f.settings, ownCode(a.folderPath(f)))}
	if f.readsHomeEnv && disk.Exists(filepath.Join(a.home(), ".env")) && !disk.Exists(filepath.Join(state.Path, ".env")) {
		state.ReadOnly = slices.DeleteFunc(state.ReadOnly, func(name string) bool { return name == ".env" })
	}
	return state
}

// ownCode lists what the user has added to an agent's folder for its settings to run, such as a status line script.
func ownCode(folder string) []string {
	var names []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && info.Mode()&0o100 != 0 ||
			slices.Contains([]string{"bin", "scripts", "node_modules"}, entry.Name()) ||
			slices.Contains([]string{".sh", ".js", ".mjs", ".cjs", ".ts", ".py", ".toml"}, filepath.Ext(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// seed writes the missing files that the sandbox keeps the agent from writing itself.
func (a Agent) seed() error {
	for _, f := range a.profile.folders {
		for name, text := range f.seeds {
			if path := filepath.Join(a.folderPath(f), name); !disk.Exists(path) {
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// sandboxed is the command that starts the agent at a site, without its streams.
func (a Agent) sandboxed(site sandbox.Site, readOnly bool) sandbox.Command {
	own := a.ownPaths()
	site.Hidden = slices.DeleteFunc(slices.Concat(site.Hidden, a.credentials), func(path string) bool {
		return slices.Contains(own, path)
	})
	command := sandbox.Command{Args: a.command, Site: &site, Dir: site.Worktree, PassEnv: a.profile.passEnv, ReadOnly: readOnly}

	// Our MCP server is on loopback, where a proxy cannot reach it.
	direct := strings.Trim(cmp.Or(a.getenv("NO_PROXY"), a.getenv("no_proxy"))+",127.0.0.1", ",")
	command.Env = map[string]string{"NO_PROXY": direct, "no_proxy": direct}
	maps.Copy(command.Env, a.profile.env)
	if readOnly {
		maps.Copy(command.Env, a.profile.readOnlyEnv)
	}
	for _, f := range a.profile.folders {
		if value := a.getenv(f.variable); value != "" {
			command.Env[f.variable] = value
		}
		if !f.readOnly {
			command.States = append(command.States, a.state(f))
		}
	}
	if home, given := a.ownHome(); given && !disk.Holds(home, site.Checkout) {
		command.States = append(command.States, sandbox.State{Path: home})
	}
	for _, folder := range a.states {
		command.States = append(command.States, sandbox.State{Path: folder})
	}
	maps.Copy(command.Env, a.env)
	if a.profile.passwordEnv != "" {
		command.Env[a.profile.passwordEnv] = rand.Text()
	}
	return command
}
