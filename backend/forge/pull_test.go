package forge

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"ropewalk/backend/fault"
	simulated "ropewalk/backend/sim/github"
)

func TestProposeCreatesOnceThenUpdates(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	want := PullRequest{Number: 1, URL: f.url + "/acme/shop/pull/1", Head: f.git("rev-parse", "HEAD"), Title: "Title", Body: "Body", Draft: true}
	equal(t, f.propose(), want)
	equal(t, f.propose(), want)

	f.push("release")
	f.commit("third")
	f.push("work")
	equal(t, f.pulls()[0].Commits, 2)
	_, err := f.client.Propose(t.Context(), Proposal{Branch: "work", Base: "release", Title: strings.Repeat("題\n", 500), Body: strings.Repeat("é", 70_000)})
	must(t, err)
	pulls := f.pulls()
	equal(t, len(pulls), 1)
	equal(t, pulls[0].Base, "release")
	equal(t, utf8.RuneCountInString(pulls[0].Title), maxTitle)
	equal(t, utf8.RuneCountInString(pulls[0].Body), maxBody)

	_, err = f.client.Propose(t.Context(), Proposal{Branch: "unpushed", Base: "develop", Title: "Title"})
	fails(t, err, fault.Refused, "head is invalid")
}

func TestProposeWhereThereAreNoDrafts(t *testing.T) {
	equal(t, newFixture(t, simulated.Rules{NoDrafts: true}).propose().Draft, false)
}

func TestForksGetPullRequestsOfTheirOwn(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	f.propose()
	for i, fork := range []string{"me/shop", "acme/copy"} {
		f.commit(fork)
		f.git("clone", "--bare", ".", filepath.Join(f.root, fork+".git"))
		for range 2 {
			pull, err := f.client.Propose(t.Context(), Proposal{Head: f.repository(fork), Branch: "work", Base: "develop", Title: fork})
			must(t, err)
			equal(t, pull.Number, i+2)
			equal(t, pull.Head, f.git("rev-parse", "HEAD"))
		}
	}
	equal(t, f.pulls()[0].Title, "Title")
}

func TestGetIsConditional(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	want := f.propose()
	var last int
	f.intercept = func(w http.ResponseWriter, r *http.Request, standIn http.Handler) {
		trial := httptest.NewRecorder()
		if r.Method == http.MethodGet {
			standIn.ServeHTTP(trial, r)
		}
		last = trial.Code
		standIn.ServeHTTP(w, r)
	}
	get := func(status int) {
		got, err := f.client.Get(t.Context(), 1)
		must(t, err)
		equal(t, got, want)
		equal(t, last, status)
	}
	get(http.StatusOK)
	get(http.StatusNotModified)
	must(t, f.client.MarkReady(t.Context(), 1))
	want.Draft = false
	get(http.StatusOK)
}

func TestMergeUsesTheRepositorysMethod(t *testing.T) {
	for want, rules := range map[string]simulated.Rules{
		"merge":  {MergeMethods: []string{"merge", "squash"}},
		"rebase": {MergeMethods: []string{"rebase"}},
		"squash": {MergeMethods: []string{"merge", "squash"}, LinearHistory: true},
	} {
		f := newFixture(t, rules)
		head := f.propose().Head
		for range 2 {
			pull, err := f.client.Merge(t.Context(), 1, head, false)
			must(t, err)
			f.git("fetch", f.url+"/acme/shop.git", "develop")
			equal(t, pull, PullRequest{Number: 1, URL: pull.URL, Head: head, Title: "Title", Body: "Body", Merged: true, MergeCommit: f.git("rev-parse", "FETCH_HEAD")})
		}
		equal(t, f.git("show", "FETCH_HEAD:file"), "second")
		equal(t, f.pulls()[0].MergeMethod, want)
	}
}

func TestMergeRefuses(t *testing.T) {
	for _, c := range []struct {
		code, words string
		happen      func(*fixture)
	}{
		{CodeHeadMoved, "reviewed", func(f *fixture) { f.commit("more"); f.push("work") }},
		{CodeConflict, "develop", func(f *fixture) { f.git("switch", "develop"); f.commit("other"); f.push("develop") }},
		{CodeAwaitsReview, "approving review", func(f *fixture) { f.rules(simulated.Rules{ReviewRequired: true}) }},
		{CodeQueued, "is in the merge queue", func(f *fixture) { f.rules(simulated.Rules{MergeQueue: true}) }},
		{CodeBehind, "up to date with develop", func(f *fixture) {
			f.rules(simulated.Rules{UpToDate: true})
			f.git("switch", "develop")
			f.git("commit", "--allow-empty", "-m", "Move on")
			f.push("develop")
		}},
		{CodeClosed, "Reopen", func(f *fixture) { f.git("push", f.url+"/acme/shop.git", ":work") }},
		{CodeHeadMoved, "reviewed", func(f *fixture) {
			f.commit("pushed at the last moment")
			f.intercept = func(w http.ResponseWriter, r *http.Request, standIn http.Handler) {
				if r.Method == http.MethodPut {
					f.push("work")
				}
				standIn.ServeHTTP(w, r)
			}
		}},
	} {
		f := newFixture(t, simulated.Rules{})
		head := f.propose().Head
		c.happen(f)
		for range 2 {
			_, err := f.client.Merge(t.Context(), 1, head, false)
			fails(t, err, c.code, c.words)
		}
		equal(t, f.pulls()[0].Merged, false)
	}
}

func TestAMergeWhoseAnswerIsLost(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	head := f.propose().Head
	f.intercept = func(w http.ResponseWriter, r *http.Request, standIn http.Handler) {
		if r.Method == http.MethodPut {
			defer w.WriteHeader(http.StatusBadGateway)
			w = httptest.NewRecorder()
		}
		standIn.ServeHTTP(w, r)
	}
	pull, err := f.client.Merge(t.Context(), 1, head, false)
	must(t, err)
	equal(t, pull.MergeCommit, f.pulls()[0].MergeCommit)
}
