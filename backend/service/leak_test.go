package service

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/sim/acpagent"
	"ropewalk/backend/ticket"
)

func TestMain(m *testing.M) {
	if sandbox.Main(); len(os.Args) == 3 && os.Args[1] == "agent" {
		_ = acpagent.Serve(os.Args[2], os.Stdin, os.Stdout)
		return
	}
	goleak.VerifyTestMain(m)
}

const script = `runs:
  - {when: Hang, turns: [[{sleep: 1h}]]}
  - turns: [[{write: {path: total.txt, text: "3"}}, {submit: {summary: Corrected the total.}}]]
`

func TestNoGoroutineOutlivesARealTicket(t *testing.T) {
	must := func(_ any, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	home, data, shop := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("SHELL", "")
	for path, text := range map[string]string{
		home + "/.gitconfig": "[user]\nname = Shop Owner\nemail = owner@example.com\n", home + "/agent.yaml": script,
		data + "/config.yaml":    fmt.Sprintf("keep_awake: false\nimplementer: {agent: sim}\nagents: {sim: {command: [%q, agent, %q]}}\n", os.Args[0], filepath.Join(home, "agent.yaml")),
		shop + "/.ropewalk.yaml": "checks: {test: grep -qx 3 total.txt}\n",
	} {
		must(nil, os.WriteFile(path, []byte(text), 0o600))
	}
	must(exec.CommandContext(t.Context(), "sh", "-ec", `cd "$0"; git init -q; git add -A; git commit -qm Open`, shop).Output())
	s, err := Open(t.Context(), Options{Data: data, Host: true})
	must(nil, err)
	defer goleak.VerifyNone(t)
	defer func() { must(nil, s.Close()) }()
	must(s.Attach(t.Context(), api.AttachRequest{Path: shop, Key: "SHOP", Trust: true}))
	for _, title := range []string{"Fix the total", "Hang", "Hang too"} {
		must(s.NewTicket(t.Context(), api.NewTicketRequest{Project: "SHOP", Draft: ticket.Draft{Title: title, Kind: ticket.Chore, Depth: ticket.Quick, Lane: ticket.Auto}, Start: true}))
	}
	// One ticket merges, one is stopped, and one is still at work when the app quits.
	for key, action := range map[string]board.Action{"SHOP-1": board.Merge, "SHOP-2": board.Steer, "SHOP-3": board.Steer} {
		for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
			found, err := s.store.Ticket(key)
			must(nil, err)
			if err := board.Allow(found, false, action); err == nil {
				break
			} else if time.Now().After(deadline) || found.Stop != nil {
				t.Fatal(err, found.Stop)
			}
		}
	}
	must(s.Act(t.Context(), api.ActRequest{Key: "SHOP-1", Action: board.Merge}))
	must(s.Act(t.Context(), api.ActRequest{Key: "SHOP-2", Action: board.Stop}))
}
