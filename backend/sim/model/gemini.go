package model

import "encoding/json"

func readGemini(body []byte) (history, error) {
	var request struct {
		Tools    []any
		Contents []struct {
			Role  string
			Parts []struct {
				Text         string
				FunctionCall any
			}
		}
	}
	err := json.Unmarshal(body, &request)
	h := history{hasTools: len(request.Tools) > 0}
	for _, message := range request.Contents {
		for _, part := range message.Parts {
			switch {
			case part.FunctionCall != nil:
				h.model(1)
			case message.Role == "model":
				h.model(0)
			default:
				h.user(part.Text)
			}
		}
	}
	return h, err
}

func geminiResponse(r reply) object {
	var parts []object
	if r.think != "" {
		parts = append(parts, object{"text": r.think, "thought": true})
	}
	if r.say != "" {
		parts = append(parts, object{"text": r.say})
	}
	if r.call != nil {
		parts = append(parts, object{"functionCall": object{"name": r.call.name, "args": r.call.arguments}})
	}
	return object{
		"candidates":    []object{{"index": 0, "finishReason": "STOP", "content": object{"role": "model", "parts": parts}}},
		"usageMetadata": object{"promptTokenCount": r.tokens, "candidatesTokenCount": 0, "totalTokenCount": r.tokens},
	}
}

func writeGemini(w stream, r reply) {
	w.data(geminiResponse(r))
}
