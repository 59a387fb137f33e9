package app

import (
	"fmt"
	"mime"
	"os"
	"path/filepath"

	"ropewalk/backend/ticket"
)

type droppedFile struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

type drop struct {
	X       int           `json:"x"`
	Y       int           `json:"y"`
	Files   []droppedFile `json:"files"`
	Refusal string        `json:"refusal"`
}

// handOverDrop gives the page the files that the user has dropped on it.
func (w *Window) handOverDrop(x, y int, paths []string) {
	dropped := drop{X: x, Y: y, Files: []droppedFile{}}
	for _, path := range paths {
		if path == "" { // a link
			continue
		}
		data, err := readDropped(path)
		if err != nil {
			dropped.Refusal = err.Error()
			break
		}
		dropped.Files = append(dropped.Files, droppedFile{Name: filepath.Base(path), Type: mime.TypeByExtension(filepath.Ext(path)), Data: data})
	}
	w.emit("files-dropped", dropped)
}

func readDropped(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", info.Name())
	case info.Size() > ticket.MaxAttachment:
		return nil, fmt.Errorf("%s is past the limit of %d MB", info.Name(), ticket.MaxAttachment>>20)
	}
	return os.ReadFile(path)
}
