package sandbox

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ropewalk/backend/disk"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

func TestOnlyTheSiteIsWritable(t *testing.T) {
	each(t, confining, func(f fixture) {
		f.write("notes", "mine")
		f.output(f.command(`set -e; mkdir d; echo 1 >d/f; ln d/f f; echo 2 >"$TMPDIR/f"; mkdir "$GOCACHE"; echo >/dev/null`))
		if f.read("data/worktrees/a/f") != "1\n" || f.read("data/temp/a/f") != "2\n" || !disk.Exists(f.path("data/cache/shop/gocache")) {
			f.Error("a write within the site was lost")
		}
		closed := []string{"notes", "new", "shop/new", "shop/.git/config", "shop/.git/new", "data/new"}
		if f.mechanism == Bubblewrap {
			closed = append(closed, "data/worktrees/a/.git")
		}
		for _, name := range closed {
			if Run(f.Context(), f.command(`echo changed >"$HOME/`+name+`"`)) == nil || f.read(name) == "changed\n" {
				f.Errorf("%s was written", name)
			}
		}
		reader := f.command("cat f && ! touch g")
		reader.ReadOnly = true
		f.output(reader)
	})
}

func TestSecretsAreOutOfSight(t *testing.T) {
	each(t, confining, func(f fixture) {
		f.site.Hidden = []string{f.path(".agent/auth.json")}
		stranger, err := os.MkdirTemp(sharedTemp, "stranger")
		must(f, err)
		f.Cleanup(func() { _ = os.RemoveAll(stranger) })
		must(f, os.WriteFile(filepath.Join(stranger, "f"), []byte("secret"), 0o600))
		must(f, os.Symlink(filepath.Join(stranger, "f"), f.path("link")))
		for _, name := range []string{
			".ssh/id_ed25519", ".config/gh/hosts.yml", ".netrc", ".npmrc", ".agent/auth.json", "shop/.env",
			"data/ropewalk.db", "data/worktrees/b/file", "link",
		} {
			f.write(name, "secret")
			if got := f.output(f.command(`cat "$HOME/` + name + `" || true`)); got != "" {
				f.Errorf("%s reads %q", name, got)
			}
		}
		for _, name := range []string{".gitconfig", "shop/.git/HEAD", "data/agents/x/main.js"} {
			f.write(name, "open")
			if got := f.output(f.command(`cat "$HOME/` + name + `"`)); got != "open" {
				f.Errorf("%s reads %q", name, got)
			}
		}
	})
}

func TestGitReadsItsConfigurationWithoutTheTokens(t *testing.T) {
	each(t, []string{Bubblewrap}, func(f fixture) {
		const own = "[remote \"origin\"]\n\turl = https://me:secret@example.com/shop\n[http]\n\textraHeader = Authorization: secret\r\n"
		f.write("shop/.git/config", own)
		f.write(".gitconfig", "[url \"https://secret@example.com/\"]\ninsteadOf = ex:\n[github]\nToken=secret\n[user]\nname = Test\n")
		got := f.output(f.command("cd; git config -f ~/shop/.git/config -l; git config -f ~/.gitconfig -l"))
		want := "remote.origin.url=https://example.com/shop\nurl.https://example.com/.insteadof=ex:\nuser.name=Test"
		if got != want || f.read("shop/.git/config") != own {
			f.Errorf("git reads %q", got)
		}
	})
}

func TestSocketsAreClosedUntilApproved(t *testing.T) {
	each(t, confining, func(f fixture) {
		if version, _ := ll.LandlockGetABIVersion(); version < landlockSockets {
			f.Skip("this kernel cannot close every kind of socket")
		}
		file, abstract := f.path("d.sock"), fmt.Sprintf("@ropewalk-test-%d", os.Getpid())
		f.Setenv("DOCKER_HOST", "unix://"+file)
		for _, address := range []string{file, abstract} {
			listener, err := net.Listen("unix", address)
			must(f, err)
			f.Cleanup(func() { _ = listener.Close() })
		}
		dial := func(address string, approved ...string) error {
			return Run(f.Context(), Command{Site: f.site, Writable: approved, Args: []string{os.Args[0], "dial", address}})
		}
		if dial(file) == nil || dial(abstract) == nil {
			f.Error("a socket was reached")
		}
		must(f, dial(file, file))
	})
}

