package agent

import (
	"context"
	"time"

	"github.com/coder/acp-go-sdk"
)

const (
	// leaveLimit is how long an agent may take to close a conversation.
	leaveLimit = 3 * time.Second
	// mostUnclosed bounds the memory of an agent that cannot close one: each costs Gemini CLI about 75 MB.
	mostUnclosed = 4
)

// Serve says who hears of the next conversation. The site and what the process may read and write stay as at Start.
func (p *Process) Serve(options Options) {
	log := maskedLog{options.Log, p.agent.newMask(append([]string{p.password}, options.Secrets...)...)}
	p.stderr.turnTo(log)
	p.following.Store(newTranscript(log, options, p.agent.profile.counting, &p.subscribed))
}

// Leave ends the conversation, and reports whether the process is fit for another. Nobody hears from it until Serve.
func (p *Process) Leave(ctx context.Context) bool {
	if p.capabilities.SessionCapabilities.Close == nil {
		p.unclosed++
	} else {
		ctx, cancel := context.WithTimeout(ctx, leaveLimit)
		defer cancel()
		if _, err := call[struct{}](ctx, p, acp.AgentMethodSessionClose, acp.CloseSessionRequest{SessionId: p.session}); err != nil {
			return false
		}
	}
	p.left.Store(string(p.session), true)
	p.transcript().flush()
	p.stderr.flush()
	p.Serve(Options{})
	return p.Alive() && p.unclosed < mostUnclosed
}

// Renew opens a conversation after Leave. It returns false if the agent cannot, or only goes on with an earlier one.
func (p *Process) Renew(ctx context.Context, tools *Tools) bool {
	if p.Open(ctx, tools) != nil {
		return false
	}
	_, earlier := p.left.Load(string(p.session))
	return !earlier
}
