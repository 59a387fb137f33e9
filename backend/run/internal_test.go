package run

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/fault"
)

func TestTheServerRefusesStrangers(t *testing.T) {
	runner := NewRunner()
	defer runner.Close()
	in, err := newInbox[struct{}](nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	tools, err := runner.admit(in.server())
	if err != nil {
		t.Fatal(err)
	}
	expect := func(status int, token, origin string) {
		t.Helper()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, tools.URL,
			strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Origin", origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != status {
			t.Errorf("token %q, origin %q: got %d, want %d", token, origin, response.StatusCode, status)
		}
	}
	expect(http.StatusOK, tools.Token, "")
	expect(http.StatusUnauthorized, "", "")
	expect(http.StatusForbidden, tools.Token, "https://example.com")
	expect(http.StatusForbidden, tools.Token, "null")
	runner.dismiss(tools.Token)
	expect(http.StatusUnauthorized, tools.Token, "")
}

func TestTheWatchdogCountsOnlyTheAgentsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var w watchdog
		w.enter(resting)
		time.AfterFunc(time.Hour+time.Millisecond, func() { w.enter(working) })
		start := time.Now()
		err := w.watch(t.Context(), agent.Agent{Title: "It"}, 20*time.Minute, 0)
		if took := time.Since(start); took != 80*time.Minute || fault.From(err).Message != "It did not finish within 20m." {
			t.Errorf("got %v after %v", err, took)
		}
		if err := new(watchdog).watch(t.Context(), agent.Agent{}, 20*time.Minute, 10*time.Minute); !fault.Is(err, CodeDispatch) {
			t.Errorf("an agent that never answers gave %v", err)
		}
	})
}
