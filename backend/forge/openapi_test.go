package forge

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	simulated "ropewalk/backend/sim/github"
)

const descriptionPackage = "@octokit/openapi@24.0.0"

// operations are all that the client asks of the REST API for pull requests.
var operations = []string{
	"GET ", "GET /pulls", "POST /pulls", "GET /pulls/{pull_number}", "PATCH /pulls/{pull_number}", "PUT /pulls/{pull_number}/merge",
	"GET /pulls/{pull_number}/reviews", "GET /pulls/{pull_number}/comments", "GET /issues/{issue_number}/comments",
	"GET /collaborators/{username}/permission", "GET /commits/{ref}/check-runs", "GET /commits/{ref}/status", "GET /actions/jobs/{job_id}/logs",
}

const repositoryPath = "/repos/{owner}/{repo}"

// description loads those operations, and any further paths, from GitHub's published description, which it fetches once.
func description(t *testing.T, further ...string) *openapi3.T {
	folder := filepath.Join("..", "..", "build", "tools", "github-openapi")
	file := filepath.Join(folder, filepath.Base(descriptionPackage)+".json")
	if _, err := os.Stat(file); err != nil {
		const fetch = `mkdir -p "$1" && tar xzOf "$3/$(npm pack --silent --pack-destination "$3" "$0")" package/generated/api.github.com.json > "$2.new" && mv "$2.new" "$2"`
		if output, err := exec.CommandContext(t.Context(), "sh", "-c", fetch, descriptionPackage, folder, file, t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("fetching %s: %v\n%s", descriptionPackage, err, output)
		}
	}
	text, err := os.ReadFile(file)
	must(t, err)
	var whole struct {
		OpenAPI    string                     `json:"openapi"`
		Paths      map[string]json.RawMessage `json:"paths"`
		Components json.RawMessage            `json:"components"`
	}
	must(t, json.Unmarshal(text, &whole))
	maps.DeleteFunc(whole.Paths, func(path string, _ json.RawMessage) bool {
		return !slices.Contains(further, path) && !slices.ContainsFunc(operations, func(operation string) bool {
			_, below, _ := strings.Cut(operation, " ")
			return path == repositoryPath+below
		})
	})
	text, err = json.Marshal(whole)
	must(t, err)
	loaded, err := openapi3.NewLoader().LoadFromData(text)
	must(t, err)
	return loaded
}

// invented names the fields of a value that its schema does not have, which validation alone lets pass.
func invented(value any, schema *openapi3.Schema) (names []string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			names = append(names, invented(item, schema.Items.Value)...)
		}
	case map[string]any:
		for name, field := range value {
			if property := schema.Properties[name]; property != nil {
				names = append(names, invented(field, property.Value)...)
			} else if len(schema.Properties) > 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// checkExchange holds a request and the stand-in's answer to an operation's description.
func checkExchange(t *testing.T, route *routers.Route, r *http.Request, sent []byte, answer *httptest.ResponseRecorder) {
	parameters := map[string]string{}
	for name := range strings.FieldsSeq("owner repo pull_number issue_number username ref job_id") {
		parameters[name] = r.PathValue(name)
	}
	r.Body = io.NopCloser(bytes.NewReader(sent))
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, IncludeResponseStatus: true, SkipSettingDefaults: true}
	request := &openapi3filter.RequestValidationInput{Request: r, PathParams: parameters, Route: route, Options: options}
	if err := openapi3filter.ValidateRequest(t.Context(), request); err != nil {
		t.Errorf("the request %s: %.600s", r.Pattern, err)
	}
	if err := openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request, Status: answer.Code, Header: answer.Header(), Body: io.NopCloser(bytes.NewReader(answer.Body.Bytes())), Options: options,
	}); err != nil {
		t.Errorf("the answer %d to %s: %.600s", answer.Code, r.Pattern, err)
		return
	}
	var body any
	if json.Unmarshal(answer.Body.Bytes(), &body) == nil && answer.Code < http.StatusMultipleChoices {
		if names := invented(body, route.Operation.Responses.Status(answer.Code).Value.Content.Get("application/json").Schema.Value); names != nil {
			t.Errorf("the answer to %s invents %v", r.Pattern, names)
		}
	}
}

func TestClientAndStandInKeepToGitHubsDescription(t *testing.T) {
	described := description(t)
	f := newFixture(t, simulated.Rules{
		MergeMethods: []string{"merge", "squash"}, LinearHistory: true,
		Checks: []simulated.Check{{Name: "red", State: "failure"}, {Name: "slow", State: "queued"}, {Name: "other", State: "error", Status: true}},
		Comments: []simulated.Comment{
			{Pull: 1, Author: "one", Body: "All"}, {Pull: 1, Author: "two", Body: "Line", Path: "file"}, {Pull: 1, Author: "two", Body: "Review", Review: "COMMENTED"},
		},
	})
	unused := slices.Clone(operations)
	f.intercept = func(w http.ResponseWriter, r *http.Request, standIn http.Handler) {
		routes := http.NewServeMux()
		routes.Handle("/", standIn)
		routes.HandleFunc("/api/v3/", func(http.ResponseWriter, *http.Request) {
			t.Errorf("%s %s is not among the operations", r.Method, r.URL)
		})
		for _, operation := range operations {
			method, below, _ := strings.Cut(operation, " ")
			item := described.Paths.Value(repositoryPath + below)
			routes.HandleFunc(method+" /api/v3"+repositoryPath+below, func(w http.ResponseWriter, r *http.Request) {
				unused = slices.DeleteFunc(unused, func(other string) bool { return other == operation })
				sent, _ := io.ReadAll(r.Body)
				passed, answer := r.Clone(r.Context()), httptest.NewRecorder()
				passed.Body = io.NopCloser(bytes.NewReader(sent))
				standIn.ServeHTTP(answer, passed)
				checkExchange(t, &routers.Route{Spec: described, PathItem: item, Method: method, Operation: item.GetOperation(method)}, r, sent, answer)
				maps.Copy(w.Header(), answer.Header())
				w.WriteHeader(answer.Code)
				_, _ = answer.Body.WriteTo(w)
			})
		}
		routes.ServeHTTP(w, r)
	}
	head := f.propose().Head
	_, err := f.client.Propose(t.Context(), Proposal{Branch: "work", Base: "develop", Title: "Another title"})
	must(t, err)
	_, err = f.client.Propose(t.Context(), Proposal{Branch: "unpushed", Base: "develop", Title: "Title"})
	equal(t, err != nil, true)
	equal(t, len(f.survey().Comments), 3)
	_, err = f.client.Log(t.Context(), 1)
	must(t, err)
	for range 2 {
		_, err = f.client.Merge(t.Context(), 1, head, false)
		must(t, err)
	}
	equal(t, strings.Join(unused, ", "), "")
}
