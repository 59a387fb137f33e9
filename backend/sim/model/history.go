package model

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"ropewalk/backend/sim/script"
)

// history is what a request says of its conversation.
type history struct {
	hasTools  bool
	modelName string
	prompts   []string
	// calls counts the model's tool calls since the latest prompt.
	calls    int
	answered bool
}

// user joins neighbouring messages, since agents send context of their own beside a prompt.
func (h *history) user(text string) {
	if text == "" || h.answered && strings.HasPrefix(strings.TrimSpace(text), "<system-reminder>") {
		return
	}
	if h.answered || len(h.prompts) == 0 {
		h.prompts, h.calls, h.answered = append(h.prompts, ""), 0, false
	}
	h.prompts[len(h.prompts)-1] += text + "\n"
}

func (h *history) model(calls int) {
	h.calls, h.answered = h.calls+calls, true
}

// next replays the turn's actions up to the first tool call that has not been made.
func (h *history) next(ctx context.Context, s *server, tools toolset) (reply, error) {
	if len(h.prompts) == 0 {
		return reply{}, errors.New("the request holds no prompt")
	}
	run, err := s.runOf(*h)
	if err != nil {
		return reply{}, err
	}
	latest := len(h.prompts) - 1
	now := script.Situation{Prompt: h.prompts[latest], Model: h.modelName}
	if !h.answered {
		if err := s.SavePrompt(run, now); err != nil {
			return reply{}, err
		}
	}
	next, made := reply{wait: s.Delay}, 0
	for _, action := range s.Runs[run].Turn(latest, h.prompts[latest]) {
		if action.WaitFor != "" || action.Flood != 0 || action.Exit != nil {
			return next, errors.New("a model cannot wait_for, flood or exit")
		}
		next.think, next.say, next.wait = next.think+action.Think, next.say+action.Say, next.wait+action.Sleep
		if action.Usage != nil {
			next.tokens += action.Usage.Tokens
		}
		if next.fail = action.Fail; next.fail != "" {
			return next, nil
		}
		if made == h.calls { // earlier requests have passed the actions before this
			if action, err = action.Computed(ctx, now); err == nil && action.Meet != nil {
				err = s.Attend(ctx, *action.Meet)
			}
			if err != nil {
				return next, err
			}
		}
		for _, pending := range tools.calls(action) {
			if made++; made > h.calls {
				next.call = &pending
				return next, nil
			}
			next = reply{}
		}
	}
	if next.say == "" {
		next.say = "Done." // agents ask again after an empty answer
	}
	return next, nil
}

// content is a message's text or its list of parts.
type content []struct{ Type, Text string }

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]struct{ Type, Text string })(c))
}
