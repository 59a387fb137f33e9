package model

import "encoding/json"

func readMessages(body []byte) (history, error) {
	var request struct {
		Tools    []any
		Messages []struct {
			Role    string
			Content content
		}
	}
	err := json.Unmarshal(body, &request)
	h := history{hasTools: len(request.Tools) > 0}
	for _, message := range request.Messages {
		for _, part := range message.Content {
			switch {
			case part.Type == "tool_use":
				h.model(1)
			case message.Role == "assistant":
				h.model(0)
			case message.Role == "user":
				h.user(part.Text)
			}
		}
	}
	return h, err
}

func writeMessages(w stream, r reply) {
	w.event("message_start", object{"message": object{
		"id": newID(), "type": "message", "role": "assistant", "model": "claude-sonnet-4-5", "content": []any{},
		"usage": object{"input_tokens": r.tokens, "output_tokens": 0},
	}})
	index, stop := 0, "end_turn"
	block := func(start object, deltas ...object) {
		w.event("content_block_start", object{"index": index, "content_block": start})
		for _, delta := range deltas {
			w.event("content_block_delta", object{"index": index, "delta": delta})
		}
		w.event("content_block_stop", object{"index": index})
		index++
	}
	if r.think != "" {
		block(object{"type": "thinking", "thinking": ""},
			object{"type": "thinking_delta", "thinking": r.think}, object{"type": "signature_delta", "signature": "scripted"})
	}
	if r.say != "" {
		block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.say})
	}
	if r.call != nil {
		stop = "tool_use"
		block(object{"type": "tool_use", "id": newID(), "name": r.call.name, "input": object{}},
			object{"type": "input_json_delta", "partial_json": encode(r.call.arguments)})
	}
	w.event("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 0}})
	w.event("message_stop", object{})
}
