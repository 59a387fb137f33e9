package main

import (
	"fmt"
	"time"

	"ropewalk/backend/e2e/window"
)

// timeNextClick measures from the next click's own timestamp to the end of the first frame that shows a selector.
const timeNextClick = `const [selector] = arguments;
window.clickTime = new Promise((done) => addEventListener("click", (click) => new MutationObserver((_, observer) => {
	if (!document.querySelector(selector)) return;
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => done(performance.now() - click.timeStamp)));
}).observe(document, {childList: true, subtree: true, attributes: true}), {capture: true, once: true}));`

// timeClick rests the pointer on a target, clicks it, and returns the milliseconds that a timing script has measured.
func timeClick(app *window.App, target window.Element, rest time.Duration, timer string, args ...any) (took float64) {
	target.Hover()
	time.Sleep(rest)
	app.Evaluate(nil, timer, args...)
	target.Click()
	app.Evaluate(&took, "return clickTime")
	return took
}

func click(b *bench) {
	for _, tickets := range sizes {
		b.reportClicks(portfolio{inFlight, tickets})
	}
}

func (b *bench) reportClicks(p portfolio) {
	const (
		draft   = `[data-column="backlog"] [data-card]`
		started = `[data-column="build"] [data-card]`
		dialog  = `[role="dialog"]`
		rounds  = 20
		// pause stands for the hand that has moved the pointer.
		pause = 150 * time.Millisecond
	)
	app := b.display().OpenApp("ROPEWALK_HOME=" + b.seeded(p).Data)
	defer app.Stop()
	counter := app.In("header [aria-pressed]")
	tour := []struct {
		name   string
		target window.Element
		// result matches only once the click has had its whole effect.
		result string
	}{
		{"filter", counter, `[data-column="done"]:not(:has([data-card]))`},
		{"unfilter", counter, `[data-column="done"] [data-card]`},
		{"open a draft", app.In(draft + " h3 button"), "aside h3"},
		{"open a ticket", app.In(started + " h3 button"), `main nav [aria-current]`},
		{"back to the board", app.Page().Button("Board"), started},
		{"New draft", app.Page().Button("New draft"), dialog + " input"},
		{"close the sheet", app.Dialog().Button("Close"), "body:not(:has(" + dialog + "))"},
	}
	var all []float64
	times := map[string][]float64{}
	for range rounds {
		for _, step := range tour {
			took := timeClick(app, step.target, pause, timeNextClick, step.result)
			all, times[step.name] = append(all, took), append(times[step.name], took)
		}
	}
	medians := figures{}
	for name, samples := range times {
		medians[name] = percentile(samples, 50)
	}
	b.report(result{
		Case: p.String(), Value: percentile(all, 95), Unit: "ms", Target: 50, Parts: medians,
		Method: fmt.Sprintf("from a real click to the end of the frame that shows its result; p95 of %d, with each kind's median", len(all)),
	})
}
