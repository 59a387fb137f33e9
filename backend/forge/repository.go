// Package forge opens and merges pull requests on GitHub and GitHub Enterprise.
package forge

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/transport"
)

const (
	publicHost = "github.com"
	publicAPI  = "https://api.github.com"
)

// Repository is a repository on a GitHub. API is the base URL of that GitHub's REST API.
type Repository struct{ Host, API, Owner, Name string }

func (r Repository) String() string { return r.Owner + "/" + r.Name }

// Parse recognises a git remote on github.com or on one of the hosts, which map a host or host:port to its API.
func Parse(remoteURL string, hosts map[string]string) (Repository, bool) {
	remote, err := transport.NewEndpoint(strings.TrimSpace(remoteURL))
	if err != nil || remote.Host == "" {
		return Repository{}, false
	}
	owner, name, _ := strings.Cut(strings.Trim(remote.Path, "/"), "/")
	found := Repository{Host: strings.ToLower(remote.Host), Owner: owner, Name: strings.TrimSuffix(name, ".git")}
	if withPort := fmt.Sprintf("%s:%d", found.Host, remote.Port); hosts[withPort] != "" {
		found.Host = withPort
	}
	found.API = hosts[found.Host]
	if found.API == "" && slices.Contains([]string{publicHost, "www." + publicHost, "ssh." + publicHost}, found.Host) {
		found.Host, found.API = publicHost, publicAPI
	}
	if found.API == "" || !validName(found.Owner) || !validName(found.Name) {
		return Repository{}, false
	}
	return found, true
}

// validName also keeps a name from changing the path of an API request.
func validName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	return strings.Trim(name, ".") != "" && strings.Trim(strings.ToLower(name), allowed) == ""
}

// account names the GitHub that an API belongs to, as `gh` does. Tokens are found by this name and not by the git
// host, so that no setting can send one GitHub's token to another.
func account(api *url.URL) string {
	host := strings.ToLower(api.Host)
	if host == "api."+publicHost || strings.HasSuffix(host, ".ghe.com") {
		return strings.TrimPrefix(host, "api.")
	}
	return host
}
