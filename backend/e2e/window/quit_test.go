//go:build window

package window

import (
	"slices"
	"syscall"
	"testing"
)

func TestClosingWithLiveWorkAsks(t *testing.T) {
	s, app := openWithLiveWork(t)
	app.Close()
	app.Dialog().Button("Keep working").Click()
	app.Dialog().AwaitGone()
	s.wantChip("advancing")

	family := app.Family()
	app.Close()
	app.Dialog().Button("Stop and quit").Await()
	app.Evaluate(nil, "setTimeout(() => arguments[0].click(), 50)", app.Dialog().Button("Stop and quit").find())
	app.AwaitSuccess()
	s.awaitGone(family)
	s.wantChip("stopped")
}

func TestQuittingDoesNotAsk(t *testing.T) {
	for name, quit := range map[string]func(*Display, *App){
		"SIGTERM": func(_ *Display, app *App) { app.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(_ *Display, app *App) { app.Signal(syscall.SIGHUP) },
		"Ctrl+Q":  func(s *Display, _ *App) { s.Run("xdotool", "key", "ctrl+q") },
		"SIGINT while it asks": func(_ *Display, app *App) {
			app.Close()
			app.Dialog().Await()
			app.Signal(syscall.SIGINT)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, app := openWithLiveWork(t)
			family := app.Family()
			quit(s, app)
			app.AwaitSuccess()
			s.awaitGone(family)
			s.wantChip("stopped")
		})
	}
}

func TestWindowBesideRopeRun(t *testing.T) {
	s := newShop(t, slowAgent)
	engine := s.StartEngine("SHOP")
	s.awaitSlowAgent()
	family := engine.Family()

	app := s.OpenApp()
	app.Card("build", "SHOP-1").Saying("Advancing").Await()
	app.Close()
	app.AwaitSuccess()
	if s.wantChip("advancing"); !slices.Equal(engine.Family(), family) {
		t.Fatalf("rope run's processes were %v, and are %v", family, engine.Family())
	}

	app = s.OpenApp()
	app.Page().Button("Take over").Click()
	engine.AwaitSuccess()
	s.awaitGone(family)
	s.finishSlowAgent()
	app.Card("build", "SHOP-1").Button("Re-queue").Click()
	app.Card("review", "SHOP-1").Saying("Ready to confirm").Await()
}
