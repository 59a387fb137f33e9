package forge

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"ropewalk/backend/fault"
	simulated "ropewalk/backend/sim/github"
)

func TestParse(t *testing.T) {
	hosts := map[string]string{"git.example": "https://git.example/api/v3", "127.0.0.1:81": "http://127.0.0.1:81/api/v3", "work": publicAPI}
	for remote, host := range map[string]string{
		"https://github.com/acme/shop.js.git":           "github.com",
		"https://me:word@GitHub.com/acme/shop.js/":      "github.com",
		"git@github.com:acme/shop.js.git":               "github.com",
		"ssh://git@ssh.github.com:443/acme/shop.js":     "github.com",
		"ssh://git@git.example:2222/acme/shop.js.git":   "git.example",
		"http://127.0.0.1:81/acme/shop.js.git":          "127.0.0.1:81",
		"work:acme/shop.js":                             "work",
		"http://127.0.0.1:82/acme/shop.js.git":          "",
		"https://github.com.example/acme/shop.js":       "",
		"https://github.com@other.example/acme/shop.js": "",
		"https://github.com/acme":                       "",
		"https://github.com/acme/shop.js/tree":          "",
		"https://github.com/../shop.js":                 "",
		"/srv/github.com/acme/shop.js":                  "",
		"":                                              "",
	} {
		want := Repository{host, cmp.Or(hosts[host], publicAPI), "acme", "shop.js"}
		if host == "" {
			want = Repository{}
		}
		if got, ok := Parse(remote, hosts); got != want || ok != (host != "") {
			t.Errorf("%s gave %#v", remote, got)
		}
	}
}

func TestTokenSources(t *testing.T) {
	signOut(t)
	token := func(api string) string {
		address, err := url.Parse(api)
		must(t, err)
		found, _ := findToken(t.Context(), account(address))
		return found
	}
	_, err := Connect(t.Context(), Repository{API: publicAPI})
	fails(t, err, CodeSignIn, "gh auth login --hostname github.com")

	t.Setenv("GITHUB_TOKEN", "environment")
	equal(t, token(publicAPI), "environment")
	fakeCLI(t, `case "$4" in *github.com) echo cli ;; *) echo "$GITHUB_TOKEN" ;; esac`)
	equal(t, token(publicAPI), "cli")
	must(t, SaveToken("GitHub.com", "keyring"))
	equal(t, token(publicAPI), "keyring")

	for _, other := range []string{"https://git.example/api/v3", "https://api.acme.ghe.com", "https://other.github.com"} {
		equal(t, token(other), "")
	}
	t.Setenv("GH_ENTERPRISE_TOKEN", "enterprise")
	equal(t, token("https://git.example/api/v3"), "enterprise")

	fails(t, SaveToken("github.com", "two words"), fault.Invalid, "not a GitHub token")
	must(t, SaveToken("github.com", ""))
	equal(t, token(publicAPI), "cli")
}

func TestTheTokenDoesNotFollowARedirect(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	received := make(chan string, 1)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { received <- r.Header.Get("Authorization") }))
	defer elsewhere.Close()
	f.intercept = func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		http.Redirect(w, r, elsewhere.URL, http.StatusMovedPermanently)
	}
	_, _ = f.client.Get(t.Context(), 1)
	equal(t, <-received, "")
}

func TestCanPush(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	must(t, f.client.CanPush(t.Context(), f.repository("acme/shop")))
	fails(t, f.client.CanPush(t.Context(), f.repository("acme/gone")), fault.NotFound, "acme/gone")
	f.rules(simulated.Rules{ReadOnly: true})
	fails(t, f.client.CanPush(t.Context(), f.repository("acme/shop")), fault.Refused, "fork")

	must(t, SaveToken(f.client.account, "revoked"))
	client, err := Connect(t.Context(), f.repository("acme/shop"))
	must(t, err)
	fails(t, client.CanPush(t.Context(), f.repository("acme/shop")), CodeSignIn, "did not accept")
}

func TestARateLimitStopsRequestsUntilItLifts(t *testing.T) {
	f := newFixture(t, simulated.Rules{RateLimited: true})
	_, err := f.client.Get(t.Context(), 1)
	fails(t, err, CodeRateLimit, "until")

	for _, status := range []int{http.StatusForbidden, http.StatusTooManyRequests} {
		requests := 0
		f.intercept = func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			requests++
			w.Header().Set("Retry-After", "3600")
			http.Error(w, `{"message": "You have exceeded a secondary rate limit."}`, status)
		}
		client, err := Connect(t.Context(), f.repository("acme/shop"))
		must(t, err)
		for number := range 20 {
			_, err := client.Get(t.Context(), number)
			fails(t, err, CodeRateLimit, "until")
		}
		equal(t, requests, 1)
		equal(t, time.Until(client.LimitedUntil()).Round(time.Hour), time.Hour)
	}
}

func TestOutages(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	for _, answer := range []func(http.ResponseWriter){
		func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		func(w http.ResponseWriter) { _, _ = fmt.Fprint(w, "<html>Sign in to this network</html>") },
		func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
	} {
		f.intercept = func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { answer(w) }
		_, err := f.client.Get(t.Context(), 1)
		fails(t, err, CodeUnreachable, "network")
	}
}
