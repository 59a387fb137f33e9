// Package linear is a stand-in for the queries that Ropewalk makes of Linear's GraphQL API.
package linear

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Workspace is the stand-in's file, which it reads on every request.
type Workspace struct {
	// Issues are those of the team ENG. An issue's number is its place, from 1.
	Issues      []Issue `json:"issues"`
	RateLimited bool    `json:"rate_limited"`
}

// Issue is one issue. Without a State, which is the type of its workflow state, it is unstarted.
type Issue struct {
	Title    string   `json:"title"`
	Body     string   `json:"body"`
	Labels   []string `json:"labels"`
	State    string   `json:"state"`
	Priority int      `json:"priority"`
}

// Server answers for the workspace in a file, to the one personal API key that it accepts.
type Server struct{ File, Key string }

type object = map[string]any

// filter is the part of IssueFilter that the stand-in knows. It refuses any other field, as GraphQL does.
type filter struct {
	And, Or            []filter
	Title, Description *struct{ ContainsIgnoreCase string }
	State              *struct{ Type struct{ Nin []string } }
}

func (f filter) keeps(issue Issue) bool {
	holds := func(text, part string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(part)) }
	return !slices.ContainsFunc(f.And, func(inner filter) bool { return !inner.keeps(issue) }) &&
		(f.Or == nil || slices.ContainsFunc(f.Or, func(inner filter) bool { return inner.keeps(issue) })) &&
		(f.Title == nil || holds(issue.Title, f.Title.ContainsIgnoreCase)) &&
		(f.Description == nil || holds(issue.Body, f.Description.ContainsIgnoreCase)) &&
		(f.State == nil || !slices.Contains(f.State.Type.Nin, cmp.Or(issue.State, "unstarted")))
}

type variables struct {
	ID, After string
	First     int
	Filter    filter
}

func (s Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, answer := s.answer(r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer)
}

func refusal(kind, code, message string) object {
	return object{"errors": []object{{"message": message, "extensions": object{"type": kind, "code": code}}}}
}

func (s Server) answer(r *http.Request) (int, object) {
	var workspace Workspace
	if text, err := os.ReadFile(s.File); err != nil || json.Unmarshal(text, &workspace) != nil {
		return http.StatusInternalServerError, refusal("internal error", "INTERNAL_SERVER_ERROR", "The workspace's file cannot be read")
	}
	var asked struct {
		Query     string
		Variables variables
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&asked); {
	case r.Header.Get("Authorization") != s.Key:
		return http.StatusUnauthorized, refusal("authentication error", "AUTHENTICATION_ERROR", "Authentication required, not authenticated")
	case workspace.RateLimited:
		return http.StatusBadRequest, refusal("ratelimited", "RATELIMITED", "Rate limit exceeded")
	case err != nil || asked.Variables.First > 250:
		return http.StatusBadRequest, refusal("graphql error", "GRAPHQL_VALIDATION_FAILED", "The variables are not valid")
	case strings.Contains(asked.Query, "issues("):
		return http.StatusOK, object{"data": object{"issues": workspace.page(asked.Variables)}}
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(asked.Variables.ID, "ENG-"))
	if number < 1 || number > len(workspace.Issues) {
		return http.StatusOK, refusal("invalid input", "INPUT_ERROR", "Entity not found: Issue")
	}
	return http.StatusOK, object{"data": object{"issue": workspace.shape(number)}}
}

// page lists issues newest first. A cursor names the last issue of the page before.
func (w Workspace) page(asked variables) object {
	nodes, info := []object{}, object{"hasNextPage": false, "endCursor": nil}
	before, _ := strconv.Atoi(strings.TrimPrefix(asked.After, "cursor-"))
	for number := cmp.Or(before, len(w.Issues)+1) - 1; number > 0; number-- {
		if !asked.Filter.keeps(w.Issues[number-1]) {
			continue
		}
		if len(nodes) == cmp.Or(asked.First, 50) {
			info["hasNextPage"] = true
			break
		}
		nodes, info["endCursor"] = append(nodes, w.shape(number)), fmt.Sprint("cursor-", number)
	}
	return object{"nodes": nodes, "pageInfo": info}
}

func (w Workspace) shape(number int) object {
	issue, labels := w.Issues[number-1], []object{}
	for _, name := range issue.Labels {
		labels = append(labels, object{"name": name})
	}
	shape := object{
		"identifier": fmt.Sprint("ENG-", number), "title": issue.Title, "description": nil, "priority": issue.Priority,
		"url": fmt.Sprintf("https://linear.example.com/acme/issue/ENG-%d/issue", number), "labels": object{"nodes": labels},
	}
	if issue.Body != "" {
		shape["description"] = issue.Body
	}
	return shape
}
