package api

import (
	"ropewalk/backend/agent"
	"ropewalk/backend/config"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// SettingsRequest picks the user's settings, or a project's. With Folder in place of Project, it picks those
// that the folder would get if it were attached with the Overrides.
type SettingsRequest struct {
	Project   string            `json:"project,omitempty"`
	Folder    string            `json:"folder,omitempty"`
	Overrides map[string]string `json:"overrides,omitempty"`
}

// Settings lists what can be set at one scope.
type Settings struct {
	Rows []config.Row `json:"rows"`
	// File is the settings file beneath this scope. Problem is a mistake in a file, which leaves Rows empty.
	File    string       `json:"file"`
	Problem *fault.Error `json:"problem"`
	// Unsandboxed is what the project has chosen, where no sandbox works.
	Unsandboxed ticket.Permissions `json:"unsandboxed,omitempty"`
}

// SetSettingRequest sets one of the user's settings, or a project's. Value is YAML or JSON; an empty one unsets it.
type SetSettingRequest struct {
	Project string `json:"project,omitempty"`
	Key     string `json:"key"`
	Value   string `json:"value"`
}

// Machine is what Ropewalk found on this computer.
type Machine struct {
	Version string `json:"version"`
	Data    string `json:"data"`
	// Git is its version, or empty when it is missing.
	Git     string         `json:"git"`
	Sandbox sandbox.Status `json:"sandbox"`
	Agents  []agent.Info   `json:"agents"`
	// Problem is a mistake in config.yaml.
	Problem *fault.Error `json:"problem"`
}

// AgentRef names an agent.
type AgentRef struct {
	Name string `json:"name"`
}

// Ping says that a seat has answered a prompt, how long that took and what it used.
type Ping struct {
	Seat   string       `json:"seat"`
	Millis int64        `json:"millis"`
	Usage  ticket.Usage `json:"usage"`
}

// TokenRequest stores a GitHub token in the system's keyring.
type TokenRequest struct {
	Host  string `json:"host"`
	Token string `json:"token"`
}
