package agent

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

func FuzzAHugeLineStaysJSON(f *testing.F) {
	for _, seed := range []string{"a", `\"`, "é\u2028", "\\\n"} {
		f.Add(seed, uint8(1))
	}
	f.Fuzz(func(t *testing.T, piece string, shift uint8) {
		sent, _ := json.Marshal(map[string]string{"a": piece + piece, "z": "last"})
		// The first text goes on from close to the limit, which spares a megabyte for each try.
		const start = `{"a":"`
		r := lineReader{line: []byte(start), inString: true, length: longestString - int(shift)}
		for _, b := range sent[len(start):] {
			if r.keeps(b) {
				r.line = append(r.line, b)
			}
		}
		line := r.line
		var got map[string]string
		if err := json.Unmarshal(line, &got); err != nil || !utf8.Valid(line) || got["z"] != "last" {
			t.Fatalf("%v: %s", err, line)
		}
	})
}

func FuzzUpdates(f *testing.F) {
	f.Add(`{"sessionUpdate":"tool_call","toolCallId":"1","kind":"edit","rawInput":{"filePath":"a","content":"top-secret"}}
{"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed","content":[{"type":"diff","path":"/w/a","newText":"b"}]}
{"sessionUpdate":"tool_call","toolCallId":"2","kind":"execute","rawInput":{"command":"echo top-secret"},"rawOutput":{"output":"x"}}
{"sessionUpdate":"agent_message_chunk","content":{"text":"top-secret"}}
{"sessionUpdate":"usage_update","used":9,"cost":{"amount":2,"currency":"USD"}}`)
	f.Fuzz(func(t *testing.T, lines string) {
		script := newTranscript(maskedLog{Mask: runlog.NewMask("top-secret")}, Options{OnUsage: func(delta ticket.Usage) {
			if delta.CostUSD < 0 || delta.Tokens < 0 {
				t.Errorf("an update gave back %+v", delta)
			}
		}}, counting{}, new(atomic.Bool))
		script.beginTurn()
		var shown strings.Builder
		for line := range strings.Lines(lines) {
			var u update
			_ = json.Unmarshal([]byte(line), &u)
			script.handle(u)
			use := script.handlePermission(u)
			shown.WriteString(use.Title + "\n" + use.Detail + "\n")
		}
		if message, _ := script.endTurn(nil); strings.Contains(shown.String()+message, "top-secret") {
			t.Errorf("the secret shows in %q", shown.String()+message)
		}
	})
}

func FuzzLiftTime(f *testing.F) {
	for _, seed := range []string{
		"resets 3pm (Europe/Berlin)", "try again at Nov 8th, 2026 10:19 AM", "retry in 1h 2.5s", "limit reached|1790000000",
		"resets at 2026-05-05T10:00:00Z", "try again in 999999999999 days", "resets Dec 99, 9999 10am",
	} {
		f.Add(seed)
	}
	now := time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		classify(text, "")
		isLimitNotice(text)
		// The time is stored as JSON with its stop.
		if at, found := liftTime(text, now); found {
			if _, err := json.Marshal(at); err != nil {
				t.Error(err)
			}
		}
	})
}
