package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLink(t *testing.T) {
	for address, allowed := range map[string]bool{
		"https://example.com/a?b=c&d": true, "HTTP://example.com": true, "mailto:a@example.com": true,
		"file:///notes.txt": false, "javascript:void(0)": false, "vscode://file": false, "--help": false, "": false,
	} {
		if _, err := Link(address); (err == nil) != allowed {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestAnEngineThatCannotOpenIsReported(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := Open(file, func() {})
	if status := s.Status(); status.Error == nil || !strings.Contains(status.Error.Message, file) {
		t.Errorf("status: %+v", status)
	}
	if answer := s.Call(t.Context(), "Projects", "{}"); !strings.HasPrefix(answer, `{"error":`) {
		t.Error(answer)
	}
	if live, err := s.Live(), s.Close(); live != 0 || err != nil {
		t.Errorf("%d, %v", live, err)
	}
}
