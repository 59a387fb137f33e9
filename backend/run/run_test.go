package run_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"ropewalk/backend/agent"
	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

const (
	done       = "{submit: {summary: done}}"
	keepPrompt = `{sh: 'printf %s "$PROMPT" > prompt'}`
	hang       = "{wait_for: never}"
)

func TestAnAgentWorksAndSubmits(t *testing.T) {
	for _, transport := range []string{"http", "stdio"} {
		t.Run(transport, func(t *testing.T) {
			f := scripted(t, "mcp: "+transport+"\n"+turns(`{think: Hmm}, {write: {path: a.txt, text: "3\n"}}, {sh: cat a.txt}, `+
				`{submit: {summary: done, files: null, extra: 1}}, {say: Finished}`))
			f.Images = []run.Image{{MIME: "image/png", Data: []byte("png")}}
			var session string
			f.OnSession = func(id string) { session = id }
			result := f.succeeds("done")
			if f.file("a.txt") != "3\n" || result.LastMessage != "Finished" || session == "" || result.Session != session {
				t.Errorf("got %+v, the file %q and the session %q", result, f.file("a.txt"), session)
			}
			contains(t, f.logged(), "prompt|||Fix the total", "thinking|||Hmm", "edit|a.txt||--- a/a.txt", "+3\n",
				"command|cat a.txt|running", "output|||3\n", "command|cat a.txt|ok", "tool|ropewalk_submit|ok", "message|||Finished")
		})
	}
}

func TestAnInvalidSubmitGetsItsExactErrors(t *testing.T) {
	f := scripted(t, turns(`{submit: {}}, {submit: {summary: 3}}, {submit: {summary: s, kind: epic}}, {submit: {summary: todo}}`,
		keepPrompt+", "+done))
	f.OutputRetries = 1
	f.succeeds("done")
	contains(t, f.logged(runlog.Output), `missing properties: ["summary"]`, `want "string"`, "epic", "feature bug chore", "says nothing")
	contains(t, f.file("prompt"), "without a result", "says nothing")
}

func TestTheEndOfATurnIsNotSuccess(t *testing.T) {
	f := scripted(t, turns("{say: All done!}"))
	f.OutputRetries = 2
	contains(t, f.fails(run.CodeNoResult).Detail, "All done!")
	if prompts := strings.Count(f.logged(runlog.Prompt), "prompt|"); prompts != 3 {
		t.Errorf("got %d prompts, want the first and two reminders", prompts)
	}
}

