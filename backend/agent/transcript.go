package agent

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"

	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

const keptMessage = 16 << 10

// update holds the fields that we read of ACP's session updates. The SDK's own types drop an update for one odd field.
type update struct {
	SessionUpdate string
	// Content is one block in a message, and a list in a tool call.
	Content json.RawMessage

	ToolCallID, Title, Kind, Status string
	RawInput, RawOutput             json.RawMessage

	Entries []struct{ Content, Status string }

	Used int64
	Cost *cost

	Meta struct {
		TerminalOutput struct{ Data string } `json:"terminal_output_delta"`
		Codex          struct {
			Error        json.RawMessage
			ThreadStatus struct{ Type string }
		}
	} `json:"_meta"`
}

// transcript follows a conversation: it writes the log, meters usage and remembers how the turn went.
type transcript struct {
	log     maskedLog
	options Options
	// subscribed is its process's.
	subscribed *atomic.Bool

	mu sync.Mutex
	// prompted is false while the agent replays an earlier conversation.
	prompted bool
	meter    meter
	calls    map[string]*toolCall
	held     runlog.Entry // streamed text that may be the start of a secret
	message  []byte
	// Codex ends a failed turn normally, and tells of the failure on the side.
	failed    bool
	lastError string
}

func newTranscript(log maskedLog, options Options, counting counting, subscribed *atomic.Bool) *transcript {
	return &transcript{log: log, options: options, subscribed: subscribed, meter: meter{counting: counting}, calls: map[string]*toolCall{}}
}

func (t *transcript) handle(u update) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if u.SessionUpdate == "usage_update" {
		if delta := t.meter.observe(u.Used, u.Cost); t.prompted {
			t.report(delta)
		}
	}
	if !t.prompted {
		return
	}
	switch u.SessionUpdate {
	case "agent_message_chunk":
		text := blockText(u.Content)
		if t.message = append(t.message, text...); len(t.message) > 2*keptMessage {
			t.message = append(t.message[:0], t.message[len(t.message)-keptMessage:]...)
		}
		t.stream(runlog.Message, "", text)
	case "agent_thought_chunk":
		t.stream(runlog.Thinking, "", blockText(u.Content))
	case "tool_call", "tool_call_update":
		t.handleToolCall(u)
	case "plan":
		var plan strings.Builder
		for _, entry := range u.Entries {
			plan.WriteString("- " + entry.Content + " (" + strings.ReplaceAll(entry.Status, "_", " ") + ")\n")
		}
		t.add(runlog.Entry{Kind: runlog.Note, Title: "Plan", Text: plan.String()})
	case "session_info_update":
		if codex := u.Meta.Codex; codex.Error != nil {
			t.lastError = string(codex.Error)
		}
		t.failed = t.failed || u.Meta.Codex.ThreadStatus.Type == "systemError"
	}
}

func blockText(block json.RawMessage) string {
	var content struct{ Text string }
	_ = json.Unmarshal(block, &content)
	return content.Text
}

func (t *transcript) report(delta ticket.Usage) {
	if delta != (ticket.Usage{}) && t.options.OnUsage != nil {
		// Claude Code reports what the tokens would have cost with a key.
		if delta.Subscription = t.subscribed.Load(); delta.Subscription {
			delta.CostUSD = 0
		}
		t.options.OnUsage(delta)
	}
}

func (t *transcript) stream(kind runlog.Kind, id, text string) {
	if t.held.Kind != kind || t.held.ID != id {
		t.release()
	}
	ready, held := t.log.ApplyToChunk(t.held.Text + text)
	t.held = runlog.Entry{Kind: kind, ID: id, Text: held}
	if ready != "" {
		t.log.add(runlog.Entry{Kind: kind, ID: id, Text: ready})
	}
}

func (t *transcript) release() {
	if t.held.Text != "" {
		t.log.add(t.held)
	}
	t.held = runlog.Entry{}
}

func (t *transcript) add(entry runlog.Entry) {
	t.release()
	t.log.add(entry)
}

func (t *transcript) record(entry runlog.Entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.add(entry)
}

func (t *transcript) flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.release()
}

func (t *transcript) usesTool() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, call := range t.calls {
		if !call.ended {
			return true
		}
	}
	return false
}

func (t *transcript) spent() float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.meter.cost
}

func (t *transcript) startFrom(spent float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.meter.cost = max(t.meter.cost, spent)
}

// beginTurn reports whether this is the process's first.
func (t *transcript) beginTurn() (first bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	first = !t.prompted
	t.prompted, t.failed, t.lastError, t.message, t.meter.estimated = true, false, "", nil, 0
	clear(t.calls)
	return first
}

// endTurn returns the last message, and the cause of a failure that the agent told of on the side.
func (t *transcript) endTurn(usage *turnUsage) (message, failure string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.release()
	t.report(t.meter.endTurn(usage))
	if t.failed {
		failure = "systemError " + t.lastError
	}
	return t.log.Apply(strings.TrimSpace(strings.ToValidUTF8(string(t.message), ""))), failure
}
