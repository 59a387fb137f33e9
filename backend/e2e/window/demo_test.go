//go:build window

package window

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var pictures = flag.String("pictures", "", "a folder for screenshots of the demo")

func TestDemo(t *testing.T) {
	s := NewDesk(t).OpenDisplay()
	prepare, err := filepath.Abs("../../../build/sample/prepare.sh")
	s.Check(err)
	s.Env = append(s.Env, "ROPEWALK_HOME="+s.Run(prepare, "demo"))
	if *pictures == "" {
		// The demo's agent pauses only for whoever watches it.
		s.Run("sed", "-i", "-E", `s/(sleep|delay): [0-9]+s$/\1: 0s/`, "demo/agent.yaml")
	}
	app := s.OpenApp()
	s.Run("xdotool", "getactivewindow", "windowmove", "0", "0", "windowsize", "--sync", "1440", "700")

	app.Page().Button("Play Loop").Click()
	app.Card("review", "SHOP-1").Button("Merge & Finish").Click()
	app.Card("done", "SHOP-1").Await()
	app.Card("build", "SHOP-2").Saying("Question").Await()
	app.Card("review", "SHOP-3").Saying("Ready to confirm").Await()
	app.Card("spec", "SHOP-8").Saying("Question").Await()
	app.Card("spec", "SHOP-9").Saying("Gate").Await()
	app.picture("board")

	s.Chore("SHOP", "Sell tote bags")
	for _, key := range []string{"SHOP-6", "SHOP-7"} {
		s.Rope("play", key)
	}
	s.Rope("approve", "SHOP-9")
	s.Rope("recommended", "SHOP-8")
	for _, gate := range []string{"interview", "spec", "blueprint"} {
		s.Await("the "+gate+" of SHOP-8", func() bool {
			stop := s.Show("SHOP-8").Stop
			return stop != nil && strings.HasPrefix(stop.Subject, gate)
		})
		if gate == "spec" && *pictures != "" {
			app.Card("spec", "SHOP-8").Click()
			app.Page().Role("tab", "Council").Click()
			app.picture("council")
			s.Run("xdotool", "key", "b")
		}
		s.Rope("approve", "SHOP-8")
	}
	app.Card("build", "SHOP-2").Click()
	app.Page().Button("$60").Click()
	app.Page().Button("Answer").Click()
	for _, key := range []string{"SHOP-2", "SHOP-4", "SHOP-5", "SHOP-6", "SHOP-9", "SHOP-10", "SHOP-8"} {
		s.Await(key+" to be ready", func() bool { return s.Show(key).Chip == "ready_to_confirm" })
		if key == "SHOP-8" && *pictures != "" {
			s.Run("xdotool", "key", "Escape", "b")
			app.Card("review", key).Click()
			app.Page().Button("See the proof").Click()
			app.Page().Saying("node --test").Await()
			app.picture("proof")
		}
		s.Rope("merge", key)
	}
	s.Run("sh", "-ec", `cd demo/corner-shop; node --test; grep "= 6000" src/shipping.js; grep "Sell tote bags" notes/SHOP-10.md; test -f src/gift-card.js`)
	s.Await("the proof of SHOP-8", func() bool { return strings.HasPrefix(s.Show("SHOP-8").Proof, "2 proven") })
}

// picture saves the window in light and in dark, when asked to.
func (a *App) picture(name string) {
	if *pictures == "" {
		return
	}
	a.display.Check(os.MkdirAll(*pictures, 0o750))
	a.display.Run("xdotool", "mousemove", "900", "24") // where no tooltip shows
	for _, look := range []struct{ scheme, suffix string }{{"dark", "-dark"}, {"light", ""}} {
		a.display.SetDark(look.scheme == "dark")
		a.AwaitTrue(`matchMedia("(prefers-color-scheme: ` + look.scheme + `)").matches`)
		a.Evaluate(nil, `return (async () => {
			const frame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
			do await frame(); while (document.getAnimations().some((animation) => animation instanceof CSSTransition));
			await frame();
		})()`)
		path := filepath.Join(*pictures, name+look.suffix+".png")
		a.display.Run("import", "-window", a.display.Run("xdotool", "getactivewindow"), "-strip", path)
	}
}
