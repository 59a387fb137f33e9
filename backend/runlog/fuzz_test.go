package runlog_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/runlog"
)

func FuzzDamageCostsNoLaterEntry(f *testing.F) {
	f.Add([]byte("{\"kind\":\"message\",\"text\":\"a\"}\n{\"kind\":\"message\",\"text\":\"b\"}\n{\"kind\":\"no"))
	f.Add([]byte("\x00\x00\n\n"))
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, damaged []byte) {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		log, err := runlog.Create(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		log.Add(runlog.Entry{Kind: runlog.Error, Title: "The last"})
		if err := log.Close(); err != nil {
			t.Fatal(err)
		}
		for _, query := range []runlog.Query{{}, {After: new(int64(0)), Search: "the last"}} {
			if page, err := runlog.Read(path, query); err != nil || len(page.Entries) == 0 || page.Entries[len(page.Entries)-1].Title != "The last" {
				t.Errorf("got %+v, %v", page, err)
			}
		}
	})
}

func FuzzASecretIsMaskedInAnyPieces(f *testing.F) {
	f.Add("ab", "abab", "a\nb", uint8(0))
	f.Add("key=", "a\"b\nc", "", uint8(2))
	f.Fuzz(func(t *testing.T, before, secret, after string, size uint8) {
		// What stands in for a secret can spell another.
		if secret = "Z" + secret + "1234"; strings.ContainsAny(secret, "[]") {
			return
		}
		var out strings.Builder
		filter := runlog.NewMask(secret).Filter(&out)
		for piece := range slices.Chunk([]byte(before+secret+after), int(size)+1) {
			_, _ = filter.Write(piece)
		}
		if err := filter.Close(); err != nil || strings.Contains(out.String(), secret) {
			t.Errorf("got %q, %v", &out, err)
		}
	})
}
