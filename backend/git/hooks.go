package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// hookNames are the hooks that git runs on a developer's machine.
const hookNames = `applypatch-msg commit-msg post-applypatch post-checkout post-commit post-index-change post-merge
	post-rewrite pre-applypatch pre-auto-gc pre-commit pre-merge-commit pre-push pre-rebase prepare-commit-msg
	reference-transaction`

// Hooks names the hooks that git would run in the user's checkout.
func (r Repo) Hooks(ctx context.Context) ([]string, error) {
	folder := r.hooksFolder(ctx, r.Root)
	return slices.DeleteFunc(strings.Fields(hookNames), func(name string) bool {
		return !isHook(filepath.Join(folder, name))
	}), ctx.Err()
}

// hooksFolder falls back on the user's checkout, because tools such as husky keep their hooks in an ignored folder.
func (r Repo) hooksFolder(ctx context.Context, worktree string) string {
	folder := cmp.Or(r.setting(ctx, "path", "core.hooksPath"), filepath.Join(r.GitDir, "hooks"))
	if own := absolute(worktree, folder); disk.Exists(own) {
		return own
	}
	return absolute(r.Root, folder)
}

func isHook(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}

// RunHooks runs the pre-commit and commit-msg hooks in the sandbox, as if all changes since base were staged. They
// may rewrite files, and the message, which is returned.
func (w Worktree) RunHooks(ctx context.Context, base, message string, out io.Writer) (string, error) {
	folder := w.Repo.hooksFolder(ctx, w.Site.Worktree)
	if !isHook(filepath.Join(folder, "pre-commit")) && !isHook(filepath.Join(folder, "commit-msg")) {
		return message, ctx.Err()
	}
	f, err := w.files()
	if err != nil {
		return "", err
	}
	if _, err := f.capture(ctx); err != nil {
		return "", err
	}
	s, err := f.begin(ctx, f.knownIndex())
	if err != nil {
		return "", err
	}
	defer s.end()
	if err := s.becomeRepository(ctx, base, folder); err != nil {
		return "", err
	}
	const messageFile = "COMMIT_EDITMSG"
	if err := writeFile(filepath.Join(s.scratch, messageFile), strings.TrimSpace(message)+"\n"); err != nil {
		return "", err
	}
	if err := s.runHook(ctx, out, filepath.Join(folder, "pre-commit")); err != nil {
		return "", err
	}
	if err := s.runHook(ctx, out, filepath.Join(folder, "commit-msg"), filepath.Join(s.scratch, messageFile)); err != nil {
		return "", err
	}
	return readMessage(s.scratch, messageFile)
}

// readMessage follows no link out of the folder: a hook could point one at a secret, to have it committed.
func readMessage(folder, name string) (string, error) {
	if info, err := os.Lstat(filepath.Join(folder, name)); err != nil || !info.Mode().IsRegular() {
		return "", fault.New(CodeHookFailed, "A hook removed the commit message.")
	}
	text, err := os.ReadFile(filepath.Join(folder, name))
	return strings.TrimSpace(string(text)), err
}

// becomeRepository turns the session's folder into a throwaway repository at base. Hooks can stage and stash in
// it, as lint-staged does, while the real one stays read-only.
func (s *session) becomeRepository(ctx context.Context, base, hooks string) error {
	base, err := s.store.verify(ctx, base, "^{commit}")
	if err != nil {
		return err
	}
	refs, err := s.store.git("for-each-ref", "--format=%(objectname) %(refname)", heads, remoteHeads, "refs/tags/").output(ctx)
	if err != nil {
		return err
	}
	quote := func(path string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(path) + `"`
	}
	branch := heads + cmp.Or(s.worktree.Branch, "ropewalk-hooks")
	content := map[string]string{
		"HEAD": "ref: " + branch + "\n", branch: base + "\n", "packed-refs": string(refs),
		"config": fmt.Sprintf("[include]\npath = %s\n[extensions]\nobjectFormat = %s\n[core]\nrepositoryFormatVersion = 1\n"+
			"bare = false\nsparseCheckout = false\nfsmonitor =\nworktree = %s\nhooksPath = %s\n",
			quote(filepath.Join(s.store.GitDir, "config")), objectFormat(base), quote(s.dir), quote(hooks)),
	}
	for _, name := range []string{"shallow", "info/exclude", "info/attributes"} {
		if text := readLine(filepath.Join(s.store.GitDir, name)); text != "" {
			content[name] = text + "\n"
		}
	}
	for name, text := range content {
		err = errors.Join(err, writeFile(filepath.Join(s.scratch, name), text))
	}
	return err
}

func (s *session) runHook(ctx context.Context, out io.Writer, hook string, args ...string) error {
	if !isHook(hook) {
		return nil
	}
	site := s.worktree.site()
	err := sandbox.Run(ctx, sandbox.Command{
		// The shell runs a script without a #! line, as git does.
		Args: slices.Concat(sandbox.Shell(`exec "$ROPEWALK_HOOK" "$@"`), []string{"sh"}, args),
		Site: &site, Readable: slices.Concat(s.readable, s.hookNeeds(hook)), Writable: []string{s.scratch},
		Env: map[string]string{
			"ROPEWALK_HOOK": filepath.ToSlash(hook), "GIT_DIR": s.scratch, "GIT_INDEX_FILE": s.index(), "GIT_EDITOR": ":",
		},
		Stdout: out, Stderr: out,
	})
	if exit, ok := errors.AsType[*sandbox.ExitError](err); ok {
		return fault.New(CodeHookFailed, "The %s hook failed with status %d.", filepath.Base(hook), exit.Code).
			WithDetail(exit.Stderr)
	}
	return err
}

// hookNeeds lists what must be in sight for a hook of the user's to run. A worktree's own hook gets nothing, since
// it may be a link to anywhere.
func (s *session) hookNeeds(hook string) []string {
	folder := filepath.Dir(hook)
	if relative, err := filepath.Rel(s.dir, hook); err == nil && filepath.IsLocal(relative) {
		return nil
	}
	if filepath.Base(folder) == "_" { // husky's stubs call the scripts one folder up
		folder = filepath.Dir(folder)
	}
	if disk.Same(folder, s.store.Root) {
		return []string{hook}
	}
	return []string{folder, hook}
}
