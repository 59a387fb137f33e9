package model

import (
	"encoding/json"
	"fmt"
	"strings"
)

func readChat(body []byte) (history, error) {
	var request struct {
		Tools    []any
		Messages []struct {
			Role      string
			Content   content
			ToolCalls []any `json:"tool_calls"`
		}
	}
	err := json.Unmarshal(body, &request)
	h := history{hasTools: len(request.Tools) > 0}
	for _, message := range request.Messages {
		switch message.Role {
		case "assistant":
			h.model(len(message.ToolCalls))
		case "user":
			for _, part := range message.Content {
				h.user(part.Text)
			}
		}
	}
	return h, err
}

func writeChat(w stream, r reply) {
	delta, finish := object{"role": "assistant", "content": r.say, "reasoning_content": r.think}, "stop"
	if r.call != nil {
		finish = "tool_calls"
		delta["tool_calls"] = []object{{
			"index": 0, "id": newID(), "type": "function", "function": object{"name": r.call.name, "arguments": encode(r.call.arguments)},
		}}
	}
	w.data(object{"object": "chat.completion.chunk", "choices": []object{{"index": 0, "delta": delta}}})
	w.data(object{
		"object": "chat.completion.chunk", "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}},
		"usage": object{"prompt_tokens": r.tokens, "completion_tokens": 0, "total_tokens": r.tokens},
	})
	_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
}

func readResponses(body []byte) (history, error) {
	var request struct {
		Text  struct{ Format any }
		Input []struct {
			Type, Role string
			Content    content
		}
	}
	err := json.Unmarshal(body, &request)
	// Codex sends its tools with a request for a title too, which differs in asking for a format.
	h := history{hasTools: request.Text.Format == nil}
	for _, item := range request.Input {
		switch {
		case strings.HasSuffix(item.Type, "_call"):
			h.model(1)
		case item.Role == "assistant":
			h.model(0)
		case item.Role == "user":
			for _, part := range item.Content {
				h.user(part.Text)
			}
		}
	}
	return h, err
}

func writeResponses(w stream, r reply) {
	id := newID()
	w.event("response.created", object{"response": object{"id": id}})
	if r.think != "" {
		item := object{"type": "reasoning", "id": newID(), "summary": []object{{"type": "summary_text", "text": r.think}}}
		w.event("response.output_item.done", object{"item": item})
	}
	if r.say != "" {
		item := object{"type": "message", "id": newID(), "role": "assistant", "content": []object{}}
		w.event("response.output_item.added", object{"item": item})
		w.event("response.output_text.delta", object{"item_id": item["id"], "delta": r.say})
		item["content"] = []object{{"type": "output_text", "text": r.say}}
		w.event("response.output_item.done", object{"item": item})
	}
	if r.call != nil {
		// Codex's default model reaches every tool from JavaScript.
		code := fmt.Sprintf("text(await tools.%s(%s))", r.call.name, encode(r.call.arguments))
		w.event("response.output_item.done", object{"item": object{"type": "custom_tool_call", "call_id": newID(), "name": "exec", "input": code}})
	}
	w.event("response.completed", object{"response": object{
		"id": id, "usage": object{"input_tokens": r.tokens, "output_tokens": 0, "total_tokens": r.tokens},
	}})
}
