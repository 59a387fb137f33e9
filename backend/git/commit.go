package git

import (
	"context"
	"strings"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// NewCommit describes a commit to make.
type NewCommit struct {
	Tree    string
	Parents []string
	Message string
	// Final commits need the user's identity, and are signed if the user signs. Others are never signed, and use
	// the app's name if the user has none.
	Final   bool
	SignOff bool
}

// noGuessing stops git from making up an address out of the host's name.
const noGuessing = "user.useConfigOnly=true"

// Commit writes a commit object. It moves no ref and runs no hook.
func (r Repo) Commit(ctx context.Context, c NewCommit) (string, error) {
	message := strings.TrimSpace(strings.NewReplacer("\x00", "", "\r\n", "\n").Replace(c.Message)) + "\n"
	if c.SignOff {
		var err error
		if message, err = r.signOff(ctx, message); err != nil {
			return "", err
		}
	}
	args := []string{"commit-tree", "--no-gpg-sign"}
	signs := c.Final && r.signs(ctx)
	if signs {
		args[1] = "-S"
	}
	for _, parent := range c.Parents {
		args = append(args, "-p", parent)
	}
	write := r.git(append(args, noOptions, c.Tree)...).with(noGuessing, "i18n.commitEncoding=UTF-8").fed(message)
	commit, err := write.text(ctx)
	switch {
	case fault.Is(err, CodeNoIdentity) && !c.Final:
		return write.with("user.name=Ropewalk", "user.email=ropewalk@localhost").text(ctx)
	case fault.Is(err, CodeFailed) && signs:
		return "", fault.New(CodeSigning, "The commit could not be signed: %s.", reason(fault.From(err).Detail)).
			WithRemedy("Unlock your signing key, and check that git commit works in a terminal.").
			WithDetail(fault.From(err).Detail)
	}
	return commit, err
}

func (r Repo) signOff(ctx context.Context, message string) (string, error) {
	identity, err := r.Identity(ctx)
	if err != nil {
		return "", err
	}
	message, err = r.WithTrailers(ctx, message, []string{"Signed-off-by: " + identity})
	return message + "\n", err
}

// Identity returns the user's "Name <email>".
func (r Repo) Identity(ctx context.Context) (string, error) {
	identity, err := r.git("var", "GIT_COMMITTER_IDENT").with(noGuessing).text(ctx)
	return identity[:strings.LastIndexByte(identity, '>')+1], err
}

func (r Repo) signs(ctx context.Context) bool {
	return r.setting(ctx, "bool", "commit.gpgSign") == "true"
}

// setting reads the user's configuration. It is empty when unset.
func (r Repo) setting(ctx context.Context, kind, key string) string {
	read := r.git("config", "--type="+kind, "--get", key)
	read.seesHooks = true
	value, _ := read.text(ctx)
	return value
}

// SigningMayPrompt reports whether a final commit might wait for a passphrase or a touch. Of all keys, only an
// SSH key file without a passphrase is sure not to.
func (r Repo) SigningMayPrompt(ctx context.Context) bool {
	if !r.signs(ctx) {
		return false
	}
	if r.setting(ctx, "path", "gpg.format") != "ssh" || r.setting(ctx, "path", "gpg.ssh.program") != "" {
		return true
	}
	key := strings.TrimSuffix(r.setting(ctx, "path", "user.signingKey"), ".pub")
	public, err := sandbox.Output(ctx, sandbox.Command{Args: []string{"ssh-keygen", "-y", "-P", "", "-f", key}, Dir: r.Root})
	return err != nil || strings.HasPrefix(string(public), "sk-")
}
