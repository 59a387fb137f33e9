package forge

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/getkin/kin-openapi/routers"

	"ropewalk/backend/fault"
	simulated "ropewalk/backend/sim/github"
)

func TestIssuesKeepToGitHubsDescription(t *testing.T) {
	paths := []string{repositoryPath + "/issues", repositoryPath + "/issues/{issue_number}", "/search/issues"}
	described := description(t, paths...)
	f := newFixture(t, simulated.Rules{Issues: []simulated.Issue{{Title: "Bare"}, {Title: "Full", Body: "Text", Labels: []string{"bug"}}, {Title: "Full", Pull: true}}})
	f.intercept = func(w http.ResponseWriter, r *http.Request, standIn http.Handler) {
		routes := http.NewServeMux()
		for _, path := range paths {
			routes.HandleFunc("GET /api/v3"+path, func(w http.ResponseWriter, r *http.Request) {
				item, answer := described.Paths.Value(path), httptest.NewRecorder()
				standIn.ServeHTTP(answer, r.Clone(r.Context()))
				checkExchange(t, &routers.Route{Spec: described, PathItem: item, Method: r.Method, Operation: item.Get}, r, nil, answer)
				maps.Copy(w.Header(), answer.Header())
				_, _ = answer.Body.WriteTo(w)
			})
		}
		routes.ServeHTTP(w, r)
	}
	for search, count := range map[string]int{"": 2, "full": 1} {
		page, err := f.client.Issues(t.Context(), search, "")
		must(t, err)
		equal(t, len(page.Issues), count)
	}
	_, err := f.client.Issue(t.Context(), 3)
	fails(t, err, fault.NotFound, "is a pull request")
}

func TestIssuesFollowACursor(t *testing.T) {
	f := newFixture(t, simulated.Rules{})
	f.intercept = func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		if r.FormValue("after") == "Y3Vy=" && r.FormValue("page") == "2" {
			_, _ = w.Write([]byte(`[{"number": 1, "title": "Last"}]`))
			return
		}
		w.Header().Set("Link", "<"+f.url+`/api/v3/repositories/1/issues?page=2&after=Y3Vy%3D>; rel="next"`)
		_, _ = w.Write([]byte(`[{"number": 2, "title": "First"}]`))
	}
	first, err := f.client.Issues(t.Context(), "", "")
	must(t, err)
	last, err := f.client.Issues(t.Context(), "", first.Next)
	must(t, err)
	equal(t, last.Issues[0].Title+last.Next, "Last")
}
