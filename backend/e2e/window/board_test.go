//go:build window

package window

import "testing"

func TestFromAttachToDone(t *testing.T) {
	s := NewDesk(t).OpenDisplay()
	s.UseAgent(quickAgent)
	shop := s.Repository("shop", "test -e total.txt")
	app := s.OpenApp()

	app.Page().Button("Attach a project").Click()
	app.Dialog().Button("Browse").Click()
	s.pickFolder(shop)
	app.Dialog().Role("checkbox", "").Click()
	app.Dialog().Button("Attach").Click()

	app.Page().Button("New draft").Click()
	app.Dialog().Role("textbox", "Title").Type("Fix the total")
	app.Dialog().Role("option", "Chore").Click()
	app.Dialog().Role("option", "Quick").Click()
	app.Dialog().Button("Create").Click()
	app.Card("backlog", "SHOP-1").Saying("Fix the total").Await()

	app.Page().Button("Play Loop").Click()
	card := app.Card("review", "SHOP-1")
	card.Saying("Ready to confirm").Await()
	card.Button("Merge & Finish").Click()
	app.Card("done", "SHOP-1").Await()

	if total := s.Run("git", "-C", shop, "show", "main:total.txt"); total != "3" {
		t.Errorf("main holds %q", total)
	}
	app.Close()
	app.AwaitSuccess()
}

func TestInspectorAndHoverControls(t *testing.T) {
	s := newShop(t, slowAgent)
	app := s.OpenApp()
	app.Card("backlog", "SHOP-1").Click()
	inspector := app.In("aside")
	inspector.Saying("Configuration").Await()
	for _, action := range []string{"Run spec", "Configure Draft", "Edit Draft", "Delete Draft"} {
		inspector.Button(action).Await()
	}

	app.Page().Button("Play Loop").Click()
	s.awaitSlowAgent()
	card := app.Card("build", "SHOP-1")
	card.Saying("Advancing").Await()
	if card.Button("Hard-stop now").Shown() {
		t.Error("the hover controls show without the pointer")
	}
	card.Hover()
	card.Button("Pause after this phase").Await()
	card.Click()
	app.Page().Button("Steer").Await()
	app.AwaitTrue(`[...document.querySelectorAll("[data-card] button")].every((one) => getComputedStyle(one).visibility === "hidden")`)
	app.Page().Button("Board").Click()
	app.Page().Button("Pause Loop").Hover() // The driver sends no move to where it last put the pointer.
	card.Hover()
	card.Button("Hard-stop now").Click()
	card.Saying("Stopped").Await()
	card.Button("Take over").Await()

	s.finishSlowAgent()
	card.Button("Re-queue").Click()
	app.Card("review", "SHOP-1").Saying("Ready to confirm").Await()
}
