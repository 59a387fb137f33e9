package agent

import (
	"os"
	"slices"
	"strings"

	"ropewalk/backend/runlog"
)

// Shorter values, such as "1" or "true", are part of too much ordinary text.
const shortestValue = 8

// newMask hides the values of the agent's environment.
func (a Agent) newMask(secrets ...string) runlog.Mask {
	for name, value := range a.env {
		isPlace := name == "HOME" || name == "PATH"
		if !isPlace && len(value) >= shortestValue || namesSecret(name) {
			secrets = append(secrets, value)
		}
	}
	for _, name := range a.profile.passEnv {
		if namesSecret(name) {
			secrets = append(secrets, os.Getenv(name))
		}
	}
	return runlog.NewMask(secrets...)
}

func namesSecret(name string) bool {
	return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASS", "CONTENT"}, func(word string) bool {
		return strings.Contains(strings.ToUpper(name), word)
	})
}
