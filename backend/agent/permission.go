package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// handlePermission takes what a request for permission adds, since some agents show an edit or a command nowhere else.
// It returns what the call would do.
func (t *transcript) handlePermission(u update) ticket.ToolUse {
	t.mu.Lock()
	defer t.mu.Unlock()
	kind, title := u.Kind, u.Title
	var input struct{ Command, Cmd string }
	_ = json.Unmarshal(u.RawInput, &input)
	if u.Status = ""; t.calls[u.ToolCallID] != nil {
		u.Title, u.Kind, u.RawInput = "", "", nil
	}
	t.handleToolCall(u)
	call := t.calls[u.ToolCallID]
	use := ticket.ToolUse{Kind: ticket.OtherTool, Title: cmp.Or(call.logged.Title, title), Detail: call.logged.Text}
	switch kind = cmp.Or(kind, call.kind); {
	case slices.Contains([]string{"edit", "delete", "move"}, kind):
		use.Kind, use.Detail = ticket.EditTool, ""
		edits := maps.Clone(call.edits)
		if len(edits) == 0 && call.written.Path != "" {
			edits = map[string]string{call.written.Path: t.unified(call.written)}
		}
		for _, path := range slices.Sorted(maps.Keys(edits)) {
			use.Files, use.Detail = append(use.Files, t.relative(path)), use.Detail+edits[path]
		}
	case kind == "execute" && (input.Command+input.Cmd != "" || call.logged.Kind == runlog.Command):
		use.Kind, use.Title = ticket.CommandTool, cmp.Or(input.Command, input.Cmd, use.Title)
	case slices.Contains([]string{"read", "search", "think"}, kind):
		use.Kind = ticket.ReadTool
	}
	use.Title, use.Detail = t.log.Apply(use.Title), t.log.Apply(use.Detail)
	return use
}

// answer refuses a read-only agent's edits, and has a supervised one's calls approved. All else is allowed, since the
// sandbox is the guard. It prefers once to always, which agents save.
func (p *Process) answer(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	if method != acp.ClientMethodSessionRequestPermission {
		return nil, acp.NewMethodNotFound(method)
	}
	var request struct {
		SessionID string
		Options   []acp.PermissionOption
		ToolCall  update
	}
	_ = json.Unmarshal(params, &request)
	cancelled := acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeCancelled()}
	if _, late := p.left.Load(request.SessionID); late {
		return cancelled, nil
	}
	transcript := p.transcript()
	use, approve := transcript.handlePermission(request.ToolCall), transcript.options.Approve
	answers := []acp.PermissionOptionKind{acp.PermissionOptionKindAllowOnce, acp.PermissionOptionKindAllowAlways}
	if use.Kind == ticket.EditTool && p.readOnly || p.supervised && (approve == nil || !approve(ctx, use)) {
		answers = []acp.PermissionOptionKind{acp.PermissionOptionKindRejectOnce}
	} else if p.supervised {
		answers = answers[:1]
	}
	for _, kind := range answers {
		for _, option := range request.Options {
			if option.Kind == kind && !p.cancelling.Load() {
				return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeSelected(option.OptionId)}, nil
			}
		}
	}
	return cancelled, nil
}
