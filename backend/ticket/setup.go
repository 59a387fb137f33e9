package ticket

import (
	"slices"
	"strings"
	"time"
)

// Check is a named shell command that must exit with 0.
type Check struct {
	Name      string `json:"name" yaml:"name" jsonschema:"One word, such as test, lint or typecheck."`
	Command   string `json:"command" yaml:"command"`
	Exclusive bool   `json:"exclusive,omitempty" yaml:"exclusive,omitempty" jsonschema:"True if two copies cannot run at once, as with a shared database."`
}

// Commands say how a project's worktrees are readied and checked.
type Commands struct {
	Inputs     []string `json:"inputs,omitempty" yaml:"inputs" jsonschema:"Ignored files or folders to copy from the owner's checkout, such as .env. Only those that the checks cannot run without."`
	Setup      []string `json:"setup,omitempty" yaml:"setup" jsonschema:"Shell commands that ready a fresh worktree, in order."`
	Probes     []string `json:"probes,omitempty" yaml:"probes" jsonschema:"Quick commands that fail if a tool or a dependency is missing after setup."`
	Checks     []Check  `json:"checks,omitempty" yaml:"checks" jsonschema:"What every change must pass."`
	HookChecks []string `json:"hook_checks,omitempty" yaml:"hook_checks" jsonschema:"Commands that check what the git hooks check, and that the checks do not already cover."`
	Teardown   []string `json:"teardown,omitempty" yaml:"teardown" jsonschema:"Commands that stop what setup started, such as containers."`
	Variables  []string `json:"variables,omitempty" yaml:"variables,omitempty" jsonschema:"Names of the owner's environment variables that the commands cannot run without, such as a registry token."`
	Files      []string `json:"files,omitempty" yaml:"files,omitempty" jsonschema:"Hidden files of the owner that the commands must read, such as ~/.npmrc."`
	Sockets    []string `json:"sockets,omitempty" yaml:"sockets,omitempty" jsonschema:"Sockets that the commands must reach, such as /var/run/docker.sock."`
	Dev        string   `json:"dev,omitempty" yaml:"dev,omitempty" jsonschema:"The command that runs the app for a person to try, on $PORT, if it has one."`
}

// Lines words every item, as the user is asked to approve it.
func (c Commands) Lines() []string {
	lines := []string{}
	add := func(label string, items ...string) {
		for _, item := range items {
			if item != "" {
				lines = append(lines, label+": "+item)
			}
		}
	}
	add("copy from your checkout", c.Inputs...)
	add("pass on your variable", c.Variables...)
	add("let agents and checks read your file", c.Files...)
	for _, socket := range c.Sockets {
		if name := strings.ToLower(socket); strings.Contains(name, "docker") || strings.Contains(name, "podman") || strings.Contains(name, "containerd") {
			socket += " (this opens the sandbox: whoever reaches it controls your whole machine)"
		}
		add("let agents and checks use the socket", socket)
	}
	add("setup", c.Setup...)
	add("probe", c.Probes...)
	for _, check := range c.Checks {
		add(check.Name, check.Command)
	}
	add("before the commit", c.HookChecks...)
	add("teardown", c.Teardown...)
	add("run the app", c.Dev)
	return lines
}

// Over returns the commands with their empty parts taken from others.
func (c Commands) Over(other Commands) Commands {
	for own, fallback := range map[*[]string][]string{
		&c.Inputs: other.Inputs, &c.Setup: other.Setup, &c.Probes: other.Probes, &c.HookChecks: other.HookChecks, &c.Teardown: other.Teardown,
		&c.Variables: other.Variables, &c.Files: other.Files, &c.Sockets: other.Sockets,
	} {
		if len(*own) == 0 {
			*own = fallback
		}
	}
	if len(c.Checks) == 0 {
		c.Checks = other.Checks
	}
	if c.Dev == "" {
		c.Dev = other.Dev
	}
	return c
}

// PlanVersion is one version of a project's setup plan.
type PlanVersion struct {
	Summary string `json:"summary"`
	Commands
	By Actor `json:"by"`
	// Comment is what the user asked of it, or why it was drafted again. Base is the commit that it was drafted for.
	Comment string    `json:"comment"`
	Base    string    `json:"base"`
	At      time.Time `json:"at"`
}

// Bare reports whether an agent found that the project has no checks yet.
func (v PlanVersion) Bare() bool { return v.By == Agent && len(v.Checks) == 0 }

// Plan returns the latest version of the project's setup plan, which is empty while there is none.
func (p Project) Plan() PlanVersion {
	if len(p.Plans) == 0 {
		return PlanVersion{}
	}
	return p.Plans[len(p.Plans)-1]
}

// Unapproved lists the items of the setup plan that the user has not approved in this or an earlier version.
func (p Project) Unapproved() []string {
	return slices.DeleteFunc(p.Plan().Lines(), func(line string) bool { return p.Grants.Has(GateSetup, line) })
}

// Red is a check that fails on the base. Tests is empty where its results cannot be read by name.
type Red struct {
	Check
	Tests []string `json:"tests"`
	// Accepted failures do not hold a ticket up. The others are for its agent to mend.
	Accepted bool `json:"accepted"`
}

// Covers reports whether all of another's failures are among this one's.
func (r Red) Covers(other Red) bool {
	return r.Command == other.Command && (len(r.Tests) == 0) == (len(other.Tests) == 0) &&
		!slices.ContainsFunc(other.Tests, func(name string) bool { return !slices.Contains(r.Tests, name) })
}

// Decision returns what the user last chose for these failures, or nil.
func (p Project) Decision(red Red) *Red {
	for _, decided := range slices.Backward(p.Reds) {
		if decided.Covers(red) {
			return &decided
		}
	}
	return nil
}
