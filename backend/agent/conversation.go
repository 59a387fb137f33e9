package agent

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
)

const (
	protocolVersion = 1
	spentMark       = "#spent="
)

type capabilities struct {
	LoadSession         bool
	McpCapabilities     struct{ HTTP bool }
	PromptCapabilities  struct{ Image bool }
	SessionCapabilities struct{ Resume, Close any }
	Auth                struct{ Status any }
}

// Tools is an MCP server, reachable in two ways.
type Tools struct {
	Name, URL, Token string
	// Relay is a command that offers the same server on stdio, and RelayEnv its environment.
	Relay    []string
	RelayEnv map[string]string
}

// Image is a picture that goes with a prompt.
type Image struct {
	MIME string
	Data []byte
}

func (p *Process) initialize(ctx context.Context) error {
	reply, err := call[struct {
		ProtocolVersion   int
		AgentCapabilities capabilities
	}](ctx, p, acp.AgentMethodInitialize, acp.InitializeRequest{
		ProtocolVersion: protocolVersion,
		ClientInfo:      &acp.Implementation{Name: "ropewalk", Version: "1"},
	})
	if err != nil {
		return p.explain(err, CodeDispatch)
	}
	if reply.ProtocolVersion != protocolVersion {
		return fault.New(CodeDispatch, "%s speaks version %d of ACP, and Ropewalk speaks version %d.",
			p.agent.Title, reply.ProtocolVersion, protocolVersion).WithRemedy("Use a release of the agent that speaks it too.")
	}
	p.capabilities = reply.AgentCapabilities
	return nil
}

func (p *Process) servers(tools *Tools) []acp.McpServer {
	switch {
	case tools == nil:
		return []acp.McpServer{}
	case p.capabilities.McpCapabilities.HTTP:
		return []acp.McpServer{{Http: &acp.McpServerHttpInline{
			Type: "http", Name: tools.Name, Url: tools.URL,
			Headers: []acp.HttpHeader{{Name: "Authorization", Value: "Bearer " + tools.Token}},
		}}}
	}
	relay := &acp.McpServerStdio{Name: tools.Name, Command: tools.Relay[0], Args: tools.Relay[1:]}
	for name, value := range tools.RelayEnv {
		relay.Env = append(relay.Env, acp.EnvVariable{Name: name, Value: value})
	}
	return []acp.McpServer{{Stdio: relay}}
}

// Open starts a new conversation.
func (p *Process) Open(ctx context.Context, tools *Tools) error {
	reply, err := call[struct {
		SessionID acp.SessionId
		offer
	}](ctx, p, acp.AgentMethodSessionNew, acp.NewSessionRequest{Cwd: p.worktree, McpServers: p.servers(tools)})
	if err != nil {
		return p.explain(err, CodeDispatch)
	}
	p.session, p.offer = reply.SessionID, reply.offer
	return nil
}

// Session names the conversation for Reopen. It includes the cost so far, where the agent would report that again.
func (p *Process) Session() string {
	if spent := p.transcript().spent(); spent > 0 && p.agent.profile.counting.costCarriesOver {
		return string(p.session) + spentMark + strconv.FormatFloat(spent, 'f', -1, 64)
	}
	return string(p.session)
}

// Reopen continues an earlier conversation. It returns false if the agent cannot, and Open may then follow.
func (p *Process) Reopen(ctx context.Context, session string, tools *Tools) (bool, error) {
	method := acp.AgentMethodSessionResume
	if p.capabilities.SessionCapabilities.Resume == nil {
		if method = acp.AgentMethodSessionLoad; !p.capabilities.LoadSession {
			return false, nil
		}
	}
	id, spent, _ := strings.Cut(session, spentMark)
	request := acp.LoadSessionRequest{SessionId: acp.SessionId(id), Cwd: p.worktree, McpServers: p.servers(tools)}
	reply, err := call[offer](ctx, p, method, request)
	if err == nil {
		p.session, p.offer = request.SessionId, reply
		amount, _ := strconv.ParseFloat(spent, 64)
		p.transcript().startFrom(amount)
		return true, nil
	}
	if ctx.Err() == nil && !errors.Is(err, errExited) {
		return false, nil
	}
	return false, p.explain(err, CodeDispatch)
}

// Prompt sends a prompt, and when the turn ends returns what the agent said after its last tool call. A failure that
// an agent words as a message is an error too.
func (p *Process) Prompt(ctx context.Context, text string, images []Image) (lastMessage string, err error) {
	p.cancelling.Store(false)
	first := p.transcript().beginTurn()
	text = p.worded(text, first, len(images))
	p.Record(runlog.Entry{Kind: runlog.Prompt, Text: text})
	blocks := []acp.ContentBlock{acp.TextBlock(text)}
	if p.capabilities.PromptCapabilities.Image {
		for _, image := range images {
			blocks = append(blocks, acp.ImageBlock(base64.StdEncoding.EncodeToString(image.Data), image.MIME))
		}
	}
	reply, err := call[struct{ Usage *turnUsage }](ctx, p, acp.AgentMethodSessionPrompt, acp.PromptRequest{SessionId: p.session, Prompt: blocks})
	message, failure := p.transcript().endTurn(reply.Usage)
	switch {
	case ctx.Err() != nil:
		return message, context.Cause(ctx)
	case isLimitNotice(message):
		if _, refused := errors.AsType[*acp.RequestError](err); !refused {
			return message, p.failure(CodeUsageLimit, message, "")
		}
	case err == nil && failure != "":
		return message, p.failure(classify(message+"\n"+failure, CodeCrashed), message, failure)
	}
	if err != nil {
		return message, p.explain(err, CodeCrashed)
	}
	return message, nil
}

func (p *Process) worded(text string, first bool, images int) string {
	// Agents run a prompt that starts with one of these as a command of their own.
	if start := strings.TrimSpace(text); strings.IndexAny(start, "/$!") == 0 {
		text = "Message:\n" + text
	}
	if images > 0 && !p.capabilities.PromptCapabilities.Image {
		text += fmt.Sprintf("\n\nAttached images that are left out, because this agent takes none: %d.", images)
	}
	if first && p.agent.profile.toolHint != "" {
		text += "\n\n" + p.agent.profile.toolHint + "\n" + p.transcript().options.Schemas
	}
	return text
}

// Cancel asks the agent to end its turn. It does not wait.
func (p *Process) Cancel() {
	p.cancelling.Store(true)
	go func() {
		_ = p.rpc.SendNotification(p.silent, acp.AgentMethodSessionCancel, acp.CancelNotification{SessionId: p.session})
	}()
}
