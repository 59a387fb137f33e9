// Command ropewalk-floor is a bare Wails window, which the benchmarks measure beside the app.
package main

import (
	"log"
	"testing/fstest"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
)

func main() {
	page := fstest.MapFS{"index.html": {Data: []byte("<!doctype html><html><head></head><body><h1>Floor</h1></body></html>")}}
	if err := wails.Run(&options.App{Title: "Floor", Width: 1440, Height: 860, AssetServer: &assetserver.Options{Assets: page}}); err != nil {
		log.Fatal(err)
	}
}
