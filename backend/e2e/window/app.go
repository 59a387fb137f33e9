package window

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed find.js
var findScript string

const (
	elementKey     = "element-6066-11e4-a52e-4f735466cecf"
	watchForFaults = `addEventListener("error", (event) => report("page fault: " + event.message));
		addEventListener("securitypolicyviolation", (event) => report("page fault: blocked " + event.blockedURI));
		addEventListener("load", () => report("loaded"));`
)

// App is the production binary with its window open.
type App struct {
	*Process
	display *Display
	driver  driver
}

// OpenApp starts the app and takes control of its page. An error in the page fails the test.
func (s *Display) OpenApp(env ...string) *App {
	target := "127.0.0.1:" + s.freePort()
	a := &App{Process: s.Launch("ropewalk", watchForFaults, append(env, "WEBKIT_INSPECTOR_SERVER="+target)...), display: s}
	a.Line("loaded")
	a.driver = s.drive(target)
	s.Cleanup(func() {
		s.keepPictureOfFailure()
		if !s.Failed() && strings.Contains(a.Output(), "page fault") {
			s.Fatalf("the page had a fault")
		}
	})
	return a
}

// Evaluate runs a function's body in the page, and stores what it returns.
func (a *App) Evaluate(value any, body string, args ...any) {
	a.display.Helper()
	a.display.Check(a.driver.evaluate(value, body, args...))
}

// AwaitTrue waits until an expression holds in the page.
func (a *App) AwaitTrue(expression string) {
	a.display.Helper()
	a.display.Await(expression, func() (holds bool) {
		a.Evaluate(&holds, "return Boolean("+expression+")")
		return holds
	})
}

// Close asks the window manager to close the window.
func (a *App) Close() {
	// A display's first faked key changes its keymap, and the window manager misses shortcuts while it reads that.
	a.display.Run("xdotool", "key", "shift", "sleep", "0.3", "key", "alt+F4")
}

// Element describes something on the page. It is looked up afresh for each use.
type Element struct {
	app               *App
	scope, role, name string
}

// In narrows the page to what a CSS selector matches.
func (a *App) In(selector string) Element { return Element{app: a, scope: selector} }

// Page is the whole page.
func (a *App) Page() Element { return a.In("body") }

// Dialog is the open dialog.
func (a *App) Dialog() Element { return a.In("[role=dialog], [role=alertdialog], dialog[open]") }

// Card is a ticket's card in a column.
func (a *App) Card(column, key string) Element {
	return a.In(fmt.Sprintf("[data-column=%q] [data-card=%q]", column, key))
}

// Role picks by role and exact accessible name.
func (e Element) Role(role, name string) Element { return Element{e.app, e.scope, role, name} }

// Button picks a button by its exact accessible name.
func (e Element) Button(name string) Element { return e.Role("button", name) }

// Saying narrows an element to when it holds a text.
func (e Element) Saying(text string) Element { return Element{e.app, e.scope, "", text} }

func (e Element) String() string { return fmt.Sprintf("%s %q in %s", e.role, e.name, e.scope) }

func (e Element) find() (reference map[string]string) {
	e.app.display.Helper()
	e.app.Evaluate(&reference, findScript, e.scope, e.role, e.name)
	return reference
}

// Shown reports whether the element is there now. It asks for no reference, which fails for an element that is just going.
func (e Element) Shown() (shown bool) {
	e.app.display.Helper()
	e.app.Evaluate(&shown, "return Boolean((function () {"+findScript+"}).apply(null, arguments))", e.scope, e.role, e.name)
	return shown
}

// Await waits for the element to appear.
func (e Element) Await() {
	e.app.display.Helper()
	e.app.display.Await(e.String(), e.Shown)
}

// AwaitGone waits for the element to disappear.
func (e Element) AwaitGone() {
	e.app.display.Helper()
	e.app.display.Await(e.String()+" to go", func() bool { return !e.Shown() })
}

// act repeats an action until it lands, since a render can replace or cover the element in between.
func (e Element) act(action func(reference map[string]string) error) {
	e.app.display.Helper()
	e.app.display.Await(e.String(), func() (ready bool) {
		reference := e.find()
		if reference != nil {
			_ = e.app.driver.evaluate(&ready, `return !arguments[0].matches(":disabled, [aria-disabled=true]")`, reference)
		}
		return ready && action(reference) == nil
	})
}

// Click clicks the element once it is enabled.
func (e Element) Click() {
	e.app.display.Helper()
	e.act(func(reference map[string]string) error {
		return e.app.driver.post("/element/"+reference[elementKey]+"/click", object{}, nil)
	})
}

// Type types into the element.
func (e Element) Type(text string) {
	e.app.display.Helper()
	e.act(func(reference map[string]string) error {
		return e.app.driver.post("/element/"+reference[elementKey]+"/value", object{"text": text}, nil)
	})
}

// Hover moves the pointer onto the element.
func (e Element) Hover() {
	e.app.display.Helper()
	e.act(func(reference map[string]string) error {
		move := object{"type": "pointerMove", "origin": reference, "x": 0, "y": 0}
		return e.app.driver.post("/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{move}}}}, nil)
	})
}
