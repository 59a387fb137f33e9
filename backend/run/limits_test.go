package run_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"ropewalk/backend/run"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

func TestLimitsEndARun(t *testing.T) {
	f := scripted(t, turns("{flood: -1}"))
	f.Timeout, f.Stall = 300*time.Millisecond, time.Minute
	f.fails(run.CodeTimeout)

	f = scripted(t, turns(hang))
	f.Timeout, f.Stall = time.Minute, 300*time.Millisecond
	f.fails(run.CodeStalled)

	f = scripted(t, turns("{sh: 'true'}, {sh: 'true'}, "+done))
	f.MaxSteps = 2
	f.succeeds("done")
	f.MaxSteps = 1
	f.fails(run.CodeStepCap)
}

func TestAMessageRenewsTheLimits(t *testing.T) {
	f := scripted(t, turns("{sh: 'true'}, {submit: {summary: first}}", "{sh: 'true'}, "+done))
	waiting := []string{"", "Use blue"}
	f.MaxSteps, f.Steered = 1, func(bool) bool { return len(waiting) > 0 }
	f.Hear = func() (message string, _ error) {
		message, waiting = waiting[0], waiting[1:]
		return message, nil
	}
	f.succeeds("done")
}

func TestTheDeadlineLeavesOutTheAppsChecks(t *testing.T) {
	const timeout, checking = 10 * time.Second, 1500 * time.Millisecond
	f := scripted(t, turns(done))
	var deadline func() time.Time
	f.Timeout, f.OnClock = timeout, func(clock func() time.Time) { deadline = clock }
	f.Review = func(context.Context, report) (string, error) {
		before := deadline()
		time.Sleep(checking)
		// A tick may have been under way.
		if moved := deadline().Sub(before); moved < checking-time.Second || before.After(time.Now().Add(timeout)) {
			t.Errorf("the deadline %s moved by %s", before, moved)
		}
		return "", nil
	}
	if f.succeeds("done"); deadline != nil {
		t.Error("the clock outlives its run")
	}
}

func TestAFloodAndAHugeLineLoseNothing(t *testing.T) {
	f := scripted(t, turns(`{sh: "head -c 12000000 /dev/zero | tr '\\0' x"}, {flood: 20000}, `+done))
	f.succeeds("done")
	text := f.logged(runlog.Message, runlog.Output)
	contains(t, text, "xxx… [shortened]")
	if lines := strings.Count(text, "line "); lines != 20000 {
		t.Errorf("got %d lines", lines)
	}
}

func TestCancelEndsTheWholeTreeUnderAFlood(t *testing.T) {
	if _, err := os.Stat("/usr/bin/flock"); err != nil {
		t.Skip("the test needs flock")
	}
	const daemon = `{sh: "setsid flock lock sh -c 'trap \"\" TERM; touch up; sleep 600' >/dev/null 2>&1 &"}`
	f := scripted(t, turns(fmt.Sprintf("%s, {wait_for: up}, {flood: 2000}, {usage: {tokens: 1}}, {flood: -1}", daemon)))
	ctx, cancel := context.WithCancel(t.Context())
	f.OnUsage = func(ticket.Usage) { cancel() }
	result, err := run.Do(ctx, f.runner, f.Request)
	if !errors.Is(err, context.Canceled) || result.Session == "" {
		t.Errorf("got %+v, %v", result, err)
	}
	lock := flock.New(filepath.Join(f.Site.Worktree, "lock"))
	if free, err := lock.TryLock(); !free || err != nil {
		t.Errorf("the agent's daemon still holds its lock: %v", err)
	}
	must(t, lock.Close())
}
