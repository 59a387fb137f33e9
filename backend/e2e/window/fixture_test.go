//go:build window

package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	quickAgent = `runs: [{turns: [[{write: {path: total.txt, text: "3"}}, {submit: {summary: Fixed}}]]}]`
	// slowAgent works, beside a child that ignores SIGTERM, until the test lets it finish.
	slowAgent = `runs: [{turns: [[{sh: "(trap '' TERM; sleep 600) & touch started"}, {wait_for: finish}, {submit: {summary: Fixed}}]]}]`
)

// newShop is a desktop with one project and one chore in the Loop lane, SHOP-1.
func newShop(t *testing.T, agent string) *Display {
	s := NewDesk(t).OpenDisplay()
	s.UseAgent(agent)
	s.Rope("project", "add", s.Repository("shop", "true"), "--key", "SHOP", "--trust")
	s.Chore("SHOP", "Fix the total")
	return s
}

func (s *Display) awaitSlowAgent() {
	s.Helper()
	s.Await("the agent to start", func() bool {
		worktree := s.Show("SHOP-1").Worktree
		_, err := os.Stat(filepath.Join(worktree, "started"))
		return worktree != "" && err == nil
	})
}

func (s *Display) finishSlowAgent() {
	s.Check(os.WriteFile(filepath.Join(s.Show("SHOP-1").Worktree, "finish"), nil, 0o600))
}

// openWithLiveWork opens the window, and plays the Loop until the slow agent runs.
func openWithLiveWork(t *testing.T) (*Display, *App) {
	s := newShop(t, slowAgent)
	app := s.OpenApp()
	app.Page().Button("Play Loop").Click()
	s.awaitSlowAgent()
	return s, app
}

// pickFolder answers the toolkit's folder dialog.
func (s *Display) pickFolder(path string) {
	s.Helper()
	const find = `xdotool search --onlyvisible --name "Attach a folder" || true`
	var dialog string
	s.Await("the folder dialog", func() bool {
		dialog = s.Run("sh", "-c", find)
		return dialog != ""
	})
	// GTK completes a path while the cursor is at its end, which races with typing. The # keeps the cursor from there.
	s.Run("xdotool", "windowactivate", "--sync", dialog, "key", "ctrl+l", "numbersign", "Home", "type", path)
	s.Run("xdotool", "key", "Delete")
	s.Await("the folder dialog to close", func() bool { return s.Run("sh", "-c", "xdotool key alt+o; "+find) == "" })
}

func alive(id string) bool {
	stat, err := os.ReadFile("/proc/" + id + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func (d *Desk) awaitGone(ids []string) {
	d.Helper()
	for _, id := range ids {
		name, _ := os.ReadFile("/proc/" + id + "/cmdline")
		d.Await("the end of "+strings.ReplaceAll(string(name), "\x00", " "), func() bool { return !alive(id) })
	}
}

func (d *Desk) wantChip(want string) {
	d.Helper()
	if chip := d.Show("SHOP-1").Chip; chip != want {
		d.Fatalf("the chip is %s, not %s", chip, want)
	}
}
