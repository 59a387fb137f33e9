//go:build window

package window

import (
	"strconv"
	"testing"
)

// A small window in the screen's corner, from which a file can be dragged as from a file manager.
const dragSource = `import gi, sys
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk, GLib
window, source = Gtk.Window(type=Gtk.WindowType.POPUP), Gtk.Button(label="file")
source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
source.drag_source_add_uri_targets()
source.connect("drag-data-get", lambda _, __, data, *___: data.set_uris([GLib.filename_to_uri(sys.argv[1])]))
window.connect("map-event", lambda *_: print("shown", flush=True))
window.add(source)
window.show_all()
Gtk.main()`

func TestADroppedFileIsAttached(t *testing.T) {
	s := newShop(t, quickAgent)
	app := s.OpenApp()
	app.Page().Button("New draft").Click()
	app.In("textarea").Await()
	s.Start(nil, "/usr/bin/python3", "-c", dragSource, s.Write("gift cards.md", "# Sell gift cards\n")).Line("shown")

	var place struct{ X, Y float64 }
	app.Evaluate(&place, `return document.querySelector("textarea").getBoundingClientRect().toJSON()`)
	app.Evaluate(nil, `addEventListener("dragover", (event) => window.over = event.target.tagName)`)
	window := s.Run("xdotool", "getactivewindow")
	s.Run("xdotool", "mousemove", "10", "10", "mousedown", "1", "mousemove", "30", "20", "mousemove", "60", "40")
	step := 0
	s.Await("the drag to arrive", func() (arrived bool) {
		step++
		s.Run("xdotool", "mousemove", "--window", window, strconv.Itoa(int(place.X)+30+step%2), strconv.Itoa(int(place.Y)+30))
		app.Evaluate(&arrived, `return window.over === "TEXTAREA"`)
		return arrived && step > 5
	})
	s.Run("xdotool", "mouseup", "1")
	app.Dialog().Saying("Sell gift cards").Await()
}
