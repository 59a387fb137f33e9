package main

import (
	"fmt"
	"strconv"
	"time"

	"ropewalk/backend/e2e/window"
)

// reportPaint reports the time of the first frame that shows a selector. A timer set in a frame runs after its paint.
const reportPaint = `new MutationObserver((_, observer) => {
	if (!document.querySelector(%q)) return;
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => report("painted " + Date.now())));
}).observe(document, {childList: true, subtree: true});`

func (b *bench) display() *window.Display {
	if b.screen == nil {
		b.screen = window.NewDesk(b).OpenDisplay()
	}
	return b.screen
}

// open starts a program, and returns the milliseconds from exec until the selector is painted.
func (b *bench) open(name, selector string, env ...string) (*window.Process, float64) {
	p := b.display().Launch(name, fmt.Sprintf(reportPaint, selector), env...)
	painted, err := strconv.ParseInt(p.Line("painted "), 10, 64)
	b.display().Check(err)
	return p, milliseconds(time.UnixMilli(painted).Sub(p.Started))
}

func (b *bench) openFloor() (*window.Process, float64) { return b.open("ropewalk-floor", "h1") }

func (b *bench) openBoard(p portfolio) (*window.Process, float64) {
	selector := `[data-column="review"] [data-card]`
	if p.tickets == 0 {
		selector = `[data-column="review"]`
	}
	return b.open("ropewalk", selector, "ROPEWALK_HOME="+b.seeded(p).Data)
}

func launch(b *bench) {
	for _, tickets := range []int{0, 1000, 10_000} {
		p := portfolio{inFlight, tickets}
		var floors, apps []float64
		for range 9 {
			floor, took := b.openFloor()
			floor.Stop()
			floors = append(floors, took)
			app, took := b.openBoard(p)
			app.Stop()
			apps = append(apps, took)
		}
		app, floor := percentile(apps, 50), percentile(floors, 50)
		b.report(result{
			Case: p.String(), Value: app / floor, Unit: "x floor", Target: 1.5, Parts: figures{"ms": app, "floor ms": floor},
			Method: "from exec to the first painted frame with the board's cards; medians of 9, taking turns with a bare Wails window",
		})
	}
}
