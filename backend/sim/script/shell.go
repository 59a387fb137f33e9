package script

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
)

// Linux refuses a variable longer than 128 KiB.
const longestVariable = 120 << 10

// Situation is what a script's shell commands are told.
type Situation struct{ Dir, Prompt, Model, Effort string }

// Shell prepares a command of the script.
func (now Situation) Shell(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Dir, command.WaitDelay = now.Dir, 100*time.Millisecond
	command.Env = append(command.Environ(), "PROMPT="+now.Prompt[:min(len(now.Prompt), longestVariable)], "MODEL="+now.Model, "EFFORT="+now.Effort)
	return command
}

// Computed turns a submit_sh into the submit that it prints. Other actions stay as they are.
func (a Action) Computed(ctx context.Context, now Situation) (Action, error) {
	if a.SubmitSh == "" {
		return a, nil
	}
	var complaint strings.Builder
	command := now.Shell(ctx, a.SubmitSh)
	command.Stdin, command.Stderr, command.WaitDelay = strings.NewReader(now.Prompt), &complaint, time.Second
	printed, err := command.Output()
	computed := Action{Submit: map[string]any{}}
	if err == nil {
		err = yaml.Unmarshal(printed, &computed.Submit)
	}
	if err != nil {
		return a, fmt.Errorf("submit_sh: %w\n%s%s", err, printed, &complaint)
	}
	return computed, nil
}
