package git

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// CommitTemplate returns the start of the file that commit.template names, if there is one.
func (r Repo) CommitTemplate(ctx context.Context) string {
	name := r.setting(ctx, "path", "commit.template")
	if name == "" {
		return ""
	}
	name = absolute(r.Root, name)
	open := os.Open
	if inside, err := filepath.Rel(r.Root, name); err == nil && filepath.IsLocal(inside) {
		// The repository's own file may be a link to a secret.
		open = func(string) (*os.File, error) { return os.OpenInRoot(r.Root, inside) }
	}
	file, err := open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 8<<10))
	return strings.ToValidUTF8(string(text), "")
}

// WithTrailers adds to a message each of the trailers that it lacks.
func (r Repo) WithTrailers(ctx context.Context, message string, trailers []string) (string, error) {
	if len(trailers) == 0 {
		return message, nil
	}
	args := []string{"interpret-trailers", "--no-divider", "--if-exists=addIfDifferent"}
	for _, trailer := range trailers {
		args = append(args, "--trailer="+trailer)
	}
	return r.git(args...).fed(strings.TrimSpace(message) + "\n").text(ctx)
}
