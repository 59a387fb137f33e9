// Package agent finds, installs and drives coding agents over the Agent Client Protocol (ACP).
package agent

import (
	"cmp"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// Catalog holds the agents that Ropewalk knows and those that the user names.
type Catalog struct {
	Custom map[string]ticket.AgentCommand
	// Data is Ropewalk's data folder.
	Data string
}

// Agent is a program that is ready to start.
type Agent struct {
	Name, Title string

	command []string
	env     map[string]string
	// states are the folders that the user lets it write.
	states  []string
	profile profile
	data    string
	// credentials are those of every agent in the catalog.
	credentials []string
}

// Info describes an agent without starting it.
type Info struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Installed   bool   `json:"installed"`
	Custom      bool   `json:"custom"`
	Installable bool   `json:"installable"`
	Path        string `json:"path"`
	// SignIn is a sentence that says how to sign in.
	SignIn string `json:"sign_in"`
}

// names lists the user's own agents first.
func (c Catalog) names() []string {
	names := slices.Sorted(maps.Keys(c.Custom))
	for _, p := range profiles() {
		if !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return names
}

func (c Catalog) describe(name string) Agent {
	custom := c.Custom[name]
	p := profileFor(name, custom.Command)
	a := Agent{Name: name, Title: name, command: slices.Clone(custom.Command), env: custom.Env, profile: p, data: c.Data}
	for _, folder := range custom.State {
		a.states = append(a.states, filepath.Clean(a.expandHome(folder)))
	}
	if p.name == name {
		a.Title = p.title
	}
	if len(a.command) == 0 {
		a.command = p.command
	}
	return a
}

// locate prefers the user's own installation to the private one.
func (c Catalog) locate(a Agent) (path string, found bool) {
	if len(a.command) == 0 {
		return "", false
	}
	path, err := sandbox.LookPath(a.expandHome(a.command[0]))
	if err != nil && a.profile.name != "" && a.command[0] == a.profile.command[0] {
		path, err = exec.LookPath(filepath.Join(c.installDir(a.profile), "node_modules", ".bin", a.command[0]))
	}
	if err != nil {
		return "", false
	}
	path, err = filepath.Abs(path)
	return path, err == nil
}

// Find returns the agent with this name, or for "" the first one that is installed.
func (c Catalog) Find(name string) (Agent, error) {
	if name == "" {
		return c.first()
	}
	if !slices.Contains(c.names(), name) {
		return Agent{}, fault.New(CodeNoAgent, "There is no agent called %q.", name).
			WithRemedy("Choose one of %s, or add it under agents in config.yaml.", strings.Join(c.names(), ", "))
	}
	a := c.describe(name)
	path, found := c.locate(a)
	switch {
	case found:
		a.command[0], a.credentials = path, c.CredentialPaths()
		return a, nil
	case len(a.command) == 0:
		return Agent{}, fault.New(CodeNoAgent, "The agent %q has no command.", name).
			WithRemedy("Give it one in config.yaml, such as command: [my-agent, --acp].")
	case len(c.Custom[name].Command) > 0:
		return Agent{}, fault.New(CodeNoAgent, "The program %q of the agent %q was not found, or cannot be run.", a.command[0], name).
			WithRemedy("Install it, or give its full path in config.yaml, with each argument as an item of its own.")
	default:
		return Agent{}, fault.New(CodeNoAgent, "%s is not installed: the program %s was not found.", a.Title, a.command[0]).
			WithRemedy("Install it from Settings, or with: npm install -g %s", a.profile.pkg)
	}
}

func (c Catalog) first() (Agent, error) {
	// A mistake in the user's own agent must not hand their code to another provider.
	candidates := c.names()
	if len(c.Custom) > 0 {
		candidates = candidates[:len(c.Custom)]
	}
	var failure error
	for _, name := range candidates {
		a, err := c.Find(name)
		if err == nil {
			return a, nil
		}
		failure = cmp.Or(failure, err)
	}
	if len(c.Custom) > 0 {
		return Agent{}, failure
	}
	return Agent{}, fault.New(CodeNoAgent, "No coding agent was found.").
		WithRemedy("Install OpenCode, Claude Code, Codex or Gemini CLI from Settings, or name your own under agents in config.yaml.")
}

// List describes every agent, the user's own first. It starts no process.
func (c Catalog) List() []Info {
	var list []Info
	for _, name := range c.names() {
		a := c.describe(name)
		path, found := c.locate(a)
		custom := len(c.Custom[name].Command) > 0 || a.profile.name != name
		list = append(list, Info{
			Name: name, Title: a.Title, Installed: found, Custom: custom, Installable: !custom, Path: path, SignIn: a.signIn(path),
		})
	}
	return list
}

// signIn says how to sign in to the agent whose program is at path.
func (a Agent) signIn(path string) string {
	if a.profile.signIn == "" {
		return "Sign in with the agent's own command, or put its key under env in config.yaml."
	}
	command := a.profile.signIn
	program := a.profile.command[0]
	if _, err := sandbox.LookPath(program); err != nil && strings.HasPrefix(filepath.Base(path), program) {
		if strings.ContainsRune(path, ' ') {
			path = `"` + path + `"`
		}
		command = path + strings.TrimPrefix(command, program)
	}
	return "To sign in, run this in a terminal: " + command
}

// CredentialPaths lists where agents keep their sign-ins and history. Checks see none of them, and an agent only its own.
func (c Catalog) CredentialPaths() []string {
	var paths []string
	for _, name := range c.names() {
		a := c.describe(name)
		paths = append(paths, a.ownPaths()...)
		a.env = nil
		paths = append(paths, a.ownPaths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
