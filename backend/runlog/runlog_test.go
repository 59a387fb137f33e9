package runlog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"ropewalk/backend/runlog"
)

func write(t *testing.T, path string, fill func(w *runlog.Writer)) {
	t.Helper()
	w, err := runlog.Create(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	fill(w)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string, q runlog.Query) (runlog.Page, []string) {
	t.Helper()
	page, err := runlog.Read(path, q)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, entry := range page.Entries {
		texts = append(texts, entry.Text)
	}
	return page, texts
}

func expect(t *testing.T, path string, q runlog.Query, want ...string) {
	t.Helper()
	if _, got := read(t, path, q); !slices.Equal(got, want) {
		t.Errorf("%+v: got %.200q, want %.200q", q, got, want)
	}
}

func TestPagesCoverTheLogInBothDirections(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs", "log")
	expect(t, path, runlog.Query{})
	var want []string
	write(t, path, func(w *runlog.Writer) {
		for i := range 500 {
			want = append(want, strconv.Itoa(i)+strings.Repeat("é", i*i%977*(1+i/499*100)))
			w.Add(runlog.Entry{Kind: runlog.Note, Text: want[i]})
		}
	})
	var forward, backward, texts []string
	for page := (runlog.Page{HasLater: true}); page.HasLater; forward = append(forward, texts...) {
		page, texts = read(t, path, runlog.Query{After: new(page.End), Limit: 37})
	}
	for page := (runlog.Page{HasEarlier: true, Start: 1 << 40}); page.HasEarlier; backward = append(texts, backward...) {
		page, texts = read(t, path, runlog.Query{Before: new(page.Start), Limit: 37})
	}
	if !slices.Equal(forward, want) || !slices.Equal(backward, want) {
		t.Errorf("got %d entries forward and %d backward, or in the wrong order", len(forward), len(backward))
	}
}

func TestChunksJoinAndCanBeSearched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	write(t, path, func(w *runlog.Writer) { w.Add(runlog.Entry{Kind: runlog.Message, Text: "Grüße aus "}) })
	write(t, path, func(w *runlog.Writer) {
		w.Add(runlog.Entry{Kind: runlog.Message, Text: "Köln"})
		w.Add(runlog.Entry{Kind: runlog.Command, Title: "make test", Text: "red"})
	})
	expect(t, path, runlog.Query{}, "Grüße aus Köln", "red")
	expect(t, path, runlog.Query{Search: "AUS KÖLN", MaxText: 4}, "Grüß")
	expect(t, path, runlog.Query{Search: "make"}, "red")
	expect(t, path, runlog.Query{Kinds: []runlog.Kind{runlog.Command}}, "red")
}

func TestALineThatACrashToreCostsOnlyItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte(`{"kind":"note","text":"whole"}`+"\n"+`{"kind":"note","te`), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, path, runlog.Query{}, "whole")
	write(t, path, func(w *runlog.Writer) { w.Add(runlog.Entry{Kind: runlog.Note, Text: "after"}) })
	expect(t, path, runlog.Query{}, "whole", "after")
}

func TestAStreamKeepsCharactersThatWritesSplit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	write(t, path, func(w *runlog.Writer) {
		stream := w.Stream(runlog.Output, "1")
		for _, b := range []byte("語\xff\n") {
			_, _ = stream.Write([]byte{b})
		}
	})
	expect(t, path, runlog.Query{}, "語\uFFFD\n")
}

func TestConcurrentWritersLoseNoLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	write(t, path, func(w *runlog.Writer) {
		var writers sync.WaitGroup
		for id := range 4 {
			writers.Go(func() {
				stream := w.Stream(runlog.Output, strconv.Itoa(id))
				for line := range 2000 {
					_, _ = fmt.Fprintln(stream, line)
				}
			})
		}
		writers.Wait()
	})
	if _, texts := read(t, path, runlog.Query{Limit: 8000}); strings.Count(strings.Join(texts, ""), "\n") != 8000 {
		t.Error("lines are missing")
	}
}

func TestAnOpenLogCanBeFollowed(t *testing.T) {
	path, flushed := filepath.Join(t.TempDir(), "log"), make(chan struct{}, 2)
	w, err := runlog.Create(path, func() { flushed <- struct{}{} })
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = w.Close() }()
	w.Add(runlog.Entry{Kind: runlog.Note, Text: "one"})
	<-flushed
	page, _ := read(t, path, runlog.Query{})
	w.Add(runlog.Entry{Kind: runlog.Note, Text: "two"})
	<-flushed
	expect(t, path, runlog.Query{After: &page.End}, "two")
}
