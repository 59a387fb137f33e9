package app

import (
	goruntime "runtime"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// menu is the menu bar of macOS, where copy and paste need one. Other systems have none.
func (w *Window) menu() *menu.Menu {
	if goruntime.GOOS != "darwin" {
		return nil
	}
	bar := menu.NewMenu()
	// The stock app menu's Quit cannot be told from closing the window, which asks first.
	own := bar.AddSubmenu(title)
	own.AddText("Hide "+title, keys.CmdOrCtrl("h"), func(*menu.CallbackData) { runtime.Hide(w.wails()) })
	own.AddSeparator()
	own.AddText("Quit "+title, keys.CmdOrCtrl("q"), func(*menu.CallbackData) { w.Quit() })
	bar.Append(menu.EditMenu())
	bar.Append(menu.WindowMenu())
	return bar
}
