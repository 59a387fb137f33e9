package acpagent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/acp-go-sdk"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ropewalk/backend/sim/script"
)

type session struct {
	*agent
	id, dir string
	servers []acp.McpServer
	tools   *mcp.ClientSession
	chosen  map[string]string
	cancel  atomic.Pointer[context.CancelFunc]

	run, turns int
	calls      int
	latest     string
	used       script.Usage
}

func (s *session) options() []object {
	options := []object{}
	for category, current := range s.chosen {
		var values []object
		for _, value := range s.offered()[category] {
			values = append(values, object{"value": value, "name": value})
		}
		options = append(options, object{
			"id": category, "name": category, "category": category, "type": "select", "currentValue": current, "options": values,
		})
	}
	return options
}

// memory is where the session's position outlives the process, as the name of an empty folder.
func (s *session) memory() string {
	return filepath.Join(s.script.Folder, ".sessions", filepath.Base(s.id))
}

func (s *session) remember() {
	if s.script.Resume {
		_ = os.MkdirAll(filepath.Join(s.memory(), fmt.Sprintf("%d-%06d", s.run, s.turns)), 0o700)
	}
}

func (s *session) recall() bool {
	positions, _ := os.ReadDir(s.memory())
	if len(positions) == 0 {
		return false
	}
	_, err := fmt.Sscanf(positions[len(positions)-1].Name(), "%d-%d", &s.run, &s.turns)
	return err == nil && s.run < len(s.script.Runs)
}

func (s *session) prompt(ctx context.Context, r request) (any, *acp.RequestError) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.cancel.Store(&cancel)
	var text strings.Builder
	for _, block := range r.Prompt {
		if text.WriteString(block.Text); block.Type == "image" {
			text.WriteString("\n[image]")
		}
	}
	s.latest = text.String()

	before := s.used.Tokens
	err := s.takeTurn(ctx)
	if refusal, ok := errors.AsType[*acp.RequestError](err); ctx.Err() != nil {
		return object{"stopReason": "cancelled"}, nil
	} else if ok {
		return nil, refusal
	} else if err != nil {
		return nil, acp.NewRequestError(-32603, err.Error(), nil)
	}
	tokens := s.used.Tokens - before
	return object{"stopReason": "end_turn", "usage": object{"inputTokens": tokens, "outputTokens": 0, "totalTokens": tokens}}, nil
}

func (s *session) takeTurn(ctx context.Context) (err error) {
	if s.turns == 0 {
		if s.run, err = s.script.Match(s.latest, s.chosen["model"]); err != nil {
			return err
		}
	}
	if err := s.script.SavePrompt(s.run, s.situation()); err != nil {
		return err
	}
	actions := s.script.Runs[s.run].Turn(s.turns, s.latest)
	s.turns++
	s.remember()
	if err := sleep(ctx, s.script.Delay); err != nil {
		return err
	}
	for _, action := range actions {
		if err := errors.Join(s.perform(ctx, action), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

func (s *session) send(ctx context.Context, kind string, update object) error {
	update["sessionUpdate"] = kind
	return s.rpc.SendNotification(ctx, acp.ClientMethodSessionUpdate, object{"sessionId": s.id, "update": update})
}
