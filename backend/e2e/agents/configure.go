package agents

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ropewalk/backend/ticket"
)

const madeUpKey = "sk-made-up-for-tests"

const opencodeModel = `{"tool_call": true, "reasoning": true, "limit": {"context": 200000, "output": 8000},
  "cost": {"input": 3, "output": 15}, "variants": {"low": {"reasoningEffort": "low"}, "high": {"reasoningEffort": "high"}}}`

const opencodeConfig = `{
  "model": "sim/one", "enabled_providers": ["sim"], "agent": {"title": {"disable": true}},
  "provider": {"sim": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1", "apiKey": "{env:SIM_KEY}"},
    "models": {"one": ` + opencodeModel + `, "two": ` + opencodeModel + `, "three": ` + opencodeModel + `}}}
}`

const codexConfig = `model_provider = "sim"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.sim]
name = "sim"
base_url = "%s/v1"
wire_api = "responses"
env_key = "SIM_KEY"
request_max_retries = 1
stream_max_retries = 1
`

const geminiConfig = `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false, "maxAttempts": 1}
}`

// Configure points an installed agent at the scripted model server, with a made-up key and its settings under home.
// The result goes under agents in config.yaml.
func Configure(name, home, modelURL string) (ticket.AgentCommand, error) {
	env := map[string]string{"HOME": home, "PATH": strings.Join([]string{binDir("node"), os.Getenv("PATH")}, string(os.PathListSeparator))}
	command := func(program string, args ...string) ticket.AgentCommand {
		return ticket.AgentCommand{Command: append([]string{filepath.Join(binDir(name), program)}, args...), Env: env}
	}
	write := func(file, text string) error {
		path := filepath.Join(home, file)
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	switch name {
	case "opencode":
		env["SIM_KEY"], env["npm_config_offline"] = madeUpKey, "true"
		env["OPENCODE_DISABLE_MODELS_FETCH"], env["OPENCODE_DISABLE_LSP_DOWNLOAD"] = "1", "1"
		return command("opencode", "acp"), write(".config/opencode/opencode.json", fmt.Sprintf(opencodeConfig, modelURL))
	case "claude":
		env["ANTHROPIC_API_KEY"], env["ANTHROPIC_BASE_URL"] = madeUpKey, modelURL
		env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"], env["CLAUDE_CODE_MAX_RETRIES"] = "1", "1"
		return command("claude-agent-acp"), os.MkdirAll(home, 0o700)
	case "codex":
		env["SIM_KEY"] = madeUpKey
		return command("codex-acp"), write(".codex/config.toml", fmt.Sprintf(codexConfig, modelURL))
	case "gemini":
		env["GEMINI_API_KEY"], env["GOOGLE_GEMINI_BASE_URL"] = madeUpKey, modelURL
		return command("gemini", "--acp"), write(".gemini/settings.json", geminiConfig)
	}
	return ticket.AgentCommand{}, fmt.Errorf("there is no agent %q", name)
}
