package agent

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// profile is all that differs between agents. The zero value suits any program that speaks ACP.
type profile struct {
	name, title string
	command     []string
	// pkg and version name the npm release that the tests drive.
	pkg, version string
	// installScript is the one script of that package which has to run.
	installScript string
	signIn        string
	// refusesSignedOut says that the agent opens no conversation without a sign-in.
	refusesSignedOut bool

	env map[string]string
	// readOnlyEnv takes the edit tools from the agent.
	readOnlyEnv map[string]string
	// These make it ask before it uses a tool. neverAsks says that nothing does.
	askingMode                   string
	askingEnv, askingReadOnlyEnv map[string]string
	neverAsks                    bool
	// passEnv names the user's variables that reach the agent.
	passEnv []string
	// passwordEnv gets a random value, which locks a server that the agent opens.
	passwordEnv string
	folders     []folder

	// mode lets the agent build without a sandbox or a reviewer model of its own.
	mode string
	// toolHint follows the first prompt, for an agent that does not show its model our tools.
	toolHint string
	// waitsInSilence says that the agent sits out a provider's refusal, however long, and tells only stderr of it.
	waitsInSilence bool
	counting       counting
}

// folder is a place where an agent keeps its sign-in, history or settings.
type folder struct {
	// The folder is base/name. base is the variable's value if that is set, or else home below the user's home.
	variable, home, name string
	// settings are the entries that could make the agent run code later, outside the sandbox.
	settings []string
	// readOnly says that it holds only such entries.
	readOnly bool
	// seeds are files that the agent writes there at its first start, and exits if it cannot.
	seeds map[string]string
	// readsHomeEnv says that the agent reads ~/.env if the folder has no .env.
	readsHomeEnv bool
}

func profiles() []profile {
	return []profile{{
		name: "opencode", title: "OpenCode", command: []string{"opencode", "acp"},
		pkg: "opencode-ai", version: "1.19.5", installScript: "postinstall.mjs",
		signIn: "opencode auth login",
		env: map[string]string{
			"OPENCODE_DISABLE_AUTOUPDATE": "1", "OPENCODE_PRINT_LOGS": "1", "OPENCODE_LOG_LEVEL": "ERROR",
			// OpenCode forwards neither a subagent's permission request nor its own question, and the turn hangs.
			"OPENCODE_PERMISSION": `{"task":"deny","question":"deny"}`,
		},
		readOnlyEnv:       map[string]string{"OPENCODE_PERMISSION": `{"task":"deny","question":"deny","edit":"deny"}`},
		askingEnv:         map[string]string{"OPENCODE_PERMISSION": `{"task":"deny","question":"deny","edit":"ask","bash":"ask","webfetch":"ask"}`},
		askingReadOnlyEnv: map[string]string{"OPENCODE_PERMISSION": `{"task":"deny","question":"deny","edit":"deny","bash":"ask","webfetch":"ask"}`},
		passEnv: []string{
			"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_CONFIG_CONTENT", "OPENCODE_API_KEY", "OPENROUTER_API_KEY",
			"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "DEEPSEEK_API_KEY",
			"GROQ_API_KEY", "MISTRAL_API_KEY", "XAI_API_KEY",
		},
		passwordEnv: "OPENCODE_SERVER_PASSWORD",
		folders: []folder{
			{variable: "XDG_DATA_HOME", home: ".local/share", name: "opencode", settings: []string{"bin"}},
			{variable: "XDG_STATE_HOME", home: ".local/state", name: "opencode"},
			{variable: "XDG_CONFIG_HOME", home: ".config", name: "opencode", readOnly: true, seeds: map[string]string{
				".gitignore": "node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore",
			}},
		},
		mode: "build", waitsInSilence: true, counting: counting{lastCallOnly: true, costCarriesOver: true},
	}, {
		name: "claude", title: "Claude Code", command: []string{"claude-agent-acp"},
		pkg: "@agentclientprotocol/claude-agent-acp", version: "0.117.1",
		signIn: "claude-agent-acp --cli auth login",
		// Claude retries in silence for three minutes by default, even with a rejected key.
		env: map[string]string{"CLAUDE_CODE_MAX_RETRIES": "4", "ENABLE_TOOL_SEARCH": "false", "DISABLE_AUTOUPDATER": "1"},
		passEnv: []string{
			"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL", "CLAUDE_CODE_OAUTH_TOKEN",
		},
		folders: []folder{
			{variable: "CLAUDE_CONFIG_DIR", home: ".claude", settings: []string{
				"settings.json", "settings.local.json", ".claude.json", "CLAUDE.md",
				"agents", "commands", "hooks", "local", "plugins", "rules", "skills", "session-env", "shell-snapshots",
			}},
			{name: ".claude.json", readOnly: true},
		},
		mode: "acceptEdits", askingMode: "default", counting: counting{costCarriesOver: true},
	}, {
		name: "codex", title: "Codex", command: []string{"codex-acp"},
		pkg: "@agentclientprotocol/codex-acp", version: "2.14.1",
		signIn: "codex-acp login", refusesSignedOut: true,
		env:     map[string]string{"NO_BROWSER": "1"},
		passEnv: []string{"CODEX_API_KEY", "OPENAI_API_KEY"},
		folders: []folder{{variable: "CODEX_HOME", home: ".codex", settings: []string{
			"config.toml", "hooks.json", ".env", "AGENTS.md", "AGENTS.override.md",
			"hooks", "packages", "plugins", "prompts", "rules", "skills", "shell_snapshots",
		}}},
		// Codex's other modes start a sandbox of their own, which cannot nest in ours.
		mode: "agent-full-access", neverAsks: true,
		toolHint: "The tools `submit` and `ask_human` are `mcp__ropewalk__submit` and `mcp__ropewalk__ask_human`.",
	}, {
		name: "gemini", title: "Gemini CLI", command: []string{"gemini", "--acp"},
		pkg: "@google/gemini-cli", version: "0.72.0",
		signIn: "gemini", refusesSignedOut: true,
		// Gemini connects no MCP server in a folder that it has not been told to trust.
		env: map[string]string{"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_SANDBOX": "false", "NO_BROWSER": "1"},
		passEnv: []string{
			"GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION",
			"GOOGLE_GENAI_USE_VERTEXAI",
		},
		folders: []folder{{variable: "GEMINI_CLI_HOME", name: ".gemini", readsHomeEnv: true, settings: []string{
			"settings.json", "trustedFolders.json", ".env", "GEMINI.md",
			"agents", "commands", "extensions", "hooks", "policies", "skills",
		}}},
		mode: "default", counting: counting{inputIncludesCached: true},
	}}
}

// profileFor recognises a known agent by its name, or under another name by the program or package that it runs.
func profileFor(name string, command []string) profile {
	known := profiles()
	if i := slices.IndexFunc(known, func(p profile) bool { return p.name == name }); i >= 0 {
		return known[i]
	}
	if len(command) == 0 {
		return profile{}
	}
	program := filepath.Base(command[0])
	program = strings.TrimSuffix(program, path.Ext(program))
	for _, p := range known {
		runsPackage := func(arg string) bool { return arg == p.pkg || strings.HasPrefix(arg, p.pkg+"@") }
		if program == p.command[0] || slices.ContainsFunc(command[1:], runsPackage) {
			return p
		}
	}
	return profile{}
}
