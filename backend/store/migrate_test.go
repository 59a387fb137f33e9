package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func opened(t *testing.T, data string) *Store {
	t.Helper()
	s, err := Open(data)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestANewFileIsPrivateAndKeepsItsData(t *testing.T) {
	data := filepath.Join(t.TempDir(), "odd #name %20é")
	must(t, os.Mkdir(data, 0o700))
	s := opened(t, data)
	var journal string
	must(t, s.writer.Raw("PRAGMA journal_mode").Scan(&journal).Error)
	if journal != "wal" {
		t.Errorf("the journal is %q", journal)
	}
	if s.SaveTicket(&ticket.Ticket{ProjectID: 99, Key: "LOST-1"}) == nil {
		t.Error("migrating left foreign keys off")
	}
	must(t, s.Remember(Window, "draft", "Half a thou"))
	files, err := os.ReadDir(data)
	must(t, err)
	for _, file := range files {
		if info, err := file.Info(); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v, %v", file.Name(), info, err)
		}
	}
	must(t, s.Close())
	if memory, err := opened(t, data).Recall(Window); err != nil || memory["draft"] != "Half a thou" {
		t.Errorf("after opening again: %v, %v", memory, err)
	}
}

func TestAFileThatCannotBeReadIsRefusedUntouched(t *testing.T) {
	for code, spoil := range map[string]func(data string){
		CodeNewer: func(data string) {
			s := opened(t, data)
			must(t, s.writer.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)").Error)
			must(t, s.Close())
		},
		"database": func(data string) {
			must(t, os.WriteFile(filepath.Join(data, FileName), bytes.Repeat([]byte("not SQLite "), 500), 0o600))
		},
	} {
		data := t.TempDir()
		spoil(data)
		path := filepath.Join(data, FileName)
		before, err := os.ReadFile(path)
		must(t, err)
		if _, err := Open(data); !fault.Is(err, code) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %s with the file's name", err, code)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", code)
		}
	}
}

func TestABackupIsAWholeDatabase(t *testing.T) {
	s, other := opened(t, t.TempDir()), t.TempDir()
	must(t, s.Remember(Engine, "fact", "still in the journal"))
	// An upgrade that failed leaves a backup, which the next one replaces.
	for range 2 {
		must(t, backUp(s.writer, filepath.Join(other, FileName)))
	}
	if memory, err := opened(t, other).Recall(Engine); err != nil || memory["fact"] != "still in the journal" {
		t.Errorf("the backup holds %v, %v", memory, err)
	}
}