func TestAnAgentKeepsItsStateButNotItsSettings(t *testing.T) {
	each(t, confining, func(f fixture) {
		f.site.Hidden = []string{f.write(".agent/auth.json", "token")}
		f.write(".agent/deep/config.toml", "safe")
		c := f.command(`cd ~/.agent; cat auth.json; echo 1 >history; echo 1 >~/.fresh/f
			echo x >settings.json; echo x >hooks/h; mv deep moved; echo x >deep/config.toml; true`)
		c.States = []State{
			{Path: f.path(".agent"), ReadOnly: []string{"settings.json", "hooks", f.path(".agent/deep/config.toml")}},
			{Path: f.path(".fresh")},
		}
		if f.output(c) != "token" || f.read(".agent/history") != "1\n" || f.read(".fresh/f") != "1\n" {
			f.Error("the state is not usable")
		}
		settings := f.read(".agent/settings.json") + f.read(".agent/hooks/h") + f.read(".agent/deep/config.toml")
		if f.mechanism == Bubblewrap && settings != "{}\nsafe" {
			f.Errorf("the settings are now %q", settings)
		}
	})
}

func TestAWritableFolderKeepsItsSecrets(t *testing.T) {
	each(t, confining, func(f fixture) {
		f.write(".ssh/id_ed25519", "secret")
		f.write("notes/old", "")
		c := f.command("cat ~/.ssh/id_ed25519; touch ~/notes/new")
		c.Writable = []string{f.root}
		if got := f.output(c); got != "" || !disk.Exists(f.path("notes/new")) {
			f.Errorf("read %q", got)
		}
	})
}

func TestAProgramInAHiddenFolderStarts(t *testing.T) {
	each(t, confining, func(f fixture) {
		f.write("shop/.env", "secret")
		script := f.write("shop/agent.sh", "#!/bin/sh\ncat ~/shop/.env; echo started")
		f.write("data/x/node_modules/lib/word", "started")
		packaged := f.write("data/x/node_modules/agent/cli", "#!/bin/sh\ncat ~/data/x/node_modules/lib/word")
		must(f, os.Symlink(packaged, f.path("shop/linked")))
		for _, args := range [][]string{{script}, {"sh", script}, {packaged}, {f.path("shop/linked")}} {
			if got := f.output(Command{Args: args, Site: f.site}); got != "started" {
				f.Errorf("%v printed %q", args, got)
			}
		}
	})
}

func TestALinkInTheWorktreeRevealsNothing(t *testing.T) {
	each(t, confining, func(f fixture) {
		link := f.path("data/worktrees/a/.git")
		must(f, os.Remove(link))
		must(f, os.Symlink(f.write("shop/.env", "secret"), link))
		if out, _ := Output(f.Context(), Command{Args: []string{"cat", link}, Site: f.site}); len(out) > 0 {
			f.Errorf("read %q", out)
		}
	})
}

func TestTheEnvironmentIsAnAllowlist(t *testing.T) {
	each(t, everyWay, func(f fixture) {
		for _, name := range []string{"GITHUB_TOKEN", "GIT_DIR", "GOPROXY", "no_proxy", "AGENT_KEY", "GOCACHE"} {
			f.Setenv(name, "user")
		}
		f.Setenv("npm_config_registry", "")
		f.write(".npmrc", "\uFEFFregistry = https://mirror.example/\r\n//mirror.example/:_authToken=secret\r\n")
		c := f.command(`echo "$GITHUB_TOKEN,$GIT_DIR,$GOPROXY,$no_proxy,$AGENT_KEY,$OWN,${GOCACHE#"$HOME"},$npm_config_registry"`)
		c.PassEnv, c.Env = []string{"AGENT_*"}, map[string]string{"OWN": "own"}
		want := ",,user,user,user,own,/data/cache/shop/gocache,https://mirror.example/"
		if f.mechanism == trusted {
			want = "user,,user,user,user,own,user,"
		}
		if got := f.output(c); got != want {
			f.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAnOlderLandlockSaysWhatItLeavesOpen(t *testing.T) {
	mentionsDocker := func(version int) bool {
		return strings.Contains(strings.Join(landlockStatus(version, nil, "").Exposed, " "), "Docker")
	}
	if !mentionsDocker(4) || mentionsDocker(landlockSockets) {
		t.Error("sockets are exposed exactly when the kernel cannot close them")
	}
}
