package agent

import (
	"strings"

	"ropewalk/backend/ticket"
)

// authStatusMethod is how the adapters of Claude Code and Codex tell, unasked, how they are signed in.
const authStatusMethod = "_auth/status_update"

type authStatus struct {
	Kind    string
	Account struct{ Plan string }
}

// isSubscription leaves out enterprise plans, which may be billed by the token.
func (s authStatus) isSubscription() bool {
	return s.Kind == "account" && !strings.Contains(strings.ToLower(s.Account.Plan), "enterprise")
}

// counting is how to read an agent's figures.
type counting struct {
	lastCallOnly        bool
	inputIncludesCached bool
	// costCarriesOver says that a reopened conversation's cost includes what earlier processes spent.
	costCarriesOver bool
}

type turnUsage struct {
	InputTokens, OutputTokens, ThoughtTokens, CachedReadTokens, CachedWriteTokens, TotalTokens int64
}

type cost struct {
	Amount   float64
	Currency string
}

// meter turns an agent's reports into deltas.
//
// Agents count tokens only when a turn ends, which is too late for a ceiling. Until then the growth of the context stands
// in, since each token in it was once uncached input or output. The turn's own count then corrects that, up or down.
type meter struct {
	counting
	context   int64
	estimated int64 // in this turn
	cost      float64
}

// observe takes the size of the context and the conversation's cost so far.
func (m *meter) observe(used int64, total *cost) ticket.Usage {
	delta := ticket.Usage{Tokens: max(used-m.context, 0)}
	if used > 0 {
		m.context = used
	}
	m.estimated += delta.Tokens
	if total != nil && (total.Currency == "USD" || total.Currency == "") && total.Amount > 0 {
		if total.Amount < m.cost {
			m.cost = 0 // the agent counts anew
		}
		delta.CostUSD, m.cost = total.Amount-m.cost, total.Amount
	}
	return delta
}

func (m *meter) endTurn(turn *turnUsage) ticket.Usage {
	if turn == nil {
		return ticket.Usage{}
	}
	tokens := turn.InputTokens + turn.CachedWriteTokens + turn.OutputTokens
	if m.inputIncludesCached {
		tokens -= turn.CachedReadTokens
	}
	// Some agents count thinking as part of the output, and some beside it.
	tokens += min(turn.ThoughtTokens, max(turn.TotalTokens-turn.CachedReadTokens-tokens, 0))
	if m.lastCallOnly || tokens <= 0 {
		tokens = max(tokens, m.estimated)
	}
	return ticket.Usage{Tokens: tokens - m.estimated, CachedTokens: max(turn.CachedReadTokens, 0)}
}
