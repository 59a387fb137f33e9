package control

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"ropewalk/backend/fault"
)

// DataFolder returns ROPEWALK_HOME, or else the user's data folder for Ropewalk, and creates it for the owner alone.
func DataFolder() (string, error) {
	folder := os.Getenv("ROPEWALK_HOME")
	if folder == "" {
		folder = filepath.Join(xdg.DataHome, "ropewalk")
	}
	absolute, err := filepath.Abs(folder)
	if err == nil {
		err = os.MkdirAll(absolute, 0o700)
	}
	if err != nil {
		return "", unusable(folder, err)
	}
	return absolute, nil
}

func unusable(data string, err error) error {
	return fault.New(fault.Refused, "The data folder %s cannot be used: %v.", data, err).
		WithRemedy("Set ROPEWALK_HOME to a folder that you can write to.")
}
