package model

import (
	"crypto/rand"
	"strings"

	"ropewalk/backend/sim/script"
)

type call struct {
	name      string
	arguments any
}

func newID() string {
	return "call_" + rand.Text()
}

// toolset is how one agent's model reads, writes, runs a command and reaches Ropewalk.
type toolset struct {
	write     func(file script.File) []call
	shell     func(command string) call
	mcpPrefix string
}

func (t toolset) calls(action script.Action) []call {
	switch tool, arguments := action.Tool(); {
	case tool != "":
		return []call{{t.mcpPrefix + tool, arguments}}
	case action.Write != nil:
		return t.write(*action.Write)
	case action.Sh != "":
		return []call{t.shell(action.Sh)}
	}
	return nil
}

// readThenWrite suits agents that refuse to overwrite a file which the model has not read.
func readThenWrite(read, write, pathKey string) func(script.File) []call {
	return func(file script.File) []call {
		return []call{{read, object{pathKey: file.Path}}, {write, object{pathKey: file.Path, "content": file.Text}}}
	}
}

func shellTool(name string) func(string) call {
	return func(command string) call {
		return call{name, object{"command": command, "description": "Run a command"}}
	}
}

func opencodeTools() toolset {
	return toolset{readThenWrite("read", "write", "filePath"), shellTool("bash"), "ropewalk_"}
}

func claudeTools() toolset {
	return toolset{readThenWrite("Read", "Write", "file_path"), shellTool("Bash"), "mcp__ropewalk__"}
}

func geminiTools() toolset {
	return toolset{readThenWrite("read_file", "write_file", "file_path"), shellTool("run_shell_command"), "mcp_ropewalk_"}
}

func codexTools() toolset {
	return toolset{
		write: func(file script.File) []call {
			added := "+" + strings.ReplaceAll(strings.TrimSuffix(file.Text, "\n"), "\n", "\n+")
			return []call{{"apply_patch", "*** Begin Patch\n*** Add File: " + file.Path + "\n" + added + "\n*** End Patch"}}
		},
		shell:     func(command string) call { return call{"exec_command", object{"cmd": command}} },
		mcpPrefix: "mcp__ropewalk__",
	}
}
