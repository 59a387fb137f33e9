package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// FolderName is the name of a script's default folder.
const FolderName = "ropewalk-sim"

func (s *Script) file(series string, number int) string {
	return filepath.Join(s.Folder, fmt.Sprintf("%s-%d.txt", strings.ReplaceAll(series, "/", "-"), number))
}

// append writes the next file of a series and returns its number, which no other process gets.
func (s *Script) append(series, text string) (int, error) {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return 0, err
	}
	for number := 1; ; number++ {
		file, err := os.OpenFile(s.file(series, number), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return 0, err
		}
		_, err = file.WriteString(text)
		return number, errors.Join(err, file.Close())
	}
}

// SavePrompt writes the prompt to the folder, if the run asks for that.
func (s *Script) SavePrompt(run int, now Situation) error {
	if s.Runs[run].Save == "" {
		return nil
	}
	_, err := s.append(strings.ReplaceAll(s.Runs[run].Save, "$MODEL", now.Model), now.Prompt)
	return err
}

// Attend waits until the meeting is full. Later arrivals fill the next one.
func (s *Script) Attend(ctx context.Context, meeting Meeting) error {
	series, size := ".meet-"+meeting.At, max(meeting.Count, 1)
	place, err := s.append(series, "")
	if err != nil {
		return err
	}
	return WaitFor(ctx, s.file(series, (place+size-1)/size*size))
}

// WaitFor returns once the file exists.
func WaitFor(ctx context.Context, path string) error {
	for {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}
