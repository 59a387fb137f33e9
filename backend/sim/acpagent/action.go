package acpagent

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/coder/acp-go-sdk"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ropewalk/backend/sim/script"
)

func textBlock(text string) object {
	return object{"type": "text", "text": text}
}

func (s *session) perform(ctx context.Context, a script.Action) error {
	a, err := a.Computed(ctx, s.situation())
	if err != nil {
		return err
	}
	switch tool, arguments := a.Tool(); {
	case tool != "":
		return s.toolCall(ctx, object{"title": "ropewalk_" + tool, "kind": "other", "rawInput": arguments},
			func() (object, error) { return s.callRopewalk(ctx, tool, arguments) })
	case a.Think != "":
		return s.send(ctx, "agent_thought_chunk", object{"content": textBlock(a.Think)})
	case a.Say != "":
		return s.send(ctx, "agent_message_chunk", object{"content": textBlock(a.Say)})
	case a.Write != nil:
		path := s.path(a.Write.Path)
		old, _ := os.ReadFile(path)
		diff := object{"type": "diff", "path": path, "oldText": string(old), "newText": a.Write.Text}
		return s.toolCall(ctx, object{"title": "Write " + a.Write.Path, "kind": "edit", "content": []object{diff}},
			func() (object, error) {
				if err := write(path, a.Write.Text); err != nil {
					return nil, err
				}
				return diff, nil
			})
	case a.Sh != "":
		return s.toolCall(ctx, object{"title": a.Sh, "kind": "execute", "rawInput": object{"command": a.Sh}},
			func() (object, error) { return s.shell(ctx, a.Sh) })
	case a.Usage != nil:
		s.used = script.Usage{Tokens: s.used.Tokens + a.Usage.Tokens, Cost: s.used.Cost + a.Usage.Cost}
		return s.send(ctx, "usage_update", object{
			"used": s.used.Tokens, "size": 200_000, "cost": object{"amount": s.used.Cost, "currency": "USD"},
		})
	case a.WaitFor != "":
		return script.WaitFor(ctx, s.path(a.WaitFor))
	case a.Meet != nil:
		return s.script.Attend(ctx, *a.Meet)
	case a.Flood != 0:
		return s.flood(ctx, a.Flood)
	case a.Fail != "":
		return failure(a.Fail)
	case a.Exit != nil:
		os.Exit(*a.Exit)
	}
	return sleep(ctx, a.Sleep)
}

func failure(name string) error {
	switch name {
	case script.UsageLimit:
		return acp.NewRequestError(-32603, "Internal error: API Error: Rate limit reached", object{"errorKind": "rate_limit"})
	case script.SignIn:
		return acp.NewAuthRequired(nil)
	case script.Outage:
		return acp.NewRequestError(-32603, "Internal error: API Error: 529 Overloaded", object{"errorKind": "server_error"})
	}
	return errors.New(name)
}

// toolCall announces a call, asks for permission and reports the outcome. As with a real agent, a failed call ends no turn.
func (s *session) toolCall(ctx context.Context, call object, do func() (content object, err error)) error {
	s.calls++
	id := fmt.Sprintf("call-%d-%d", s.turns, s.calls)
	call["toolCallId"], call["status"] = id, "pending"
	if err := s.send(ctx, "tool_call", call); err != nil {
		return err
	}
	answer, err := acp.SendRequest[struct{ Outcome struct{ OptionID string } }](s.rpc, ctx, acp.ClientMethodSessionRequestPermission, object{
		"sessionId": s.id, "toolCall": object{"toolCallId": id}, "options": []object{
			{"optionId": "no", "name": "Reject", "kind": "reject_once"}, {"optionId": "yes", "name": "Allow", "kind": "allow_once"},
		},
	})
	if err != nil {
		return err
	}
	var content object
	if err = errors.New("permission was refused"); answer.Outcome.OptionID == "yes" {
		content, err = do()
	}
	status := "completed"
	if err != nil {
		if status = "failed"; content == nil {
			content = output(err.Error())
		}
	}
	return s.send(ctx, "tool_call_update", object{"toolCallId": id, "status": status, "content": []object{content}})
}

func output(text string) object {
	return object{"type": "content", "content": textBlock(text)}
}

func (s *session) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600))
}

func (s *session) shell(ctx context.Context, line string) (object, error) {
	printed, err := s.situation().Shell(ctx, line).CombinedOutput()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it left a process in the background
	}
	return output(string(printed)), err
}

func (s *session) situation() script.Situation {
	return script.Situation{Dir: s.dir, Prompt: s.latest, Model: s.chosen["model"], Effort: s.chosen["thought_level"]}
}

func (s *session) flood(ctx context.Context, lines int) error {
	start, rate := time.Now(), time.Duration(s.script.FloodRate)
	for line := 1; line <= lines || lines < 0; line++ {
		if rate > 0 && line%100 == 0 {
			time.Sleep(time.Until(start.Add(time.Duration(line) * time.Second / rate)))
		}
		if err := s.send(ctx, "agent_message_chunk", object{"content": textBlock(fmt.Sprintf("line %d\n", line))}); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) callRopewalk(ctx context.Context, tool string, arguments any) (content object, err error) {
	if s.tools == nil {
		if len(s.servers) == 0 {
			return nil, errors.New("the session has no MCP server")
		}
		client := mcp.NewClient(&mcp.Implementation{Name: "ropewalk-sim", Version: "1"}, nil)
		if s.tools, err = client.Connect(context.WithoutCancel(ctx), transport(s.servers[0]), nil); err != nil {
			return nil, err
		}
	}
	// This tells a test that listens to Ropewalk whose result it is.
	caller := mcp.Meta{"sim/caller": fmt.Sprintf("%s by %s", s.script.Runs[s.run].When, s.chosen["model"])}
	reply, err := s.tools.CallTool(ctx, &mcp.CallToolParams{Meta: caller, Name: tool, Arguments: arguments})
	if err != nil {
		return nil, err
	}
	if reply.IsError {
		err = errors.New("the call was refused")
	}
	return object{"type": "content", "content": reply.Content[0]}, err
}

func transport(server acp.McpServer) mcp.Transport {
	if server.Http != nil {
		client := &http.Client{Transport: headers(server.Http.Headers)}
		return &mcp.StreamableClientTransport{Endpoint: server.Http.Url, HTTPClient: client, DisableStandaloneSSE: true}
	}
	command := exec.CommandContext(context.Background(), server.Stdio.Command, server.Stdio.Args...)
	command.Env, command.Stderr = os.Environ(), os.Stderr
	for _, variable := range server.Stdio.Env {
		command.Env = append(command.Env, variable.Name+"="+variable.Value)
	}
	return &mcp.CommandTransport{Command: command}
}

type headers []acp.HttpHeader

func (h headers) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for _, header := range h {
		request.Header.Set(header.Name, header.Value)
	}
	return http.DefaultTransport.RoundTrip(request)
}
