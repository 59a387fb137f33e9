package github

import (
	"bufio"
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandTakesAPushTooLargeForOneBuffer(t *testing.T) {
	root, clone := t.TempDir(), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, printed := io.Pipe()
	command := Command()
	command.SetArgs([]string{"--root", root, "--token", "made-up"})
	command.SetOut(printed)
	ended := make(chan error, 1)
	go func() { ended <- printed.CloseWithError(command.ExecuteContext(ctx)) }()
	url, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}

	noise := make([]byte, 3<<20)
	_, _ = rand.Read(noise)
	if err := os.WriteFile(filepath.Join(clone, "noise"), noise, 0o600); err != nil {
		t.Fatal(err)
	}
	hosted := repository{dir: filepath.Join(root, "acme", "shop.git")}
	for _, args := range [][]string{
		{"init", "--bare", hosted.dir},
		{"init", "-b", "trunk"},
		{"add", "."},
		{"commit", "-m", "Add noise"},
		{"push", strings.TrimSpace(url) + "/acme/shop.git", "trunk"},
	} {
		if _, err := git(clone, args...); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := hosted.tip("trunk"), (repository{dir: clone}).tip("trunk"); got != want || got == "" {
		t.Errorf("the server has %q, want %q", got, want)
	}
	stop()
	<-ended
}
