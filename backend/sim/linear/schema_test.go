//go:build agents

package linear

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/intake"
)

// Linear publishes its schema in its SDK, as the TypeScript types that are generated from it.
const sdk = "@linear/sdk@104.2.0"

const preamble = `import type { LinearDocument as L } from "@linear/sdk";
type Selected<T> = T extends (infer Item)[] ? Selected<Item>[] : T extends object ? { [Field in keyof T]?: Selected<T[Field]> } : T;
// @ts-expect-error The check can fail.
({ issue: { noSuchField: "" } }) satisfies Selected<L.Query>;
({ first: 20 }) satisfies L.IssueLabelsArgs;
`

func TestQueriesAndAnswersFitLinearsSchema(t *testing.T) {
	folder := t.TempDir()
	standIn := Server{File: filepath.Join(folder, "workspace.json"), Key: "made-up"}
	must(t, os.WriteFile(standIn.File, []byte(`{"issues": [{"title": "Bare"}, {"title": "Full", "body": "Text", "labels": ["bug"], "priority": 1}]}`), 0o600))
	program := bytes.NewBufferString(preamble)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		recorded := httptest.NewRecorder()
		standIn.ServeHTTP(recorded, r)
		var exchange struct {
			Query           string
			Variables, Data json.RawMessage
		}
		_, _ = json.Unmarshal(body, &exchange), json.Unmarshal(recorded.Body.Bytes(), &exchange)
		selection := regexp.MustCompile(`^query|\([^)]*\)`).ReplaceAllString(exchange.Query, "")
		if asked, given := names(`(\w+)`, selection), names(`"(\w+)":`, string(exchange.Data)); !slices.Equal(asked, given) {
			t.Errorf("the query selects %v, and the stand-in gives %v", asked, given)
		}
		arguments := "QueryIssueArgs"
		if strings.Contains(exchange.Query, "issues(") {
			arguments = "QueryIssuesArgs"
		}
		fmt.Fprintf(program, "(%s) satisfies L.%s;\n(%s) satisfies Selected<L.Query>;\n", exchange.Variables, arguments, exchange.Data)
		_, _ = w.Write(recorded.Body.Bytes())
	}))
	defer server.Close()
	client := intake.Linear{API: server.URL, Key: standIn.Key}
	_, err := client.Issues(t.Context(), "", "")
	must(t, err)
	_, err = client.Issues(t.Context(), "full text", "cursor-3")
	must(t, err)
	_, err = client.Issue(t.Context(), "ENG-2")
	must(t, err)

	must(t, os.WriteFile(filepath.Join(folder, "check.mts"), program.Bytes(), 0o600))
	compiler, err := filepath.Abs("../../../frontend/node_modules/.bin/tsc")
	must(t, err)
	for _, args := range [][]string{
		{"npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--legacy-peer-deps", sdk},
		{compiler, "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "check.mts"},
	} {
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s\n%s", args[0], err, output, program)
		}
	}
}

func names(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
