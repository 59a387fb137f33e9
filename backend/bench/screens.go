package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/ticket"
)

// timeUntilStill measures from the next click to the end of the last frame that changes the page, once nothing is loading.
const timeUntilStill = `window.clickTime = new Promise((done) => addEventListener("click", (click) => {
	let quiet;
	const changed = () => requestAnimationFrame(() => setTimeout(() => {
		const took = performance.now() - click.timeStamp;
		clearTimeout(quiet);
		quiet = setTimeout(() => {
			if (document.querySelector('[role="status"][aria-label^="Loading"]')) return;
			observer.disconnect();
			done(took);
		}, 300);
	}));
	const observer = new MutationObserver(changed);
	observer.observe(document.querySelector("main").parentElement, {childList: true, subtree: true});
	changed();
}, {capture: true, once: true}));`

// everyScreen opens each screen for the first time, so its code and its data are both read.
func everyScreen(b *bench) {
	for _, beads := range []int{shortNight, ticket.MaxBeads} {
		b.reportScreens(fmt.Sprintf("a ticket of %d beads", beads), b.built(beads).desk, func(app *window.App, visit func(string, window.Element)) {
			visit("open", app.In(`[data-card="SHOP-1"] h3 button`))
			const rail = `nav[aria-label="Phases and pages"]`
			var places []string
			app.Evaluate(&places, `return [...document.querySelectorAll(arguments[0] + " button")].map((button) => button.ariaLabel)`, rail)
			for _, place := range places {
				visit(place, app.In(rail).Button(place))
			}
			app.Page().Button("Board").Click()
		})
	}
	for _, tickets := range []int{few, many} {
		p := portfolio{inFlight, tickets}
		b.reportScreens(p.String(), b.seeded(p), func(app *window.App, visit func(string, window.Element)) {
			for _, place := range []string{"Insights", "Home", "Settings", "big"} {
				visit(place, app.Page().Button(place))
			}
		})
	}
}

// reportScreens takes a tour, which ends on the board, in each of three new windows.
func (b *bench) reportScreens(name string, d *window.Desk, tour func(app *window.App, visit func(string, window.Element))) {
	times := map[string][]float64{}
	for range 3 {
		app := b.display().OpenApp("ROPEWALK_HOME=" + d.Data)
		tour(app, func(place string, target window.Element) {
			times[place] = append(times[place], timeClick(app, target, 0, timeUntilStill))
		})
		time.Sleep(time.Second) // The window saves its place.
		app.Stop()
	}
	parts := figures{}
	for place, samples := range times {
		parts[place] = percentile(samples, 50)
	}
	b.report(result{
		Case: name, Value: parts.worst(), Unit: "ms", Target: 1000, Parts: parts,
		Method: "from a real click that first opens a screen to the end of the frame after which it stands still; median of 3, slowest screen",
	})
}
