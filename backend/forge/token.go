package forge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/zalando/go-keyring"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

const (
	keyringService = "Ropewalk"
	// A locked keyring waits for a password, and the user may be away.
	lookupTimeout = 10 * time.Second
)

// SaveToken keeps a token for a GitHub host in the system's keyring. An empty token removes it.
func SaveToken(host, token string) error {
	host, token = strings.ToLower(strings.TrimSpace(host)), strings.TrimSpace(token)
	var err error
	switch {
	case host == "" || strings.ContainsAny(host, "/ "):
		return fault.New(fault.Invalid, "%q is not a host name.", host).WithRemedy("Use one like %s.", publicHost)
	case token == "":
		err = keyring.Delete(keyringService, host)
	case !wellFormed(token):
		return fault.New(fault.Invalid, "That is not a GitHub token: it holds a space or an unusual character.").WithRemedy("Copy it again.")
	default:
		err = keyring.Set(keyringService, host, token)
	}
	if err != nil && !errors.Is(err, keyring.ErrNotFound) {
		return fault.New(CodeSignIn, "The system's keyring cannot be used.").
			WithRemedy("Unlock it, or run `gh auth login --hostname %s`, or set %s.", host, variables(host)[0]).WithDetail(err.Error())
	}
	return nil
}

// SavedToken is the token that SaveToken keeps for a host, if there is one.
func SavedToken(ctx context.Context, host string) string {
	limited, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	return fromKeyring(limited, host)
}

func findToken(ctx context.Context, account string) (string, error) {
	for _, source := range []func(context.Context, string) string{fromKeyring, fromCLI, fromEnvironment} {
		limited, cancel := context.WithTimeout(ctx, lookupTimeout)
		token := strings.TrimSpace(source(limited, account))
		cancel()
		if wellFormed(token) {
			return token, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	return "", fault.New(CodeSignIn, "You are not signed in to %s.", account).WithRemedy("%s", signInRemedy(account))
}

func signInRemedy(account string) string {
	return "Run `gh auth login --hostname " + account + "`, save a token in Ropewalk's settings, or set " + variables(account)[0] + "."
}

func wellFormed(token string) bool {
	return token != "" && !strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' })
}

func fromKeyring(ctx context.Context, account string) string {
	found := make(chan string, 1)
	go func() {
		token, _ := keyring.Get(keyringService, account)
		found <- token
	}()
	select {
	case token := <-found:
		return token
	case <-ctx.Done():
		return ""
	}
}

func fromCLI(ctx context.Context, account string) string {
	command := sandbox.Command{Args: []string{"gh", "auth", "token", "--hostname", account}}
	if account != publicHost {
		// gh takes every subdomain of github.com for github.com, and gives GH_TOKEN to some other hosts too.
		if strings.HasSuffix(account, "."+publicHost) {
			return ""
		}
		command.Env = map[string]string{"GH_TOKEN": "", "GITHUB_TOKEN": ""}
	}
	token, err := sandbox.Output(ctx, command)
	if err != nil {
		return ""
	}
	return string(token)
}

func fromEnvironment(_ context.Context, account string) string {
	names := variables(account)
	return cmp.Or(os.Getenv(names[0]), os.Getenv(names[1]))
}

func variables(account string) [2]string {
	if account == publicHost {
		return [2]string{"GH_TOKEN", "GITHUB_TOKEN"}
	}
	return [2]string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
}