func TestReviewSendsBackToTheSameConversation(t *testing.T) {
	f := scripted(t, turns("{submit: {summary: first}}", keepPrompt+", "+done))
	f.Review = func(_ context.Context, value report) (string, error) {
		return map[string]string{"first": "/the tests are red"}[value.Summary], nil
	}
	f.succeeds("done")
	if got := f.file("prompt"); got != "Message:\n/the tests are red" {
		t.Errorf("the second prompt was %q", got)
	}

	refused := errors.New("still red")
	f.Review = func(context.Context, report) (string, error) { return "", refused }
	if result, err := f.do(); !errors.Is(err, refused) || result.Session == "" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAPauseHoldsTheNextPrompt(t *testing.T) {
	f := scripted(t, turns("{submit: {summary: first}}", keepPrompt+", "+done))
	f.Review = func(context.Context, report) (string, error) { return "Fix it", nil }
	f.MayPrompt = func() bool { return false }
	held := f.succeeds("first")
	if !held.Held || held.Unsent != "Fix it" || f.file("prompt") != "" {
		t.Fatalf("got %+v", held)
	}
	f.Review, f.Session, f.FollowUp = nil, held.Session, held.Unsent
	if f.succeeds("done"); f.file("prompt") != "Fix it" {
		t.Errorf("the prompt was %q", f.file("prompt"))
	}
}

func TestAQuestionEndsTheRunAndItsAnswerContinuesIt(t *testing.T) {
	for resume, want := range map[string]string{"true": "Use blue", "false": "Fix the total\n\nUse blue"} {
		f := scripted(t, "resume: "+resume+"\n"+turns("{ask: {question: 'Which colour?', options: [blue, red]}}, {submit: {summary: early}}",
			"{when: blue}, "+keepPrompt+", "+done))
		asked := f.succeeds("")
		if !reflect.DeepEqual(asked.Question, &run.Question{Text: "Which colour?", Options: []string{"blue", "red"}}) {
			t.Fatalf("got %+v", asked)
		}
		f.Session, f.FollowUp = asked.Session, "Use blue"
		if answered := f.succeeds("done"); f.file("prompt") != want || (answered.Session == asked.Session) != (resume == "true") {
			t.Errorf("with resume %s got %+v and the prompt %q", resume, answered, f.file("prompt"))
		}
	}
}

func TestAForgottenConversationStartsAfresh(t *testing.T) {
	f := scripted(t, turns(keepPrompt+", "+done))
	f.Session = "gone"
	if result := f.succeeds("done"); result.Session == "gone" || f.file("prompt") != "Fix the total" {
		t.Errorf("got %+v and the prompt %q", result, f.file("prompt"))
	}
}

func TestASubmitCountsHoweverTheTurnEnds(t *testing.T) {
	for name, ending := range map[string]string{
		"hangs": hang, "exits": "{exit: 1}", "hits a limit": "{fail: usage_limit}", "freezes": "{sh: 'kill -STOP $PPID'}",
	} {
		t.Run(name, func(t *testing.T) {
			f := scripted(t, turns("{submit: {summary: first}}, "+ending, done))
			f.runner.Grace = 300 * time.Millisecond
			f.Review = func(_ context.Context, value report) (string, error) {
				return map[string]string{"first": "Again"}[value.Summary], nil
			}
			f.succeeds("done")
		})
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	for action, code := range map[string]string{
		"{fail: usage_limit}":    run.CodeUsageLimit,
		"{fail: sign_in}":        run.CodeSignIn,
		"{fail: outage}":         run.CodeOutage,
		"{fail: Something else}": run.CodeCrashed,
		"{exit: 3}":              run.CodeCrashed,
		`{say: "You've hit your limit · resets 3pm (UTC)"}`:                 run.CodeUsageLimit,
		`{say: "The client now retries on HTTP 429 (rate limit reached)."}`: run.CodeNoResult,
	} {
		t.Run(action, func(t *testing.T) {
			failure := scripted(t, turns(action)).fails(code)
			if at, known := agent.RetryAt(&failure); known != strings.Contains(action, "3pm") || known && at.UTC().Hour() != 15 {
				t.Errorf("RetryAt is %v, %v", at, known)
			}
		})
	}
}

func TestAnAgentThatCannotStart(t *testing.T) {
	contains(t, running(t, "sh", "-c", "echo unknown flag $MY_KEY >&2; exit 2").fails(run.CodeDispatch).Message,
		"code 2", "unknown flag [hidden]")
	contains(t, running(t, "sh", "-c", "echo Not logged in >&2; exit 1").fails(run.CodeSignIn).Remedy, "Sign in")
	scripted(t, "signed_out: true").fails(run.CodeSignIn)
}

func TestTheSeatIsApplied(t *testing.T) {
	f := scripted(t, "models: [a, 'b:nitro']\nefforts: [low, high]\n"+turns("{sh: 'echo $MODEL $EFFORT > seat'}, "+done))
	f.Seat = ticket.Seat{Model: "b", Variant: ":nitro", Effort: "high"}
	if f.succeeds("done"); f.file("seat") != "b:nitro high\n" {
		t.Errorf("the agent had %q", f.file("seat"))
	}
	f.Seat = ticket.Seat{Model: "c"}
	failure := f.fails(run.CodeDispatch)
	contains(t, failure.Error(), `model "c"`, "a, b:nitro")
}

func TestProbe(t *testing.T) {
	for script, want := range map[string]agent.Probe{
		"models: [a]":      {SignedIn: "yes", Models: []agent.Choice{{ID: "a", Name: "a"}}, Efforts: []agent.Choice{}},
		"signed_out: true": {SignedIn: "no", Models: []agent.Choice{}, Efforts: []agent.Choice{}},
	} {
		if got, err := scripted(t, script).catalog.Probe(t.Context(), "mine"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
	}
}

func TestUsageArrivesAtOnceAndIsCountedOnce(t *testing.T) {
	const use = "{usage: {tokens: 1000, cost: 0.1}}, "
	f := scripted(t, turns(use+use+"{say: Soon}", use+done))
	var total ticket.Usage
	f.OutputRetries, f.OnUsage = 1, func(delta ticket.Usage) { total = total.Plus(delta) }
	if f.succeeds("done"); total.Tokens != 3000 || math.Abs(total.CostUSD-0.3) > 1e-9 {
		t.Errorf("got %+v", total)
	}

	f = scripted(t, turns(use+hang))
	ctx, halt := context.WithCancel(t.Context())
	f.OnUsage = func(ticket.Usage) { halt() }
	if _, err := run.Do(ctx, f.runner, f.Request); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSecretsStayOutOfTheLog(t *testing.T) {
	f := scripted(t, turns(`{sh: env}, {say: "It is `+secret[:9]+`"}, {say: "`+secret[9:]+`, sk-"}, `+
		`{write: {path: k, text: `+secret+`}}, {fail: "bad `+secret+`"}`))
	failure := f.fails(run.CodeCrashed)
	text := f.logged() + failure.Error() + failure.Detail
	if contains(t, text, "MY_KEY=[hidden]", "It is [hidden], sk-", "+[hidden]"); strings.Contains(text, secret[:9]) {
		t.Errorf("the key is in:\n%s", text)
	}
}
