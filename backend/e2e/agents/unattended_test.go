//go:build agents

package agents_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"ropewalk/backend/e2e/agents"
	"ropewalk/backend/fault"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

const supervised = `
runs:
  - turns:
      - - {write: {path: allowed.txt, text: "1\n"}}
        - {sh: echo 2 > ran.txt}
        - {write: {path: denied.txt, text: "3\n"}}
        - {sh: echo 4 > denied-too.txt}
        - {submit: {summary: Done}}
      - [{sh: echo 4 > denied-too.txt}, {submit: {summary: Done}}]
      - [{submit: {summary: Done}}]
`

func TestASupervisedAgentAsksForEachEditAndCommand(t *testing.T) {
	forEach(t, supervised, func(t *testing.T, f *fixture) {
		var asked []string
		f.Approve = func(_ context.Context, use ticket.ToolUse) bool {
			t.Logf("asked: %+v", use)
			what := map[ticket.ToolKind]string{ticket.EditTool: strings.Join(use.Files, ","), ticket.CommandTool: use.Title}[use.Kind]
			if use.Kind == ticket.EditTool && !strings.Contains(use.Detail, "\n+") {
				t.Errorf("the edit of %s comes without its diff", what)
			}
			asked = append(asked, what)
			return !strings.Contains(what, "denied")
		}
		_, err := f.do()
		if f.Agent.Name == "codex" {
			if !fault.Is(err, fault.Refused) {
				t.Errorf("an agent that never asks was not refused: %#v", err)
			}
			return
		}
		must(t, err)
		if want := []string{"allowed.txt", "echo 2 > ran.txt", "denied.txt", "echo 4 > denied-too.txt"}; !slices.Equal(asked, want) {
			t.Errorf("asked %q, want %q", asked, want)
		}
		for name, want := range map[string]string{"allowed.txt": "1\n", "ran.txt": "2\n", "denied.txt": "", "denied-too.txt": ""} {
			if got := f.read("data/work/" + name); got != want {
				t.Errorf("%s holds %q, want %q", name, got, want)
			}
		}
	})
}

// cutOff passes on a model's answer up to the event that holds its last word, and then hangs.
type cutOff struct {
	http.ResponseWriter
	request *http.Request
}

func (c cutOff) Write(data []byte) (int, error) {
	written, err := c.ResponseWriter.Write(data)
	if strings.Contains(string(data), "Halfway") {
		_ = http.NewResponseController(c.ResponseWriter).Flush()
		<-c.request.Context().Done()
	}
	return written, err
}

func TestAModelThatHangsIsAnOutage(t *testing.T) {
	forEach(t, `runs: [{when: No answer, turns: [[{sleep: 1h}]]}, {turns: [[{think: Halfway}, {say: The rest}]]}]`, func(t *testing.T, f *fixture) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			f.model.ServeHTTP(cutOff{w, request}, request)
		}))
		defer server.Close()
		f.useModel(server.URL)
		f.Stall = 25 * time.Second
		for _, f.Prompt = range []string{"No answer", "A broken stream"} {
			if _, err := f.do(); !fault.Is(err, run.CodeOutage) {
				t.Errorf("%s: got %#v", f.Prompt, err)
			}
		}
		if !strings.Contains(f.logged(runlog.Thinking), "Halfway") {
			t.Error("the stream broke off before it began")
		}
	})
}

func TestAProviderThatCannotBeReachedIsAnOutage(t *testing.T) {
	forEach(t, "", func(t *testing.T, f *fixture) {
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
			_, _ = io.Copy(io.Discard, request.Body)
			panic(http.ErrAbortHandler)
		}))
		defer server.Close()
		f.useModel(server.URL)
		f.Stall = 25 * time.Second
		if _, err := f.do(); !fault.Is(err, run.CodeOutage) {
			t.Errorf("got %#v", err)
		}
	})
}

func (f *fixture) useModel(address string) {
	command, err := agents.Configure(f.Agent.Name, f.path("home"), address)
	must(f.t, err)
	f.catalog.Custom[f.Agent.Name] = command
	f.Agent, err = f.catalog.Find(f.Agent.Name)
	must(f.t, err)
}

// following lists the commands that follow a file of this test.
func following(file string) (found []*process.Process) {
	all, _ := process.Processes()
	for _, p := range all {
		if args, _ := p.CmdlineSlice(); slices.Equal(args, []string{"tail", "-f", file}) {
			found = append(found, p)
		}
	}
	return found
}

func TestAStopOrACrashEndsTheCommandAndKeepsTheConversation(t *testing.T) {
	file := fmt.Sprintf("followed-%d.txt", os.Getpid())
	hanging := fmt.Sprintf(`runs: [{turns: [[{sh: touch %s}, {sh: tail -f %[1]s}], [{when: Go on}, {sh: echo 3 > total.txt}, {submit: {summary: Done}}]]}]`, file)
	errStopped := errors.New("stopped")
	for _, ending := range []string{"stop", "crash"} {
		t.Run(ending, func(t *testing.T) {
			forEach(t, hanging, func(t *testing.T, f *fixture) {
				ctx, stop := context.WithCancelCause(t.Context())
				defer stop(nil)
				go func() {
					for ctx.Err() == nil && len(following(file)) == 0 {
						time.Sleep(50 * time.Millisecond)
					}
					// Agents save a conversation a moment after each step.
					if time.Sleep(time.Second); ending == "stop" {
						stop(errStopped)
					} else if commands := following(file); len(commands) > 0 {
						killAgentOf(commands[0])
					}
				}()
				ended, err := run.Do(ctx, f.runner, f.Request)
				if ending == "stop" && !errors.Is(err, errStopped) || ending == "crash" && !fault.Is(err, run.CodeCrashed) {
					t.Errorf("got %#v", err)
				}
				if left := following(file); len(left) > 0 {
					t.Errorf("its command outlived it: %v", left)
				}
				f.Session, f.FollowUp = ended.Session, "Go on"
				_, err = f.do()
				if must(t, err); f.read("data/work/total.txt") != "3\n" || strings.Contains(f.logged(runlog.Note), "cannot continue") {
					t.Error("it did not go on in the same conversation, with its tools")
				}
			})
		})
	}
}

// killAgentOf kills the first process inside a command's sandbox, if this test started it.
func killAgentOf(command *process.Process) {
	agent := command
	for p, err := command.Parent(); err == nil; p, err = p.Parent() {
		if int(p.Pid) == os.Getpid() {
			_ = agent.Kill()
			return
		}
		if name, _ := p.Name(); name != "bwrap" {
			agent = p
		}
	}
}

func TestClaudeOnASubscriptionCountsTokensAndNoCost(t *testing.T) {
	const spending = `runs: [{turns: [[{sleep: 5s}, {usage: {tokens: 1000}}, {submit: {summary: Done}}]]}]`
	forSome(t, []string{"claude"}, spending, func(t *testing.T, f *fixture) {
		_, err := f.do()
		if must(t, err); f.usage.Subscription || f.usage.CostUSD == 0 {
			t.Errorf("with a key: %+v", f.usage)
		}
		env := f.catalog.Custom["claude"].Env
		env["CLAUDE_CODE_OAUTH_TOKEN"] = env["ANTHROPIC_API_KEY"]
		delete(env, "ANTHROPIC_API_KEY")
		f.Agent, err = f.catalog.Find("claude")
		must(t, err)
		f.usage = ticket.Usage{}
		_, err = f.do()
		if must(t, err); !f.usage.Subscription || f.usage.CostUSD != 0 || f.usage.Tokens < 1000 {
			t.Errorf("on a subscription: %+v", f.usage)
		}
	})
}
