package step

import (
	"strings"

	"ropewalk/backend/flow"
)

// hear returns the prompt for the messages that the user has left the step's agent, if any.
func (j *Job) hear() (string, error) {
	notes, err := j.Engine.Hear()
	if err != nil || len(notes) == 0 {
		return "", err
	}
	return j.Prompts().render("steer", notes)
}

// Steering lists what the user told the beads' agents, which a reviewer would otherwise take for their own whim.
func (b brief) Steering() (texts []string) {
	seen := map[string]bool{}
	for _, steer := range b.Steers {
		if steer.Heard && strings.HasPrefix(steer.Step, flow.Implement) && !seen[steer.Text] {
			texts, seen[steer.Text] = append(texts, steer.Text), true
		}
	}
	return texts
}
